"""What a referee is asked to play, and what it hands back. All of it can be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from arena.bots.prompts.access import ModelAccess
from arena.bots.sandbox.limits import Limits
from arena.bots.source.snapshot import Program
from arena.games.contract import AnyGame
from arena.protocol.record import MatchRecord
from arena.protocol.settings import Scalar


@dataclass(frozen=True)
class Clock:
    move_time_s: float = 1.0
    bank_s: float = 5.0
    """For each match; overruns of the move time are drawn from it."""
    start_time_s: float = 10.0
    """For imports and loading."""

    @property
    def longest_move_s(self) -> float:
        return self.move_time_s + self.bank_s


@dataclass(frozen=True)
class Setup:
    """What every match of a run shares."""

    game: AnyGame
    clock: Clock = field(default_factory=Clock)
    limits: Limits = field(default_factory=Limits)
    max_tables: int = 256
    """The most matches that one bot process holds at once. It changes speed, never results."""
    models: ModelAccess = field(default_factory=ModelAccess)


class Block(NamedTuple):
    """The matches that share a deal. Within one run, no two blocks have the same seed."""

    number: int
    seed: bytes
    seatings: tuple[tuple[int, ...], ...]
    """For each rotation, the bot in each seat, as a key of `Job.programs`."""
    done: frozenset[int] = frozenset()
    """The rotations that are not to be played: already recorded, or another job's."""
    params: Mapping[int, Mapping[str, Scalar]] | None = None
    """Parameters that some of the bots take in this block alone, over their own."""


@dataclass(frozen=True)
class Job:
    """A chunk of blocks that a worker plays without the database."""

    setup: Setup
    programs: Mapping[int, Program]
    """At least the bots that the blocks seat. A key means the same bot throughout a run."""
    blocks: tuple[Block, ...]
    """With none, the worker only gets ready."""
    lane: int = 0
    """Jobs in one lane play the same rotations, so they can use the same bot processes."""

    def params(self, block: Block, rotation: int) -> list[Mapping[str, Scalar]]:
        """Each seat's parameters in one match. A bot that has no program has none."""
        changed = block.params or {}
        return [
            {**self.programs[key].params, **changed.get(key, {})} if key in self.programs else {}
            for key in block.seatings[rotation]
        ]


class Played(NamedTuple):
    block: int
    """The block's number."""
    rotation: int
    seating: tuple[int, ...]
    record: MatchRecord
