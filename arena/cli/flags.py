"""The flags that several commands share: `def matches(db: flags.Db = None) -> None`."""

from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from arena.store.engine.database import Database

_TABLE = "The table"
_CLOCK = "The clock"
_MACHINE = "The machine"
_SETTINGS = (
    *("game", "matches", "schedule", "no-samples", "unrated", "max-time", "players", "options"),
    *("seed", "move-time", "bank", "start-time", "workers", "cluster", "sandbox", "memory"),
)

Db = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH",
        show_default=False,
        help="The database, as a path or a URL. By default ARENA_DB, or the nearest arena.db.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's, such as windows-1250, if it is not Unicode."),
]

Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        metavar="[URL]",
        help="A competition's server. Without a URL, the one from `arena login`.",
    ),
]
"""Empty if it is given without a URL."""

_game = typer.Option("--game", "-g", metavar="GAME", help="The game; `arena games` lists them.")
Game = Annotated[str, _game]
OptionalGame = Annotated[str | None, _game]

Players = Annotated[
    int | None,
    typer.Option("--players", metavar="N", rich_help_panel=_TABLE, help="Seats at a table."),
]
Options = Annotated[
    list[str] | None,
    typer.Option(
        "--option",
        metavar="KEY=VALUE",
        rich_help_panel=_TABLE,
        help="One of the game's options. Repeat it for more.",
    ),
]
Seed = Annotated[
    str | None,
    typer.Option(
        "--seed",
        metavar="TEXT",
        rich_help_panel=_TABLE,
        help="The same seed gives the same deals. By default it is random and secret.",
    ),
]

MoveTime = Annotated[
    str | None,
    typer.Option(
        "--move-time",
        metavar="TIME",
        rich_help_panel=_CLOCK,
        help="For each move, such as 250ms or 2s. By default 1s.",
    ),
]
Bank = Annotated[
    str | None,
    typer.Option(
        "--bank",
        metavar="TIME",
        rich_help_panel=_CLOCK,
        help="For each match, to pay for moves that run over. By default 5s.",
    ),
]
StartTime = Annotated[
    str | None,
    typer.Option(
        "--start-time",
        metavar="TIME",
        rich_help_panel=_CLOCK,
        help="For a bot's imports and loading. By default 10s.",
    ),
]

Sandbox = Annotated[
    str | None,
    typer.Option(
        "--sandbox",
        metavar="MODE",
        rich_help_panel=_MACHINE,
        help="auto (the default) uses the sandbox where it works; on insists; off trusts the bots.",
    ),
]
Memory = Annotated[
    str | None,
    typer.Option(
        "--memory",
        metavar="SIZE",
        rich_help_panel=_MACHINE,
        help="For each bot, such as 512MB. By default 1GB.",
    ),
]
Workers = Annotated[
    int | None,
    typer.Option(
        "--workers",
        metavar="N",
        rich_help_panel=_MACHINE,
        help="Processes that referee matches. By default one for each core.",
    ),
]
Cluster = Annotated[
    str | None,
    typer.Option(
        "--cluster",
        metavar="ADDRESS",
        rich_help_panel=_MACHINE,
        help="Play on the workers of this Dask scheduler instead.",
    ),
]


def open_db(db: Db, *, create: bool = False) -> "Database":
    """Open what --db names. Only now is SQLAlchemy imported, so that --help does without it."""
    from arena.store.opening import open_database

    return open_database(db, create=create)


def settings(context: typer.Context) -> dict[str, object]:
    """The flags of a command that belong in a request, by their keys. None is one not given."""
    from arena.tournament.request import read_options

    given = {name.replace("_", "-"): value for name, value in context.params.items()}
    found = {key: None if given[key] is False else given[key] for key in _SETTINGS if key in given}
    return found | {"options": read_options(given.get("options"))}
