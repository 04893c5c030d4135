"""The list of tournaments, and each one's page."""

from fastapi import APIRouter, Response

from arena.store.faults import fault_summary
from arena.store.tournaments import Status, list_entrants
from arena.tournament.schedules.knockout import TIE_BREAK
from arena.web.context import Visiting
from arena.web.lookup import all_tournaments, find_tournament
from arena.web.pages.home import welcome_page
from arena.web.paging import PageNumber, page_of

router = APIRouter()

_FAULTS = 8


@router.get("/tournaments")
def tournaments_page(visit: Visiting, page: PageNumber = 1) -> Response:
    if not (tournaments := all_tournaments(visit)):
        return welcome_page(visit)
    playing = any(each.status is Status.RUNNING for each in tournaments)
    return visit.page(
        "tournaments.html", page=page_of(tournaments, page), refresh_s=visit.pace_s(playing)
    )


@router.get("/tournaments/{tournament_id}")
def tournament_page(visit: Visiting, tournament_id: int, page: PageNumber = 1) -> Response:
    database, figures = visit.database, visit.figures
    tournament = find_tournament(visit, tournament_id)
    standings = figures.standings(tournament)
    return visit.page(
        "tournament.html",
        tournament=tournament,
        entrants={each.id: each for each in list_entrants(database, tournament_id)},
        seed=visit.visibility.seed_of(database, tournament),
        standings=standings,
        page=page_of(standings.rows, page),
        analysis=figures.analysis(tournament),
        rounds=figures.rounds(tournament),
        tie_break=TIE_BREAK,
        faults=[
            (fault, visit.visibility.reason_for(database, fault))
            for fault in fault_summary(database, tournament_id)[:_FAULTS]
        ],
        refresh_s=visit.pace_s(tournament.status is Status.RUNNING),
    )
