"""The organiser's page: how every team is doing, and the grades to download."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from arena.hosting.closing.sheets import find_sheet, sheet_csv
from arena.hosting.overview import State, TeamRow, overview
from arena.store.competition.records import list_changes, list_sheets
from arena.store.tournaments import Kind, list_tournaments
from arena.web.competition.identity import Admin, Anyone, Hosted
from arena.web.competition.models import Health
from arena.web.competition.rendering import page, redirect
from arena.web.context import Context

router = APIRouter(include_in_schema=False)

_CHANGES_SHOWN = 30
_ORDERS: dict[str, Callable[[TeamRow], Any]] = {
    "state": lambda row: row.state.need,
    "team": lambda row: row.team.name.casefold(),
    "submitted": lambda row: -row.submitted_at.timestamp() if row.submitted_at else 0,
    "rank": lambda row: [each.rank or float("inf") for each in row.games.values()],
    "faults": lambda row: -row.faults,
}


@router.get("/organiser")
def teams(
    context: Context, host: Hosted, account: Anyone, state: str = "", q: str = "", sort: str = ""
) -> Response:
    request, database = context.request, host.database
    if account is None:
        return redirect(request, "team")
    if account.team:
        raise HTTPException(403, "This page is the organiser's.")
    with database.at_one_moment():
        found = overview(database, host.competition, context.stats.standings)
        tournaments = list_tournaments(database)
        sheets = list_sheets(database) if account.admin else []
        changes = list_changes(database, _CHANGES_SHOWN) if account.admin else []
    sort, sought = sort if sort in _ORDERS else "state", q.strip().casefold()
    rows = [
        row
        for row in sorted(found.teams, key=_ORDERS[sort])
        if state in ("", row.state)
        if any(sought in each.casefold() for each in (row.team.name, *row.members))
    ]
    runs = [t for t in tournaments if t.kind is Kind.GRADING or "final" in t.settings]
    return page(
        request,
        "organiser.html",
        account=account,
        found=found,
        rows=rows,
        asked={"state": state or None, "q": q or None, "sort": sort},
        orders=list(_ORDERS),
        states=list(State),
        health=Health.of(host),
        wait_s=host.trials.wait_behind(found.pending),
        closing=host.closing,
        backups=host.backups,
        runs=[each for each in runs if not each.conclusion.get("abandoned")],
        sheets=sheets,
        changes=changes,
    )


@router.get("/organiser/sheets/{number}")
def sheet(request: Request, host: Hosted, _: Admin, number: int, by: str = "team") -> Response:
    by = "member" if by == "member" else "team"
    text = sheet_csv(find_sheet(host.database, number), by_member=by == "member")
    saved_as = {"Content-Disposition": f'attachment; filename="grades-{number}-by-{by}.csv"'}
    return Response(text, media_type="text/csv", headers=saved_as)
