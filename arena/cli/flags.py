"""The flags that several commands share: `def matches(db: flags.Db = None) -> None`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from arena.errors import InputError

if TYPE_CHECKING:
    from arena.store.engine.database import Database

_TABLE = "The table"
_CLOCK = "The clock"
_MACHINE = "The machine"
_SETTINGS = (
    *("game", "matches", "schedule", "no-samples", "unrated", "max-time", "players", "options"),
    *("seed", "move-time", "bank", "start-time", "workers", "cluster", "sandbox", "memory"),
    *("in-process", "against", "margin", "max-matches", "param", "token-budget"),
)


def option(usage: str, text: str, group: str | None = None, **limits: Any) -> Any:
    """Declare a flag as the help page shows it: "--json", "--seat N" or "--game -g GAME"."""
    names = usage.split()
    metavar = None if names[-1].startswith("-") else names.pop()
    return typer.Option(*names, metavar=metavar, help=text, rich_help_panel=group, **limits)


def argument(metavar: str, text: str) -> Any:
    return typer.Argument(metavar=metavar, help=text)


Db = Annotated[
    str | None,
    option(
        "--db PATH",
        "The database, as a path or a URL. By default ARENA_DB, or the nearest arena.db.",
    ),
]
Json = Annotated[bool, option("--json", "Print JSON and nothing else.")]
Encoding = Annotated[
    str | None, option("--encoding NAME", "The file's, such as windows-1250, if it is not Unicode.")
]

Server = Annotated[
    str | None,
    option("--server [URL]", "A competition's server. Without a URL, the one from `arena login`."),
]
"""Empty if it is given without a URL."""

Bot = Annotated[str, argument("BOT", "A file, a folder or a stored version.")]
MatchId = Annotated[int, argument("MATCH", "An id from `arena matches`.")]
GameName = Annotated[str, argument("GAME", "One of `arena games`.")]

_game = option("--game -g GAME", "The game; `arena games` lists them.")
Game = Annotated[str, _game]
OptionalGame = Annotated[str | None, _game]

MaxTime = Annotated[str | None, option("--max-time TIME", "Stop after this long, ready to resume.")]
TokenBudget = Annotated[
    int | None,
    option("--token-budget N", "Stop once prompt bots have used this many. By default 5000000."),
]
Resume = Annotated[
    bool, option("--resume", "Go on with the run whose ID follows, or else the latest.")
]
Against = Annotated[
    list[str] | None, option("--against BOT", "Seat this opponent too. Repeat it for more.")
]
Margin = Annotated[
    float | None, option("--margin ELO", "The smallest gap that matters. By default 30.")
]

Players = Annotated[int | None, option("--players N", "Seats at a table.", _TABLE)]
Options = Annotated[
    list[str] | None,
    option("--option KEY=VALUE", "One of the game's options. Repeat it for more.", _TABLE),
]
Seed = Annotated[
    str | None,
    option(
        "--seed TEXT",
        "The same seed gives the same deals. By default it is random and secret.",
        _TABLE,
    ),
]

MoveTime = Annotated[
    str | None,
    option("--move-time TIME", "For each move, such as 250ms or 2s. By default 1s.", _CLOCK),
]
Bank = Annotated[
    str | None,
    option("--bank TIME", "For each match, to pay for moves that run over. By default 5s.", _CLOCK),
]
StartTime = Annotated[
    str | None,
    option("--start-time TIME", "For a bot's imports and loading. By default 10s.", _CLOCK),
]

Sandbox = Annotated[
    str | None,
    option(
        "--sandbox MODE",
        "auto (the default) uses the sandbox where it works; on insists; off trusts the bots.",
        _MACHINE,
    ),
]
InProcess = Annotated[
    bool,
    option(
        "--in-process",
        "Faster, for Python bots that you trust: play them inside the workers, unsandboxed.",
        _MACHINE,
    ),
]
Memory = Annotated[
    str | None, option("--memory SIZE", "For each bot, such as 512MB. By default 1GB.", _MACHINE)
]
Workers = Annotated[
    int | None,
    option(
        "--workers N", "Processes that referee matches. By default one for each core.", _MACHINE
    ),
]
Cluster = Annotated[
    str | None,
    option("--cluster ADDRESS", "Play on the workers of this Dask scheduler instead.", _MACHINE),
]


def open_db(db: Db, *, create: bool = False) -> "Database":
    """Open what --db names. Only now is SQLAlchemy imported, so that --help does without it."""
    from arena.store.opening import open_database

    return open_database(db, create=create)


def settings(context: typer.Context) -> dict[str, object]:
    """The flags of a command that belong in a request, by their keys. None is one not given."""
    from arena.tournament.request import read_options

    given = {name.replace("_", "-"): value for name, value in context.params.items()}
    found = {key: given[key] for key in _SETTINGS if key in given}
    found = {key: None if value is False or value == () else value for key, value in found.items()}
    return found | {"options": read_options(given.get("options"))}


def resumed_id(*words: str | None) -> int | bool:
    """Read the arguments that came with --resume. True means the latest."""
    typed = [word for word in words if word is not None]
    if len(typed) > 1 or not all(word.isdecimal() and len(word) < 19 for word in typed):
        raise InputError(
            f"--resume takes the number of one tournament, not {' '.join(typed)!r}. "
            "The bots are the stored ones that it began with."
        )
    return int(typed[0]) if typed else True
