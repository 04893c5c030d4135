"""Who is asking: a token in a header, or a browser's session."""

from typing import Annotated

from fastapi import Depends, HTTPException, Request

from arena.hosting.server import CompetitionServer
from arena.store.competition.accounts import Account, account_of_session, account_of_token
from arena.store.competition.submissions import Submission, get_submission
from arena.web.visibility import ORGANISER, PUBLIC, Visibility

COOKIE = "arena_session"
WRONG_TOKEN = "That token is wrong or has been revoked. Ask the organiser for a new one."


def host_of(request: Request) -> CompetitionServer:
    host: CompetitionServer = request.app.state.host
    return host


def account_of(request: Request) -> Account | None:
    database = host_of(request).database
    if token := _bearer(request):
        return account_of_token(database, token)
    secret = request.cookies.get(COOKIE)
    return account_of_session(database, secret) if secret else None


def visibility_of(request: Request) -> Visibility:
    if (account := account_of(request)) is None:
        return PUBLIC
    return Visibility(frozenset([account.team.bot_id])) if account.team else ORGANISER


def readable_submission(
    host: CompetitionServer, account: Account, submission_id: int
) -> Submission:
    """Another team's submission is answered like one that does not exist."""
    submission = get_submission(host.database, submission_id)
    if submission is None or (account.team and account.team.id != submission.team.id):
        raise HTTPException(404, f"Your team has no submission {submission_id}.")
    return submission


def _bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


def _signed_in(request: Request) -> Account:
    if account := account_of(request):
        return account
    message = (
        WRONG_TOKEN if _bearer(request) else "Sign in first, with the token that you were given."
    )
    raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})


def _admin(request: Request) -> Account:
    if not (account := _signed_in(request)).admin:
        raise HTTPException(
            403, "That needs a token issued with: arena host tokens issue MEMBER --admin"
        )
    return account


Hosted = Annotated[CompetitionServer, Depends(host_of)]
SignedIn = Annotated[Account, Depends(_signed_in)]
Admin = Annotated[Account, Depends(_admin)]
Anyone = Annotated[Account | None, Depends(account_of)]
