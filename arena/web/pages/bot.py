"""A bot's page: one of its versions on one ladder, with links to the others."""

from typing import Any

from fastapi import APIRouter, Response

from arena.store.bots import Version
from arena.store.faults import version_faults
from arena.store.ladders import get_ladder
from arena.store.matches import ladders_played
from arena.store.tournaments import ladders_entered
from arena.web.context import Context, RequestContext
from arena.web.data.careers import Career, career_on, find_bot, rivals_of
from arena.web.data.lookup import MatchQuery, find_matches
from arena.web.render.charts import LineChart, history_chart

router = APIRouter()

_RIVALS = 12
_LOSSES = 6


@router.get("/bots/{reference}")
def bot_page(
    context: Context, reference: str, ladder: int | None = None, sample: bool = False
) -> Response:
    versions, chosen = find_bot(context, reference, sample)
    ladders = ladders_entered(context.database, [each.id for each in versions])
    if owned := context.visibility.owns(versions[0]):  # Its report covers unrated matches too.
        latest = chosen or max(versions, key=lambda each: (each.recency, each.number))
        played = ladders_played(context.database, latest.id)
        ladders += [each for each in played if each.id not in {known.id for known in ladders}]
    shown = next(iter(ladders), None) if ladder is None else get_ladder(context.database, ladder)
    career = career_on(context, shown, versions) if shown else None
    rated = career.versions if career else {}
    version = chosen or max(
        versions, key=lambda each: (each.id in rated, each.recency, each.number)
    )
    report = context.stats.report(version, shown) if owned and shown else None
    panels: dict[str, Any] = {}
    if career and version.id in rated:
        panels = {} if report else _results(context, career, version)
        panels["chart"] = _chart(context, career)
    return context.page(
        "bot.html",
        version=version,
        versions=versions,
        ladders=ladders,
        ladder=shown,
        career=career,
        rated=rated,
        report=report,
        **panels,
        refresh_s=context.pace_s(False),
    )


def _chart(context: RequestContext, career: Career) -> LineChart | None:
    history = context.stats.history(career.ladder)
    newest = career.listed or max(career.versions.values(), key=lambda row: row.version or 0)
    return None if history is None else history_chart(history, [newest], career.matches)


def _results(context: RequestContext, career: Career, version: Version) -> dict[str, Any]:
    """For a reader who gets no report."""
    ladder, database = career.ladder, context.database
    analysis = context.stats.analysis(ladder)
    rivals = rivals_of(version, career.field, analysis) if analysis else []
    most_met = sorted(rivals, key=lambda rival: -sum(rival.record))[:_RIVALS]
    losses = MatchQuery(bot=str(version), ladder=ladder.id, result="lost", limit=_LOSSES)
    return {
        "rivals": sorted(most_met, key=lambda rival: -rival.row.elo),
        "rivals_met": len(rivals),
        "seats": analysis and analysis.by_seat(version.id),
        "faults": [
            (fault, context.visibility.reason_for(database, fault))
            for fault in version_faults(database, version, ladder.id)
        ],
        "losses": find_matches(context, losses).matches,
    }
