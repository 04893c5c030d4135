"""The tokens that prompt bots have used, by run and by the bot's name."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, func, or_, select

from arena.bots.prompts.access import Tokens
from arena.store.engine.database import Database
from arena.store.tables import model_usage as usage
from arena.store.tables import tournaments
from arena.store.tournaments import Kind


def add_usage(
    database: Database, tournament_id: int | None, spent: Iterable[tuple[str, Tokens]]
) -> None:
    """With no tournament, the tokens are a team's in its trial."""
    if not (spent := [each for each in spent if each[1].total]):
        return
    with database.write() as connection:
        for bot, tokens in spent:
            row = usage.update().where(usage.c.tournament_id == tournament_id, usage.c.bot == bot)
            more = {name: usage.c[name] + count for name, count in tokens._asdict().items()}
            if not connection.execute(row.values(more)).rowcount:
                new = {"tournament_id": tournament_id, "bot": bot, **tokens._asdict()}
                connection.execute(usage.insert().values(new))


def usage_in(database: Database, tournament_id: int) -> dict[str, Tokens]:
    return _totals(database, usage.c.tournament_id == tournament_id)


def usage_as_json(database: Database, tournament_id: int) -> list[dict[str, object]]:
    return [{"bot": bot, **n._asdict()} for bot, n in usage_in(database, tournament_id).items()]


def usage_of_teams(database: Database) -> dict[str, Tokens]:
    """What counts against a team's budget: its trials and the ladder."""
    ladders = select(tournaments.c.id).where(tournaments.c.kind == Kind.CONTINUOUS)
    run = usage.c.tournament_id
    return _totals(database, or_(run.is_(None), run.in_(ladders)))


def _totals(database: Database, condition: ColumnElement[bool]) -> dict[str, Tokens]:
    query = select(usage.c.bot, func.sum(usage.c.input), func.sum(usage.c.output))
    with database.read() as connection:
        rows = connection.execute(query.where(condition).group_by(usage.c.bot).order_by("bot"))
        return {bot: Tokens(int(sent), int(received)) for bot, sent, received in rows}
