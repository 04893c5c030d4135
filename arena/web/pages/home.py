"""The front page, and the list of ladders."""

from collections.abc import Sequence

from fastapi import APIRouter, Response

from arena.games.registry import catalogue
from arena.store.ladders import Ladder, list_ladders
from arena.store.standings.leaderboard import Standings
from arena.store.tournaments import Status
from arena.web.context import Context, RequestContext
from arena.web.data.lookup import MatchQuery, all_tournaments, champions, find_matches

router = APIRouter()

_LATEST = 5
_PREVIEWS = 6


@router.get("/")
def home_page(context: Context) -> Response:
    tournaments = all_tournaments(context)
    if not tournaments:
        return welcome_page(context)
    ladders = list_ladders(context.database)
    running = [each for each in tournaments if each.status is Status.RUNNING]
    return context.page(
        "home.html",
        previews=_previews(context, ladders),
        ladders=ladders,
        running=running,
        tournaments=tournaments[:_LATEST],
        champions=champions(context, tournaments[:_LATEST]),
        played=sum(each.matches for each in tournaments),
        matches=find_matches(context, MatchQuery(limit=_LATEST)).matches,
        refresh_s=context.pace_s(bool(running)),
    )


@router.get("/ladders")
def ladders_page(context: Context) -> Response:
    if not all_tournaments(context):
        return welcome_page(context)
    ladders = list_ladders(context.database)
    return context.page(
        "ladders.html",
        previews=_previews(context, ladders),
        others=ladders[_PREVIEWS:],
        refresh_s=context.pace_s(False),
    )


def welcome_page(context: RequestContext) -> Response:
    """Stands in for every list until there is a tournament."""
    return context.page("welcome.html", games=catalogue().games, refresh_s=context.pace_s(True))


def _previews(context: RequestContext, ladders: Sequence[Ladder]) -> list[Standings]:
    return [context.stats.standings(ladder) for ladder in ladders[:_PREVIEWS]]
