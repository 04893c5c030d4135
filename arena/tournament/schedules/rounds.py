"""What every schedule shares: rounds of pods, and the blocks that a pod plays."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple, Self

from arena.errors import InputError
from arena.games.chance import derive
from arena.games.rng import StableRandom
from arena.tournament.schedules.lineups import lap_of_lineups, rotations
from arena.tournament.schedules.scores import Scores


@dataclass(frozen=True)
class Pod:
    """Entrants who play among themselves for a round. In a Swiss or a knockout, one table."""

    entrants: tuple[int, ...]
    blocks: int


@dataclass(frozen=True)
class Round:
    """All there is to store of a round; its size does not depend on the number of matches."""

    number: int
    """From 0."""
    first_block: int
    """Blocks are numbered from 0 through the whole tournament, pod after pod."""
    pods: tuple[Pod, ...]
    byes: tuple[int, ...] = ()

    @property
    def block_numbers(self) -> range:
        return range(self.first_block, self.first_block + sum(pod.blocks for pod in self.pods))

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        pods = tuple(Pod(tuple(pod["entrants"]), pod["blocks"]) for pod in data["pods"])
        return cls(data["number"], data["first_block"], pods, tuple(data["byes"]))


class Pairing(NamedTuple):
    """A block to be played on one deal."""

    number: int
    pod: int
    """An index into its round's pods. A job should not straddle two."""
    seatings: tuple[tuple[int, ...], ...]
    """For each rotation, the entrant in each seat."""


class Finisher(NamedTuple):
    entrant: int
    seed: int
    """1 is the top seed."""
    share: float
    """See `Scores.share`."""
    advances: bool
    """In the final, true of the champion alone."""
    by_tie_break: bool
    """Its share equals that of someone on the other side of the cut."""


class BracketRound(NamedTuple):
    title: str
    tables: tuple[tuple[Finisher, ...], ...]
    """Each in finishing order."""
    byes: tuple[int, ...]


class SwissStanding(NamedTuple):
    entrant: int
    points: Fraction
    """The share of its table that it outscored, on average over the rounds that it played."""
    opposition: Fraction
    """The mean points of its opponents, which breaks ties."""


History = Sequence[tuple[Round, Scores]]
"""Every round so far, in order, with its results."""


class Schedule(ABC):
    """A tournament's plan. It has no state, so the same arguments and history resume it."""

    name: ClassVar[str]
    needs_results: ClassVar[bool] = False
    """If False, empty Scores will do, so a round can start before the last one has ended."""
    fewest_entrants: ClassVar[int] = 2
    _first_always_plays: ClassVar[bool] = False
    fillers: tuple[int, ...] = ()
    """Bots that take a short table's empty seats. With none, its entrants take several each."""

    def __init__(self, entrants: Sequence[int], players: int, matches: int, seed: bytes) -> None:
        if len(entrants) < self.fewest_entrants:
            raise InputError(
                f"A {self.name} tournament needs {self.fewest_entrants} or more bots, "
                f"not {len(entrants)}. Name more bots."
            )
        if matches < 1:
            raise InputError(f"A tournament needs at least one match, not {matches}.")
        self.entrants = tuple(entrants)
        self.players = players
        self.block_size = players if len(entrants) > 1 else 1
        """The number of matches in every block."""
        self.total_blocks = max(-(-matches // self.block_size), self._fewest_blocks())
        self._seed = seed

    @property
    def total_matches(self) -> int:
        """Exactly how many matches will be played, whatever their results."""
        return self.total_blocks * self.block_size

    @property
    @abstractmethod
    def total_rounds(self) -> int: ...

    def next_round(self, history: History) -> Round | None:
        """Draw the round that follows `history`, or return None when the tournament is over."""
        if len(history) >= self.total_rounds:
            return None
        first_block = history[-1][0].block_numbers.stop if history else 0
        pods = tuple(self._draw(history))
        seated = {entrant for pod in pods for entrant in pod.entrants}
        byes = tuple(entrant for entrant in self._field(history) if entrant not in seated)
        return Round(len(history), first_block, pods, byes)

    def blocks(self, round: Round) -> Iterator[Pairing]:
        """Yield a round's blocks in order, one at a time."""
        numbers = iter(round.block_numbers)
        for index, pod in enumerate(round.pods):
            lineups = self._lineups(pod, self._rng(f"line-ups of round {round.number}", index))
            for _ in range(pod.blocks):
                yield Pairing(next(numbers), index, rotations(next(lineups)))

    def title(self, round_number: int) -> str:
        return f"Round {round_number + 1}"

    def champion(self, history: History) -> int | None:
        """The winner, if this schedule names one and `history` holds every round."""
        return None

    def bracket(self, history: History) -> list[BracketRound] | None:
        """The finished rounds with who went through, if entrants can go out."""
        return None

    def standings(self, history: History) -> list[SwissStanding] | None:
        """The entrants by their points, if this schedule gives any."""
        return None

    @abstractmethod
    def _draw(self, history: History) -> list[Pod]:
        """Make the pods of the next round."""

    def _field(self, history: History) -> Sequence[int]:
        """The entrants who are still in the tournament."""
        return self.entrants

    def _fewest_blocks(self) -> int:
        return 1

    def _rng(self, purpose: str, index: int) -> StableRandom:
        return StableRandom(derive(self._seed, f"schedule: {purpose}", index))

    def _lineups(self, pod: Pod, rng: StableRandom) -> Iterator[tuple[int, ...]]:
        """Run lap after lap, with the entrants cast in new roles each time."""
        empty_seats = max(0, self.players - len(pod.entrants))
        bots = (*pod.entrants, *(self.fillers * empty_seats)[:empty_seats])
        lap = lap_of_lineups(len(bots), self.players, self._first_always_plays)
        fixed = int(self._first_always_plays)
        while True:
            cast = [*bots[:fixed], *rng.sample(bots[fixed:], len(bots) - fixed)]
            for lineup in lap:
                yield tuple(cast[role] for role in lineup)


def shares(total: int, parts: int) -> list[int]:
    """Split `total` as evenly as can be, the larger shares last."""
    return [(total + part) // parts for part in range(parts)]


def snake(seeded: Sequence[int], tables: int) -> list[tuple[int, ...]]:
    """Deal entrants to tables of like strength, to and fro. Top seeds get the smaller tables."""
    dealt: list[list[int]] = [[] for _ in range(tables)]
    for row, start in enumerate(range(0, len(seeded), tables)):
        entrants = seeded[start : start + tables]
        open_tables = dealt[tables - len(entrants) :]
        for table, entrant in zip(open_tables, entrants[:: -1 if row % 2 else 1], strict=True):
            table.append(entrant)
    return [tuple(table) for table in dealt]
