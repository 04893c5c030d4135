"""The front page, and the list of ladders."""

from collections.abc import Sequence

from fastapi import APIRouter, Response

from arena.games.registry import catalogue
from arena.store.ladders import Ladder, list_ladders
from arena.store.standings.leaderboard import Standings
from arena.store.tournaments import Status
from arena.web.context import RequestContext, Visiting
from arena.web.lookup import MatchQuery, all_tournaments, find_matches

router = APIRouter()

_LATEST = 5
_PREVIEWS = 6


@router.get("/")
def home_page(visit: Visiting) -> Response:
    tournaments = all_tournaments(visit)
    if not tournaments:
        return welcome_page(visit)
    ladders = list_ladders(visit.database)
    running = [each for each in tournaments if each.status is Status.RUNNING]
    return visit.page(
        "home.html",
        previews=_previews(visit, ladders),
        ladders=ladders,
        running=running,
        tournaments=tournaments[:_LATEST],
        played=sum(each.matches for each in tournaments),
        matches=find_matches(visit, MatchQuery(limit=_LATEST)).matches,
        refresh_s=visit.pace_s(bool(running)),
    )


@router.get("/ladders")
def ladders_page(visit: Visiting) -> Response:
    if not all_tournaments(visit):
        return welcome_page(visit)
    ladders = list_ladders(visit.database)
    return visit.page(
        "ladders.html",
        previews=_previews(visit, ladders),
        others=ladders[_PREVIEWS:],
        refresh_s=visit.pace_s(False),
    )


def welcome_page(visit: RequestContext) -> Response:
    """Stands in for every list until there is a tournament."""
    return visit.page("welcome.html", games=catalogue().games, refresh_s=visit.pace_s(True))


def _previews(visit: RequestContext, ladders: Sequence[Ladder]) -> list[Standings]:
    return [visit.figures.standings(ladder) for ladder in ladders[:_PREVIEWS]]
