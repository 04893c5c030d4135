"""Tokens and browser sessions. Only their hashes are kept."""

import hashlib
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from arena.errors import InputError, did_you_mean
from arena.store.competition.teams import Team, add_team, select_teams
from arena.store.engine.database import Database
from arena.store.engine.values import now
from arena.store.tables import sessions, teams, tokens

SESSION_LIFE = timedelta(days=30)

_LIVE = tokens.c.revoked_at.is_(None)


@dataclass(frozen=True, slots=True)
class Account:
    """What a token stands for."""

    id: int
    member: str
    team: Team | None
    """None for an organiser, who reads everything and submits nothing."""
    issued_at: datetime
    revoked_at: datetime | None
    admin: bool
    """Whether an organiser may change things too."""
    removed: bool
    details: Mapping[str, str]
    """What class lists have said of the member, by their headings."""


class Enrolment(NamedTuple):
    member: str
    team: str | None
    """None for an organiser."""
    details: Mapping[str, str] = {}
    admin: bool = False


class Issued(NamedTuple):
    member: str
    team: str | None
    token: str


def issue_tokens(database: Database, wanted: Iterable[Enrolment]) -> list[Issued]:
    """Put each member in their team, and give a token to each who has none. All or nothing."""
    issued = []
    with database.write() as connection:
        held = {each.member.casefold(): each for each in _select(connection, _LIVE)}
        known = {team.name.casefold(): team for team in select_teams(connection)}
        for member, name, details, admin in wanted:
            if name and name.casefold() not in known:
                known[name.casefold()] = add_team(connection, name)
            team = known[name.casefold()] if name else None
            row: dict[str, object] = {"team_id": team and team.id, "admin": admin}
            row["details"] = dict(details)
            if account := held.get(member.casefold()):
                connection.execute(tokens.update().filter_by(id=account.id), row)
            else:
                token = f"arena_{secrets.token_hex(20)}"
                row |= {"digest": _digest(token), "member": member, "issued_at": now()}
                connection.execute(tokens.insert(), row)
                issued.append(Issued(member, team.name if team else None, token))
    return issued


def list_accounts(database: Database) -> list[Account]:
    """Return one for every token ever issued, the oldest first."""
    with database.read() as connection:
        return _select(connection)


def list_members(database: Database) -> list[Account]:
    """Return each member's latest token, revoked or not, unless they have left the class."""
    latest = {each.member.casefold(): each for each in list_accounts(database)}
    return [each for each in latest.values() if not each.removed]


def members_by_team(database: Database) -> dict[int, list[str]]:
    """Return each team's members, by its id."""
    members: dict[int, list[str]] = {}
    for account in list_members(database):
        if account.team:
            members.setdefault(account.team.id, []).append(account.member)
    return members


def find_member(database: Database, member: str) -> Account:
    known = {each.member.casefold(): each for each in list_members(database)}
    if member.casefold() not in known:
        hint = did_you_mean(member, known) or " To list them: arena host tokens list"
        raise InputError(f"Nobody called {member!r} holds a token.{hint}")
    return known[member.casefold()]


def revoke_token(database: Database, member: str, *, remove: bool = False) -> None:
    """End a member's token, and with it their browser sessions."""
    with database.all_or_nothing(), database.write() as connection:
        account = find_member(database, member)
        ended = {"revoked_at": account.revoked_at or now(), "removed": remove}
        connection.execute(tokens.update().filter_by(id=account.id), ended)


def account_of_token(database: Database, token: str) -> Account | None:
    """Return None for a token that is wrong or revoked."""
    return _live(database, tokens.c.digest == _digest(token))


def open_session(database: Database, account: Account) -> str:
    """Return the secret for a browser's cookie, which thus never holds the token."""
    secret = secrets.token_urlsafe(32)
    row = {"digest": _digest(secret), "token_id": account.id, "expires_at": now() + SESSION_LIFE}
    with database.write() as connection:
        connection.execute(sessions.delete().where(sessions.c.expires_at < now()))
        connection.execute(sessions.insert(), row)
    return secret


def account_of_session(database: Database, secret: str) -> Account | None:
    its = select(sessions.c.token_id).filter_by(digest=_digest(secret))
    return _live(database, tokens.c.id.in_(its.where(sessions.c.expires_at > now())))


def close_session(database: Database, secret: str) -> None:
    with database.write() as connection:
        connection.execute(sessions.delete().filter_by(digest=_digest(secret)))


def _digest(secret: str) -> str:
    # The secrets are random and long, so a slow hash would add nothing.
    return hashlib.sha256(secret.strip().encode(errors="replace")).hexdigest()


def _live(database: Database, condition: ColumnElement[bool]) -> Account | None:
    with database.read() as connection:
        return next(iter(_select(connection, _LIVE, condition)), None)


def _select(connection: Connection, *conditions: ColumnElement[bool]) -> list[Account]:
    rows = connection.execute(select(tokens).where(*conditions).order_by(tokens.c.id)).all()
    theirs = teams.c.id.in_({row.team_id for row in rows} - {None})
    team_of = {team.id: team for team in select_teams(connection, theirs)}
    return [
        Account(
            id=row.id,
            member=row.member,
            team=team_of.get(row.team_id),
            issued_at=row.issued_at,
            revoked_at=row.revoked_at,
            admin=row.admin,
            removed=row.removed,
            details=row.details or {},
        )
        for row in rows
    ]
