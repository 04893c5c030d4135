"""What a user asks of a tournament, read in the same way from flags and from a config file."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from arena.bots.sandbox.mode import SandboxMode
from arena.errors import InputError, did_you_mean
from arena.games.contract import AnyGame
from arena.games.registry import find_game, game_names
from arena.referee.job import Clock
from arena.text import listed
from arena.textfiles.toml import read_toml
from arena.textfiles.validation import check_keys
from arena.tournament.quantities import read_memory_bytes, read_time_s
from arena.tournament.schedules import SCHEDULES

MOST_MATCHES = 100_000_000
MOST_WORKERS = 256


@dataclass(frozen=True)
class Request:
    """None leaves a setting to its default, which may depend on the game or the machine."""

    game: str | None = None
    bots: tuple[str, ...] = ()
    """BOT arguments, as typed."""
    folder: Path | None = None
    """Where their relative paths start, if not in the current folder."""
    players: int | None = None
    options: Mapping[str, object] = field(default_factory=dict)
    matches: int | None = None
    seed: str | None = None
    schedule: str = "round-robin"
    no_samples: bool = False
    unrated: bool = False
    move_time_s: float = Clock.move_time_s
    bank_s: float = Clock.bank_s
    start_time_s: float = Clock.start_time_s
    memory_bytes: int | None = None
    sandbox: SandboxMode | None = None
    workers: int | None = None
    cluster: str | None = None
    """The address of a Dask scheduler, whose workers then play instead of this machine."""
    max_time_s: float | None = None

    @property
    def clock(self) -> Clock:
        return Clock(self.move_time_s, self.bank_s, self.start_time_s)

    def rules(self) -> AnyGame:
        if self.game is None:
            raise InputError(f"Name a game with --game: {listed(game_names(), 'or')}.")
        return find_game(self.game)(self.players, self.options)


def read_request(flags: Mapping[str, object], config: Path | None = None) -> Request:
    """Take the flags given, by their names without dashes in front, over a config file's keys."""
    typed = _fields(flags, lambda key: f"--{key}")
    _refuse_two_places(typed, "--workers", "--cluster")
    if config is None:
        return Request(**typed)
    table = read_toml(config)
    check_keys(table, _READERS, str(config))
    written = _fields(table, lambda key: f"In {config}, {key}")
    _refuse_two_places(written, f"In {config}, workers", "cluster")
    if "workers" in typed:
        written.pop("cluster", None)
    options = written.get("options", {}) | typed.get("options", {})
    folder = None if "bots" in typed else config.parent
    return replace(Request(**written | typed), options=options, folder=folder)


def _refuse_two_places(fields: Collection[str], workers: str, cluster: str) -> None:
    if "workers" in fields and "cluster" in fields:
        raise InputError(
            f"{workers} counts this machine's processes, and with {cluster} it has none. Keep one."
        )


def request_in(table: Mapping[str, object], where: str) -> Request:
    """Read some of a config file's keys, known to be right, from a table of another file."""
    return Request(**_fields(table, lambda key: f"In {where}, {key}"))


def read_options(pairs: Collection[str] | None) -> dict[str, str] | None:
    """Read the values of --option."""
    options: dict[str, str] = {}
    for pair in pairs or ():
        key, equals, value = map(str.strip, pair.partition("="))
        if not (key and equals):
            raise InputError(f"Write --option as KEY=VALUE, not {pair!r}. arena games lists them.")
        if options.setdefault(key, value) != value:
            raise InputError(f"The option {key} is given twice, with different values. Keep one.")
    return options or None


def read_count(given: object, what: str, most: int = MOST_MATCHES) -> int:
    count = _whole_number(given, what)
    if not 1 <= count <= most:
        raise InputError(f"{what} cannot be {count}. Give a whole number from 1 to {most:,}.")
    return count


def read_cluster(given: object, what: str) -> str:
    found = re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", str(given))
    if not (found and 0 < int(found[4]) < 1 << 16):
        raise InputError(
            f"{what} cannot be {given!r}. Give the address that `dask scheduler` prints, such as "
            "tcp://10.0.0.5:8786."
        )
    return found[0]


def _whole_number(given: object, what: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,30}", str(given)):
        raise InputError(f"{what} cannot be {given!r}. Give a whole number.")
    return int(str(given))


def _fields(given: Mapping[str, object], naming: Callable[[str], str]) -> dict[str, Any]:
    return {
        _READERS[key][0]: _READERS[key][1](value, naming(key))
        for key, value in given.items()
        if value is not None
    }


def _of_type(kind: type, example: str, given: object, what: str) -> object:
    if type(given) is not kind:
        raise InputError(f"{what} cannot be {given!r}. Give {example}.")
    return given


def _one_of(choices: Collection[str], given: object, what: str) -> str:
    if not isinstance(given, str) or given not in choices:
        raise InputError(
            f"{what} cannot be {given!r}.{did_you_mean(str(given), choices)} "
            f"Choose {listed(choices, 'or')}."
        )
    return given


def _bots(given: object, what: str) -> tuple[str, ...]:
    if not isinstance(given, list | tuple) or not all(isinstance(bot, str) for bot in given):
        raise InputError(f'{what} cannot be {given!r}. Give a list, such as ["a.py", "b.py"].')
    return tuple(given)


def _seed(given: object, what: str) -> str:
    # An empty seed is most likely a shell variable that was never set.
    if type(given) not in (str, int) or given == "":
        raise InputError(f"{what} cannot be {given!r}. Give some text or a whole number.")
    return str(given)


_switch = partial(_of_type, bool, "true or false")

_READERS: dict[str, tuple[str, Callable[[object, str], object]]] = {
    "game": ("game", partial(_of_type, str, "the name of a game, in quotes")),
    "bots": ("bots", _bots),
    "players": ("players", _whole_number),
    "options": ("options", partial(_of_type, dict, "an [options] table")),
    "matches": ("matches", read_count),
    "seed": ("seed", _seed),
    "schedule": ("schedule", partial(_one_of, SCHEDULES)),
    "no-samples": ("no_samples", _switch),
    "unrated": ("unrated", _switch),
    "move-time": ("move_time_s", read_time_s),
    "bank": ("bank_s", partial(read_time_s, zero_allowed=True)),
    "start-time": ("start_time_s", read_time_s),
    "memory": ("memory_bytes", read_memory_bytes),
    "sandbox": ("sandbox", partial(_one_of, get_args(SandboxMode))),
    "workers": ("workers", partial(read_count, most=MOST_WORKERS)),
    "cluster": ("cluster", read_cluster),
    "max-time": ("max_time_s", read_time_s),
}
"""For each flag or key: the Request's field, and what reads its value."""
