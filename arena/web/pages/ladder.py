"""A ladder's leaderboard, with its chart and its heat map."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from arena.store.ladders import get_ladder, list_ladders
from arena.store.tournaments import Status
from arena.web.context import Context
from arena.web.data.lookup import all_tournaments
from arena.web.render.charts import history_chart
from arena.web.render.paging import PageNumber, page_of

router = APIRouter()

_LINES = 8
_TABS = 8


@router.get("/ladders/{ladder_id}")
def ladder_page(
    context: Context,
    ladder_id: int,
    page: PageNumber = 1,
    find: Annotated[str, Query(max_length=200)] = "",
    all_versions: bool = False,
) -> Response:
    """The chart and the heat map are of the first rows shown, so `find` chooses whom they show."""
    with context.database.at_one_moment():
        ladder, ladders = get_ladder(context.database, ladder_id), list_ladders(context.database)
        standings = context.stats.standings(ladder, all_versions=all_versions)
        latest = context.stats.standings(ladder).rows if all_versions else standings.rows
        analysis, history = context.stats.analysis(ladder), context.stats.history(ladder)
        tournaments = all_tournaments(context)
    sought = [part.strip() for part in find.casefold().split(",") if part.strip()] or [""]
    rows = [row for row in standings.rows if any(part in row.bot.casefold() for part in sought)]
    shown = page_of(rows, page)
    names = {row.bot for row in shown.items}
    charted = [row for row in latest if row.bot in names][:_LINES]
    playing = any(t.status is Status.RUNNING and t.ladder.id == ladder_id for t in tournaments)
    return context.page(
        "ladder.html",
        ladder=ladder,
        tabs=sorted(ladders[:_TABS], key=lambda each: (each.game, each.id)),
        standings=standings,
        leaders=latest,
        page=shown,
        find=find,
        all_versions=all_versions,
        chart=None if history is None else history_chart(history, charted, standings.matches),
        analysis=analysis,
        playing=playing,
        refresh_s=context.pace_s(playing),
    )
