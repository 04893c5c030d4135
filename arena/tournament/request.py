"""What a user asks of a tournament, read in the same way from flags and from a config file."""

import math
import re
from collections.abc import Collection, Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self, get_args

from pydantic import BeforeValidator, Field, InstanceOf, PlainValidator, StrictStr

from arena.bots.prompts.access import ModelAccess
from arena.bots.sandbox.mode import SandboxMode
from arena.bots.source.snapshot import Program
from arena.errors import InputError, did_you_mean
from arena.games.contract import AnyGame
from arena.games.registry import find_game, game_names
from arena.referee.job import Clock
from arena.text import listed
from arena.textfiles.toml import read_toml
from arena.textfiles.validation import Settings, Switch, advice
from arena.tournament.quantities import read_size_bytes, read_time_s
from arena.tournament.schedules import SCHEDULES

MOST_MATCHES = 100_000_000
MOST_WORKERS = 256


def _one_of(choices: Collection[str], given: object) -> str:
    if not isinstance(given, str) or given not in choices:
        hint = did_you_mean(str(given), choices)
        raise ValueError(f"{hint} Choose {listed(choices, 'or')}.".lstrip())
    return given


def _cluster(given: object) -> str:
    found = re.fullmatch(r"((tcp|tls)://)?([\w.-]+|\[[0-9a-fA-F:]+\]):([0-9]{1,5})", str(given))
    if not (found and 0 < int(found[4]) < 1 << 16):
        raise ValueError(
            "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
        )
    return found[0]


def _seed(given: object) -> str:
    # An empty seed is most likely a shell variable that was never set.
    if type(given) not in (str, int) or given == "":
        raise ValueError("Give some text or a whole number.")
    return str(given)


# By way of text, since pydantic would take true for 1, and 1.0 too.
_Whole = Annotated[
    int, BeforeValidator(lambda given: int(str(given))), advice("Give a whole number.")
]
_UP_TO = "Give a whole number from 1 to {:,}."
Count = Annotated[_Whole, Field(ge=1, le=MOST_MATCHES), advice(_UP_TO.format(MOST_MATCHES))]
Workers = Annotated[_Whole, Field(ge=1, le=MOST_WORKERS), advice(_UP_TO.format(MOST_WORKERS))]
TokenCount = Annotated[
    _Whole, Field(ge=1), advice("Give a whole number of tokens, such as 500000.")
]
Cluster = Annotated[str, PlainValidator(_cluster)]
_LIST_OF_BOTS = advice('Give a list, such as ["random", "a.py"].')
Bots = Annotated[tuple[StrictStr, ...], _LIST_OF_BOTS]
_Time = Annotated[float, PlainValidator(read_time_s)]
_Memory = Annotated[int, PlainValidator(partial(read_size_bytes, least="64MB", most="1TB"))]
_Sandbox = Annotated[SandboxMode, PlainValidator(partial(_one_of, get_args(SandboxMode)))]


class TableSettings(Settings):
    """How each match is played. None leaves a setting to its default."""

    players: _Whole | None = None
    options: Annotated[dict[str, Any], advice("Give an [options] table.")] = Field(default={})
    move_time_s: _Time = Clock.move_time_s
    bank_s: Annotated[float, PlainValidator(partial(read_time_s, zero_allowed=True))] = Clock.bank_s
    start_time_s: _Time = Clock.start_time_s
    memory_bytes: _Memory | None = None

    @property
    def clock(self) -> Clock:
        return Clock(self.move_time_s, self.bank_s, self.start_time_s)


class Request(TableSettings):
    game: Annotated[StrictStr | None, advice("Give the name of a game, in quotes.")] = None
    bots: Annotated[tuple[StrictStr | InstanceOf[Program], ...], _LIST_OF_BOTS] = ()
    """BOT arguments, as typed, and the programs of bots that came from Python without a file."""
    folder: Path | None = Field(default=None, exclude=True)
    """Where their relative paths start, if not in the current folder."""
    matches: Count | None = None
    seed: Annotated[str | None, PlainValidator(_seed)] = None
    schedule: Annotated[str, PlainValidator(partial(_one_of, SCHEDULES))] = "round-robin"
    no_samples: Switch = False
    unrated: Switch = False
    in_process: Switch = False
    sandbox: _Sandbox | None = None
    workers: Workers | None = None
    cluster: Cluster | None = None
    """The address of a Dask scheduler, whose workers then play instead of this machine."""
    max_time_s: _Time | None = None
    token_budget: TokenCount | None = None
    models: InstanceOf[ModelAccess] = Field(
        default_factory=ModelAccess.from_environment, exclude=True
    )

    def deadline(self, began: float) -> float:
        return began + (self.max_time_s or math.inf)

    def rules(self) -> AnyGame:
        if self.game is None:
            raise InputError(f"Name a game with --game: {listed(game_names(), 'or')}.")
        return find_game(self.game)(self.players, self.options)


class ComparisonRequest(Settings):
    """What a comparison takes beyond a `Request`."""

    against: Annotated[tuple[StrictStr | InstanceOf[Program], ...], _LIST_OF_BOTS] = ()
    margin: Annotated[float | None, advice("Give a number of Elo.")] = None
    max_matches: Count | None = None

    @classmethod
    def take(cls, flags: Mapping[str, object]) -> tuple[Self, dict[str, object]]:
        """Read those of the flags that are its own, and return the others too."""
        own = {name.replace("_", "-") for name in cls.model_fields}
        given = {key: value for key, value in flags.items() if value is not None}
        others = {key: value for key, value in given.items() if key not in own}
        return cls.read({key: given[key] for key in own & set(given)}, None), others

    def added_to(self, request: Request) -> Request:
        """The opponents follow the request's bots."""
        bots = (*request.bots, *self.against)
        return request.model_copy(update={"bots": bots, "matches": self.max_matches})


def read_request(flags: Mapping[str, object], config: Path | None = None) -> Request:
    """Take the flags given, by their names without dashes in front, over a config file's keys."""
    typed = {key: value for key, value in flags.items() if value is not None}
    request = Request.read(typed, None)
    _refuse_two_places(typed, "--workers", "--cluster")
    if config is None:
        return request
    written = read_toml(config)
    options = Request.read(written, str(config)).options | request.options
    _refuse_two_places(written, f"In {config}, workers", "cluster")
    if "workers" in typed:
        written.pop("cluster", None)
    folder = None if "bots" in typed else config.parent
    return Request.read(written | typed | {"options": options}, None, folder=folder)


def _refuse_two_places(keys: Collection[str], workers: str, cluster: str) -> None:
    if "workers" in keys and "cluster" in keys:
        raise InputError(
            f"{workers} counts this machine's processes, and with {cluster} it has none. Keep one."
        )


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
