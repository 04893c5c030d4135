"""The list of matches, a match's page, and the documents that its viewer plays."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import JSONResponse

from arena.errors import InputError
from arena.store.bots import list_versions
from arena.store.ladders import list_ladders
from arena.store.matches import MatchPage, MatchSummary, sought_ids
from arena.web import scenes
from arena.web.context import Context, RequestContext
from arena.web.data.lookup import (
    SEALED,
    MatchQuery,
    Seat,
    all_tournaments,
    find_match,
    find_matches,
    match_filter,
    replaying,
)
from arena.web.failures import describe
from arena.web.pages.home import welcome_page
from arena.web.render.replay import replay_document

router = APIRouter()


@router.get("/matches")
def matches_page(context: Context, query: Annotated[MatchQuery, Query()]) -> Response:
    if not all_tournaments(context):
        return welcome_page(context)
    if context.site.static_index:
        chosen = [find_match(context, each) for each in context.site.static_index.match_ids]
        return context.page("replays.html", matches=chosen)
    try:
        found, problem = find_matches(context, query), None
        sought = sought_ids(context.database, match_filter(context, query))
    except (InputError, HTTPException) as error:
        # A slip in the form is shown beside the form, so that it can be mended.
        found, problem, sought = MatchPage((), older=None), describe(error), []
    return context.page(
        "matches.html",
        status=problem.status if problem else 200,
        problem=problem,
        query=query,
        filters=query.model_dump(exclude_defaults=True, exclude={"before"}),
        sought=sought,
        refresh_s=context.pace_s(not found.matches) if query.before is None else None,
        found=found,
        ladders=list_ladders(context.database),
        names=sorted({each.name for each in list_versions(context.database)}),
    )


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
        viewer=None if obstacle else _viewer(context, match),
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
    ladder, names = match.ladder, [version.label for version in match.versions]
    path = f"matches/{match.id}/replay.json"
    return scenes.viewer_for(context.url, ladder.game, ladder.rules_version, path, names)
