"""The list of matches."""

from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response

from arena.errors import InputError
from arena.store.bots import list_versions, split_reference
from arena.store.ladders import list_ladders
from arena.store.matches import MatchPage
from arena.web.context import Visiting
from arena.web.failures import describe
from arena.web.lookup import MatchQuery, all_tournaments, find_match, find_matches
from arena.web.pages.home import welcome_page

router = APIRouter()


@router.get("/matches")
def matches_page(visit: Visiting, query: Annotated[MatchQuery, Query()]) -> Response:
    if not all_tournaments(visit):
        return welcome_page(visit)
    if visit.site.edition:
        chosen = [find_match(visit, each) for each in visit.site.edition.match_ids]
        return visit.page("replays.html", matches=chosen)
    try:
        found, problem = find_matches(visit, query), None
    except (InputError, HTTPException) as error:
        # A slip in the form is shown beside the form, so that it can be mended.
        found, problem = MatchPage((), older=None), describe(error)
    return visit.page(
        "matches.html",
        status=problem.status if problem else 200,
        problem=problem,
        query=query,
        filters=query.model_dump(exclude_defaults=True, exclude={"before"}),
        sought=split_reference(query.bot or "")[0],
        found=found,
        ladders=list_ladders(visit.database),
        names=sorted({each.name for each in list_versions(visit.database)}),
    )
