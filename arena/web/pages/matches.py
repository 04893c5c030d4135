"""The list of matches."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from arena.errors import InputError
from arena.store.bots import list_versions, split_reference
from arena.store.ladders import list_ladders
from arena.store.matches import MatchPage
from arena.web.context import Context
from arena.web.failures import describe
from arena.web.lookup import MatchQuery, all_tournaments, find_match, find_matches
from arena.web.pages.home import welcome_page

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
    except (InputError, HTTPException) as error:
        # A slip in the form is shown beside the form, so that it can be mended.
        found, problem = MatchPage((), older=None), describe(error)
    return context.page(
        "matches.html",
        status=problem.status if problem else 200,
        problem=problem,
        query=query,
        filters=query.model_dump(exclude_defaults=True, exclude={"before"}),
        sought=split_reference(query.bot or "")[0],
        found=found,
        ladders=list_ladders(context.database),
        names=sorted({each.name for each in list_versions(context.database)}),
    )
