"""A competition's teams."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, exists, select

from arena.errors import InputError, did_you_mean
from arena.store.engine.database import Database
from arena.store.tables import bots, submissions, teams, tokens

_HAS_SUBMITTED = exists().where(submissions.c.team_id == teams.c.id)


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    bot_id: int
    name: str
    """Also the name of its bot, in every game."""
    extended_to: datetime | None
    """The deadline that the organiser gave this team alone."""
    retired: bool


def list_teams(database: Database) -> list[Team]:
    with database.read() as connection:
        return select_teams(connection)


def standing_teams(database: Database) -> list[Team]:
    """Leave out those made by mistake: nobody holds a token for them, and they sent nothing."""
    is_held = exists().where(tokens.c.team_id == teams.c.id, tokens.c.revoked_at.is_(None))
    with database.read() as connection:
        return select_teams(connection, is_held | _HAS_SUBMITTED)


def teams_that_submitted(database: Database) -> list[Team]:
    with database.read() as connection:
        return select_teams(connection, _HAS_SUBMITTED)


def bot_names(database: Database) -> list[str]:
    """No new team can take one of these."""
    with database.read() as connection:
        return list(connection.scalars(select(bots.c.name)))


def find_team(database: Database, name: str) -> Team:
    known = {team.name.casefold(): team for team in list_teams(database)}
    if name.casefold() not in known:
        hint = did_you_mean(name, known) or " To list them: arena host tokens list"
        raise InputError(f"There is no team called {name!r}.{hint}")
    return known[name.casefold()]


def set_extension(database: Database, team_id: int, deadline: datetime | None) -> None:
    with database.write() as connection:
        connection.execute(teams.update().filter_by(id=team_id), {"extended_to": deadline})


def select_teams(connection: Connection, *conditions: ColumnElement[bool]) -> list[Team]:
    query = select(teams.c.id, teams.c.bot_id, bots.c.name, teams.c.extended_to, bots.c.retired)
    rows = connection.execute(query.join(bots).where(*conditions)).all()
    return sorted((Team(*row) for row in rows), key=lambda team: team.name.casefold())


def add_team(connection: Connection, name: str) -> Team:
    """Make a team, and the bot that holds its versions. No bot may have that name yet."""
    if name.casefold() in map(str.casefold, connection.scalars(select(bots.c.name))):
        raise InputError(f"The database already has a bot called {name}. Rename the team.")
    bot = {"name": name, "sample": False, "retired": False}
    bot_id = connection.scalar(bots.insert().returning(bots.c.id), bot)
    connection.execute(teams.insert(), {"bot_id": bot_id})
    return select_teams(connection, teams.c.bot_id == bot_id)[0]
