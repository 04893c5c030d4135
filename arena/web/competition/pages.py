"""A competition's pages: its home, signing in, and a team's own page."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from arena.bots.process.toolchains import installed_languages
from arena.bots.source.snapshot import MAX_BYTES, MAX_FILES
from arena.store.competition import accounts
from arena.store.competition.submissions import list_entries
from arena.store.competition.teams import find_team
from arena.store.ladders import find_ladder
from arena.store.tournaments import list_tournaments
from arena.web.competition.identity import (
    COOKIE,
    WRONG_TOKEN,
    Anyone,
    Hosted,
    SignedIn,
)
from arena.web.competition.receiving import form_file, form_token, refusals, take_submission
from arena.web.competition.rendering import page, redirect
from arena.web.guard import refuse_other_sites

router = APIRouter(include_in_schema=False, dependencies=[Depends(refuse_other_sites)])

_Token = Annotated[str, Depends(form_token)]


@router.get("/")
def home(request: Request, host: Hosted, account: Anyone) -> Response:
    competition, database = host.competition, host.database
    finals = [each for each in list_tournaments(database) if "final" in each.settings]
    games = [
        {
            "game_config": game_config,
            "ladder": find_ladder(database, game_config.setup.game, game_config.setup.clock),
            "entries": sum(
                not e.team.retired for e in list_entries(database, name, competition.closes)
            ),
            "final": next((each for each in finals if each.ladder.game == name), None),
        }
        for name, game_config in competition.game_configs.items()
    ]
    most = {"bytes": MAX_BYTES, "files": MAX_FILES}
    return page(
        request,
        "competition.html",
        account=account,
        games=games,
        most=most,
        languages=installed_languages(),
    )


@router.get("/team")
def team_page(request: Request, host: Hosted, account: Anyone, name: str = "") -> Response:
    """An entrant gets their own team, whatever `name` says. An organiser gets any, or the list."""
    if account is None:
        return page(request, "sign_in.html", complaint=None)
    if account.team is None and not name:
        return redirect(request, "organiser")
    team = account.team or find_team(host.database, name)
    return page(
        request,
        "team.html",
        account=account,
        view=host.intake.view(team),
        members=accounts.members_by_team(host.database).get(team.id, []),
        obstacle=host.intake.obstacle_for(account),
        wait_for=host.trials.wait_for,
    )


@router.get("/sign-in")
def sign_in_page(request: Request) -> Response:
    return redirect(request, "team")


@router.post("/sign-in")
def sign_in(request: Request, host: Hosted, token: _Token) -> Response:
    account = accounts.account_of_token(host.database, token)
    if account is None:
        return page(request, "sign_in.html", 401, complaint=WRONG_TOKEN)
    response = redirect(request, "team")
    response.set_cookie(
        COOKIE,
        accounts.open_session(host.database, account),
        max_age=int(accounts.SESSION_LIFE.total_seconds()),
        httponly=True,
        samesite="lax",
        secure=request.url.scheme == "https",
    )
    return response


@router.post("/sign-out")
def sign_out(request: Request, host: Hosted) -> Response:
    if secret := request.cookies.get(COOKIE):
        accounts.close_session(host.database, secret)
    response = redirect(request, "team")
    response.delete_cookie(COOKIE)
    return response


@router.post("/team/upload")
async def upload(request: Request, account: SignedIn, game: str | None = None) -> Response:
    await take_submission(request, account, game, form_file)
    return redirect(request, "team")


@router.post("/team/entry")
def restore(
    request: Request, host: Hosted, account: SignedIn, version: int, game: str | None = None
) -> Response:
    with refusals():
        host.intake.restore(account, host.competition.game_config(game).name, version)
    return redirect(request, "team")
