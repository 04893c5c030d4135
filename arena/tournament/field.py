"""Who plays: turning BOT arguments into programs, and filling the field with sample bots."""

from collections.abc import Iterable, Sequence
from contextlib import chdir, nullcontext, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from arena.bots.source.collecting import names_an_archive
from arena.bots.source.finding import StoredRef, find_bot, users_bot
from arena.bots.source.samples import competent_samples, default_samples, samples_for
from arena.bots.source.snapshot import Program
from arena.bots.source.spec import parse_spec, path_exists
from arena.errors import InputError, did_you_mean
from arena.games.contract import AnyGame
from arena.protocol.settings import canonical
from arena.text import listed

# The store takes a third of a second to import, and `arena bot check` has no use for it.
if TYPE_CHECKING:
    from arena.store.bots import Version
    from arena.store.engine.database import Database


@dataclass(frozen=True)
class Entry:
    """A bot that is ready to enter, and need not be in the database yet."""

    program: Program
    typed: str
    """What the user called it."""
    sample: bool = False
    origin: "Version | None" = None
    """The stored version that its files come from, if they do."""
    notes: tuple[str, ...] = ()
    """What its author should be told."""

    @property
    def identity(self) -> tuple[str, bool, str, str]:
        """The same for two entries that are one version."""
        program = self.program
        return program.name, self.sample, program.snapshot.digest, canonical(program.params)

    @property
    def path(self) -> Path | None:
        """The author's own file or folder, if one was named from the working directory."""
        target = parse_spec(self.typed).target
        is_own = path_exists(target) and not names_an_archive(Path(target))
        return Path(target).resolve() if is_own else None

    @property
    def stored_as(self) -> "Version | None":
        """The version that was named, unless it was given other parameters."""
        if (old := self.origin) is None:
            return None
        return old if canonical(old.params) == canonical(self.program.params) else None


def resolve_bot(
    typed: str | Program, game_name: str, db: str | None = None, folder: Path | None = None
) -> Entry:
    """Find a path (from `folder`), a sample or a stored version. It creates no database."""
    if isinstance(typed, Program):
        own = users_bot(typed, (), game_name)
        return Entry(own.program, typed.name, notes=own.notes)
    with chdir(folder) if folder else nullcontext():
        found = find_bot(parse_spec(typed), game_name)
    if not isinstance(found, StoredRef):
        return Entry(found.program, typed, found.sample, notes=found.notes)
    from arena.store.bots import UnknownBot, find_version, load_programs
    from arena.store.opening import NoDatabase, open_database

    try:
        with open_database(db) as database:
            version = find_version(database, found.name, found.number, game_name)
            stored = load_programs(database, [version.id])[version.id]
    except (NoDatabase, UnknownBot):
        raise InputError(_no_such_bot(found.name, game_name, db, folder or Path())) from None
    program = replace(stored, params={**stored.params, **found.params})
    return Entry(program, typed, version.sample, version)


def _no_such_bot(name: str, game_name: str, db: str | None, folder: Path) -> str:
    from arena.store.bots import list_versions
    from arena.store.opening import NoDatabase, open_database

    samples = samples_for(game_name)
    known = [*samples, *(file.name for file in folder.glob("*.py"))]
    with suppress(NoDatabase), open_database(db) as database:
        known += {version.name for version in list_versions(database) if not version.sample}
    return (
        f"There is no file, folder, sample or stored bot called {name!r}."
        f"{did_you_mean(name, known)} The samples for {game_name} are {listed(samples)}."
    )


def sample_entries(programs: Iterable[Program]) -> list[Entry]:
    return [Entry(program, program.name, sample=True) for program in programs]


def distinct(entries: Iterable[Entry]) -> list[Entry]:
    """Enter each version once, and refuse two different bots that would share a name."""
    kept: dict[object, Entry] = {}
    first_of_name: dict[tuple[str, bool], Entry] = {}
    for entry in entries:
        if twin := kept.get(entry.identity):
            note = (
                f"{entry.typed} is the same bot as {twin.typed}, so it enters once. "
                "To enter a file twice, give it a second name with NAME=PATH."
            )
            kept[entry.identity] = replace(twin, notes=(*twin.notes, note))
            continue
        kept[entry.identity] = entry
        if entry.origin is None:
            _refuse_namesake(first_of_name.setdefault(entry.identity[:2], entry), entry)
    return list(kept.values())


def _refuse_namesake(first: Entry, second: Entry) -> None:
    if first.program.snapshot.digest != second.program.snapshot.digest:
        name = first.program.name
        raise InputError(
            f"{first.typed} and {second.typed} are different bots, but both would be called "
            f"{name}. Give one of them another name with NAME=PATH, such as {name}-2=PATH."
        )


def fill_field(named: Sequence[Entry], game: AnyGame, *, samples: bool = True) -> list[Entry]:
    """Return the whole field. If it is still short of the seats, its bots take several each."""
    if not (named or samples):
        raise InputError("With --no-samples, name at least one bot.")
    field = distinct(named) or sample_entries(default_samples(game.name))
    if samples and len(field) < game.players:
        entered = {entry.identity for entry in field}
        spare = sample_entries(competent_samples(game.name))
        field += [e for e in spare if e.identity not in entered][: game.players - len(field)]
    return field


def enter(database: "Database", entries: Sequence[Entry], *, as_latest: bool) -> "list[Version]":
    """Store the entries' versions. Naming a stored version never makes it a bot's latest."""
    from arena.store.bots import register_versions

    fresh = [(entry.program, entry.sample) for entry in entries if not entry.stored_as]
    registered = iter(register_versions(database, fresh, as_latest=as_latest))
    return [entry.stored_as or next(registered) for entry in entries]
