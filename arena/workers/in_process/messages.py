"""What passes between an in-process worker and its parent."""

import mmap
import struct
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from arena.protocol.record import FaultKind
from arena.referee.job import Job


class Unpacked(NamedTuple):
    main: Path
    libraries: Path | None


class Doing(IntEnum):
    REFEREEING = 0
    LOADING = 1
    MOVING = 2
    ENDING = 3


class Place(NamedTuple):
    """What a worker is doing. For LOADING, only the bot is given."""

    doing: int
    bot: int = 0
    block: int = 0
    rotation: int = 0
    seat: int = 0


class Death(NamedTuple):
    """How a bot took a worker with it. Its successor forfeits for the bot, and does not ask."""

    move: int
    kind: FaultKind
    reason: str
    output: str


class Order(NamedTuple):
    job: Job
    """Its programs come without their files."""
    bots: dict[int, Unpacked]
    deaths: dict[Place, Death]


class Whereabouts:
    """A worker's place and move, in a file that can still be read when the worker has died."""

    _LAYOUT = struct.Struct("6q")

    def __init__(self, file: Path) -> None:
        with file.open("a+b") as opened:
            opened.truncate(self._LAYOUT.size)
            self._memory = mmap.mmap(opened.fileno(), 0)

    def note(self, place: Place, move: int = 0) -> None:
        self._LAYOUT.pack_into(self._memory, 0, *place, move)

    def read(self) -> tuple[Place, int]:
        *place, move = self._LAYOUT.unpack(self._memory)
        return Place(*place), move
