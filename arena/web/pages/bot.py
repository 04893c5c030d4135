"""A bot's page: one of its versions on one ladder, with links to the others."""

from contextlib import suppress
from typing import Any

from fastapi import APIRouter, Response

from arena.errors import InputError
from arena.store.bots import Version, latest_versions
from arena.store.faults import FaultCount, fault_summary, version_faults
from arena.store.ladders import Ladder, get_ladder
from arena.store.matches import ladders_played
from arena.store.tournaments import Kind, Tournament, ladders_entered, list_entrants
from arena.web.context import Context, RequestContext
from arena.web.data.careers import Career, career_on, find_bot, rivals_of
from arena.web.data.lookup import MatchQuery, all_tournaments, find_matches
from arena.web.render.charts import LineChart, history_chart, of_one_version

router = APIRouter()

_RIVALS = 12
_LOSSES = 6
_COMPARISONS = 8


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
        panels["chart"] = _chart(context, career, version)
    return context.page(
        "bot.html",
        version=version,
        versions=versions,
        ladders=ladders,
        ladder=shown,
        career=career,
        rated=rated,
        report=report,
        latest=latest_versions(versions)[0],
        comparisons=_comparisons(context, version),
        play=_play_link(context, version, shown),
        **panels,
        refresh_s=context.pace_s(False),
    )


def _chart(context: RequestContext, career: Career, version: Version) -> LineChart | None:
    history, row = context.stats.history(career.ladder), career.versions[version.id]
    if history is None:
        return None
    if career.listed and career.listed.version_id == version.id:
        return history_chart(history, [row], career.matches)
    return history_chart(of_one_version(history, row), [row], career.matches)


def _comparisons(
    context: RequestContext, version: Version
) -> list[tuple[Tournament, dict[int, Version], list[FaultCount]]]:
    """The latest that it was in, each with its entrants and this version's faults."""
    its = [
        each
        for each in all_tournaments(context)
        if each.kind in (Kind.COMPARE, Kind.TUNE) and "new" in each.settings
        if version.id in (each.settings["new"], each.settings["old"])
    ]
    return [
        (
            each,
            {entrant.id: entrant for entrant in list_entrants(context.database, each.id)},
            [f for f in fault_summary(context.database, each.id) if f.version.id == version.id],
        )
        for each in its[:_COMPARISONS]
    ]


def _play_link(context: RequestContext, version: Version, ladder: Ladder | None) -> str | None:
    state = context.request.app.state
    if not (ladder and state.tables.most and context.url.live):
        return None
    with suppress(InputError):  # Its game is not on offer.
        game = state.menu.find_game(ladder.game).name
        if version.sample and version.name in state.menu.samples(game):
            return context.url("play", game=game, bot=version.name)
        if version in state.menu.stored(context.database, game, context.visibility):
            return context.url("play", game=game, bot=str(version))
    return None


def _results(context: RequestContext, career: Career, version: Version) -> dict[str, Any]:
    """For a reader who gets no report."""
    ladder, database = career.ladder, context.database
    analysis = context.stats.analysis(ladder)
    rivals = rivals_of(version, career.field, analysis) if analysis else []
    most_met = sorted(rivals, key=lambda rival: -sum(rival.record))[:_RIVALS]
    losses = MatchQuery(
        bot=str(version), ladder=ladder.id, result="lost", rated=True, limit=_LOSSES
    )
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
