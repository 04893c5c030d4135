"""A match's page, and the documents that its viewer plays."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from arena.errors import InputError
from arena.store.matches import MatchSummary
from arena.web.context import RequestContext, Context
from arena.web.lookup import SEALED, Seat, find_match, replaying
from arena.web.replay import replay_document

router = APIRouter()


@router.get("/matches/{match_id}")
def match_page(context: Context, match_id: int) -> Response:
    match = find_match(context, match_id)
    disclosure = context.visibility.of_match(context.database, match)
    obstacle = SEALED if disclosure.sealed else missing_rules(match)
    return context.page(
        "match.html",
        match=match,
        disclosure=disclosure,
        obstacle=obstacle,
        viewer=_viewer(context, match),
    )


@router.get("/matches/{match_id}/replay.json")
def document(context: Context, match_id: int, seat: Seat = None) -> Response:
    with replaying(context, match_id, seat) as (match, logs_of):
        names = [version.label for version in match.summary.versions]
        return JSONResponse(replay_document(match.game, match.record, names, seat, logs_of=logs_of))


def missing_rules(match: MatchSummary) -> str | None:
    try:
        match.ladder.rules()
    except InputError:
        return f"The replay needs the game {match.ladder.game}, in the version that was played."
    return None


def _viewer(context: RequestContext, match: MatchSummary) -> dict[str, object]:
    path = f"matches/{match.id}/replay.json"
    return {
        "assets": context.url.asset("replay"),
        "everything": context.url(path),
        "seats": [(each.label, context.url(path, seat=n)) for n, each in enumerate(match.versions)],
    }
