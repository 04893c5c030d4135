"""The list of tournaments, and each one's page."""

from fastapi import APIRouter, Response

from arena.store.faults import fault_summary
from arena.store.tournaments import Status, list_entrants
from arena.tournament.schedules.knockout import TIE_BREAK
from arena.tuning.findings import Findings
from arena.web.context import Context
from arena.web.data.lookup import all_tournaments, champions, find_tournament
from arena.web.pages.home import welcome_page
from arena.web.render.paging import PageNumber, page_of

router = APIRouter()

_FAULTS = 200


@router.get("/tournaments")
def tournaments_page(context: Context, page: PageNumber = 1) -> Response:
    if not (tournaments := all_tournaments(context)):
        return welcome_page(context)
    playing = any(each.status is Status.RUNNING for each in tournaments)
    shown = page_of(tournaments, page)
    return context.page(
        "tournaments.html",
        page=shown,
        champions=champions(context, shown.items),
        refresh_s=context.pace_s(playing),
    )


@router.get("/tournaments/{tournament_id}")
def tournament_page(context: Context, tournament_id: int, page: PageNumber = 1) -> Response:
    database, stats = context.database, context.stats
    tournament = find_tournament(context, tournament_id)
    standings = stats.standings(tournament)
    return context.page(
        "tournament.html",
        tournament=tournament,
        entrants={each.id: each for each in list_entrants(database, tournament_id)},
        seed=context.visibility.seed_of(database, tournament),
        standings=standings,
        page=page_of(standings.rows, page),
        analysis=stats.analysis(tournament),
        rounds=stats.rounds(tournament),
        findings=Findings.stored_in(tournament.settings),
        tie_break=TIE_BREAK,
        faults=[
            (fault, context.visibility.reason_for(database, fault))
            for fault in fault_summary(database, tournament_id, context.visibility.owns)[:_FAULTS]
        ],
        refresh_s=context.pace_s(tournament.status is Status.RUNNING),
    )
