"""`arena bot list` and `arena bot get`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.text import Text

from arena.cli import flags
from arena.cli.flags import argument
from arena.cli.render.output import command, print_hints, print_json, say
from arena.cli.render.tables import Cell, one_line, print_table
from arena.errors import InputError, did_you_mean
from arena.games.options import assignments
from arena.text import counted

if TYPE_CHECKING:
    from arena.bots.source.snapshot import Program
    from arena.store.bots import Version


def list_bots(
    name: Annotated[str | None, argument("[NAME]", "Only this bot's versions.")] = None,
    as_json: flags.Json = False,
    db: flags.Db = None,
) -> None:
    """List the stored bots and their versions."""
    from arena.store.bots import latest_versions, list_versions

    with flags.open_db(db) as database:
        versions = sorted(list_versions(database, name), key=lambda each: each.sample)
    latest = {each.id for each in latest_versions(versions)}
    if as_json:
        print_json({"versions": [_json(each, each.id in latest) for each in versions]})
    elif versions:
        rows = [_row(each, each.id in latest) for each in versions]
        print_table(["Bot", "Version", "Stored", "Files", ""], rows, left=[0, 2, 3, 4], elastic=0)
        say()
        print_hints([("Get a version's files", command("bot", "get", versions[0], db=db))])
    else:
        say("No bot is stored. A tournament stores those that enter it.")


def get(
    bot: Annotated[str, argument("BOT", "A stored bot, as mybot or mybot@3, or a sample.")],
    folder: Annotated[
        Path | None,
        argument("[FOLDER]", "A new or empty folder. By default mybot-3, or my-navigator."),
    ] = None,
    db: flags.Db = None,
) -> None:
    """Write the files of a stored version or a sample into a new folder."""
    from arena.bots.source.snapshot import extract, unpack
    from arena.store.bots import UnknownBot, find_version, load_programs, split_reference
    from arena.store.opening import NoDatabase

    name, number = split_reference(bot)
    try:
        with flags.open_db(db) as database:
            version = find_version(database, name, number)
            program = load_programs(database, [version.id])[version.id]
        title, usual = str(version), f"{version.name}-{version.number}"
    except (NoDatabase, UnknownBot) as missing:
        if number is not None:
            raise
        # A folder with the sample's own name would be taken for it in every later command.
        program, title, usual = _sample(name, missing), f"the sample {name}", f"my-{name}"
    folder = folder or Path(usual)
    extract(program.snapshot, folder)
    say(f"Wrote {counted(len(unpack(program.snapshot.archive)), 'file')} of {title} to {folder}.")
    if program.params:
        say(f"It was entered with parameters: {folder}:{','.join(assignments(program.params))}")


def _sample(name: str, missing: Exception) -> "Program":
    from arena.bots.source.samples import games_by_sample, sample

    games = games_by_sample()
    if name in games:
        return sample(name, games[name])
    if suggestion := did_you_mean(name, games):
        raise InputError(f"There is no sample or stored bot called {name!r}.{suggestion}") from None
    raise missing


def _row(version: "Version", is_latest: bool) -> list[Cell]:
    marks = {
        "latest": is_latest and not version.sample,
        "sample": version.sample,
        "retired": version.retired,
        ",".join(assignments(version.params)): bool(version.params),
    }
    return [
        Text(one_line(version.name), "" if version.sample else "bold"),
        str(version.number),
        f"{version.created_at.astimezone():%Y-%m-%d %H:%M}",
        Text(version.digest[:8], "dim"),
        ", ".join(mark for mark, holds in marks.items() if holds),
    ]


def _json(version: "Version", is_latest: bool) -> dict[str, object]:
    return {
        "bot": version.name,
        "version": version.number,
        "latest": is_latest,
        "sample": version.sample,
        "retired": version.retired,
        "params": dict(version.params),
        "digest": version.digest,
        "stored_at": version.created_at.isoformat(timespec="seconds"),
    }
