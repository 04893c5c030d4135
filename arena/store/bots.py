"""Bots and their numbered versions."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, exists, func, select

from arena.bots.source.samples import competent_samples
from arena.bots.source.snapshot import Program, Snapshot
from arena.errors import InputError, did_you_mean
from arena.protocol.settings import Scalar, canonical
from arena.store.engine.database import Database
from arena.store.engine.values import equals, find_or_add, now
from arena.store.tables import bots, entrants, ladders, snapshots, teams, tournaments, versions
from arena.text import counted


@dataclass(frozen=True, slots=True)
class Version:
    id: int
    bot_id: int
    name: str
    number: int
    sample: bool
    retired: bool
    digest: str
    params: Mapping[str, Scalar]
    recency: int
    """Highest for the bot's latest version."""
    created_at: datetime
    alone: bool = True
    """Whether its bot has no other version."""

    def __str__(self) -> str:
        return f"{self.name}@{self.number}"

    @property
    def label(self) -> str:
        """Its name in running text, where only a bot's sole version needs no number."""
        return self.name if self.alone else str(self)


class UnknownBot(InputError):
    """The database holds no bot of that name."""


def register_versions(
    database: Database, entries: Sequence[tuple[Program, bool]], *, as_latest: bool = True
) -> list[Version]:
    """Store each (program, is it a sample) unless it is there already; return their versions.

    The version entered last is a bot's latest, so going back to old files brings their version
    back. Of two versions entered together, the one with the higher number is the latest.
    Without `as_latest`, a bot's latest version stays what it was.
    """
    with database.write() as connection:
        for program, _ in entries:
            _refuse_a_teams_name(connection, program)
        ids = [register(connection, program, sample) for program, sample in entries]
        by_number = sorted(versions_by_id(connection, ids).values(), key=lambda each: each.number)
        for version in {each.bot_id: each for each in by_number if as_latest}.values():
            make_latest(connection, version)
        stored = versions_by_id(connection, ids)
    return [stored[version_id] for version_id in ids]


def register_competent_samples(database: Database, game: str) -> list[int]:
    """Return the ids of their versions."""
    samples = [(program, True) for program in competent_samples(game)]
    return [version.id for version in register_versions(database, samples)]


def find_version(
    database: Database, name: str, number: int | None = None, game: str | None = None
) -> Version:
    """Return a version by its number, or the latest: of those entered for `game`, if any were."""
    with database.read() as connection:
        found = versions_named(connection, name, number)
        found = [each for each in found if not each.sample] or found
        entered = select(entrants.c.version_id).select_from(
            entrants.join(tournaments).join(ladders)
        )
        ours = entrants.c.version_id.in_([each.id for each in found])
        for_game = set(connection.scalars(entered.where(ours, equals(ladders.c.game, game or ""))))
    return max(found, key=lambda each: (each.id in for_game, each.recency, each.number))


def list_versions(database: Database, name: str | None = None) -> list[Version]:
    """Return every version, of one bot or of all, by name and number."""
    with database.read() as connection:
        return select_versions(connection) if name is None else versions_named(connection, name)


def latest_versions(among: Iterable[Version]) -> list[Version]:
    """Keep one for each bot."""
    by_age = sorted(among, key=lambda each: (each.recency, each.number))
    return list({each.bot_id: each for each in by_age}.values())


def load_programs(database: Database, version_ids: Iterable[int]) -> dict[int, Program]:
    """Return what the referee needs to run each version, by its id."""
    with database.read() as connection:
        found = versions_by_id(connection, version_ids).values()
        wanted = snapshots.c.digest.in_({each.digest for each in found})
        rows = connection.execute(select(snapshots).where(wanted))
        files = {digest: Snapshot(digest, archive) for digest, archive in rows}
    return {each.id: Program(each.name, files[each.digest], each.params) for each in found}


def set_retired(database: Database, name: str, retired: bool) -> bool:
    """Hide a bot from the leaderboards, or show it again. Return whether that changed anything."""
    with database.write() as connection:
        # A team has a bot before it has any version.
        named = select(bots.c.id).where(equals(bots.c.name, name)).order_by(bots.c.sample)
        bot_id = connection.scalar(named)
        if bot_id is None:
            raise _unknown(connection, name)
        change = bots.update().where(bots.c.id == bot_id, bots.c.retired != retired)
        return connection.execute(change, {"retired": retired}).rowcount > 0


def split_reference(reference: str) -> tuple[str, int | None]:
    """Read `name@3` as (name, 3), and `name` or `name@latest` as (name, None)."""
    reference = reference.strip()
    if found := re.fullmatch(r"(.+?) *@(?:latest|([0-9]{1,9}))", reference):
        return found[1], int(found[2]) if found[2] else None
    return reference, None


def versions_named(connection: Connection, name: str, number: int | None = None) -> list[Version]:
    """Return the versions that a name, with or without a number, can mean: at least one."""
    found = select_versions(connection, equals(bots.c.name, name))
    if not found:
        raise _unknown(connection, name)
    if numbered := [each for each in found if number in (None, each.number)]:
        return numbered
    count = counted(max(each.number for each in found), "version")
    raise InputError(f"There is no {name}@{number}: {name} has {count}, numbered from 1.")


def versions_meant(connection: Connection, reference: str) -> list[Version]:
    """In a filter, `name` means every version, and `name@3` or `name@latest` means one."""
    found = versions_named(connection, *split_reference(reference))
    return latest_versions(found) if reference.strip().endswith("@latest") else found


def versions_by_id(connection: Connection, ids: Iterable[int]) -> dict[int, Version]:
    wanted, found = sorted(set(ids)), []
    for start in range(0, len(wanted), 10_000):  # A statement takes only so many parameters.
        found += select_versions(connection, versions.c.id.in_(wanted[start : start + 10_000]))
    return {each.id: each for each in found}


# Built once: nearly every page asks several times, and an alias is dear to make.
_SECOND = versions.alias()
_ALONE = ~exists().where(_SECOND.c.bot_id == versions.c.bot_id, _SECOND.c.number == 2)
_VERSIONS = select(versions, bots.c.name, bots.c.sample, bots.c.retired, _ALONE.label("alone"))


def select_versions(connection: Connection, *conditions: ColumnElement[bool]) -> list[Version]:
    rows = connection.execute(_VERSIONS.join(bots).where(*conditions)).mappings().all()
    found = [Version(**{**row, "params": json.loads(row["params"])}) for row in rows]
    return sorted(found, key=lambda each: (each.name, each.sample, each.number))


def make_latest(connection: Connection, version: Version) -> None:
    recency = _next(connection, versions.c.recency, version.bot_id)
    connection.execute(versions.update().filter_by(id=version.id), {"recency": recency})


def register(connection: Connection, program: Program, sample: bool) -> int:
    """Return the id of the program's version, which is stored if it is new."""
    digest = program.snapshot.digest
    if not connection.scalar(select(exists().where(snapshots.c.digest == digest))):
        connection.execute(
            snapshots.insert(), {"digest": digest, "archive": program.snapshot.archive}
        )
    bot_id = find_or_add(connection, bots, {"name": program.name, "sample": sample}, retired=False)
    return find_or_add(
        connection,
        versions,
        {"bot_id": bot_id, "digest": digest, "params": canonical(program.params)},
        number=_next(connection, versions.c.number, bot_id),
        recency=0,
        created_at=now(),
    )


def _unknown(connection: Connection, name: str) -> UnknownBot:
    names = connection.scalars(select(bots.c.name)).all()
    if name in names:
        return UnknownBot(f"{name} has not submitted a bot yet.")
    hint = did_you_mean(name, names) or " arena leaderboard lists them."
    return UnknownBot(f"The database has no bot called {name!r}.{hint}")


def _refuse_a_teams_name(connection: Connection, program: Program) -> None:
    name = program.name
    if connection.scalar(select(teams.c.id).join(bots).where(bots.c.name == name)):
        raise InputError(
            f"{name} is a team in the competition, and only its members add versions to it. "
            f"Give this bot another name, as in {name}-copy=PATH."
        )


def _next(connection: Connection, column: ColumnElement[int], bot_id: int) -> int:
    return (connection.scalar(select(func.max(column)).where(versions.c.bot_id == bot_id)) or 0) + 1
