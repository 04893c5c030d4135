"""What a search has found. Its Elo is the optimiser's own belief, which flatters the winner."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from arena.games.options import spell_value
from arena.protocol.settings import Scalar

SETTING = "findings"
"""Where a run keeps them, among its tournament's settings."""


class Estimate(NamedTuple):
    at: Scalar
    elo: float
    low: float
    high: float


class Effect(NamedTuple):
    """What one parameter does while the others keep their best values."""

    name: str
    best: Scalar
    ordered: bool
    mattered: bool
    """Whether the best value surely beats some other."""
    dropped: list[Scalar]
    """The values with which it always had a fault."""
    curve: list[Estimate]
    """Each value, against the best."""

    @property
    def worst(self) -> Estimate:
        return min(self.curve, key=lambda each: each.elo)

    def in_words(self) -> str:
        best, worst = spell_value(self.best), self.worst
        words = f"{best} is about {-worst.elo:.0f} Elo better than {spell_value(worst.at)}"
        ends = (self.curve[0].at, self.curve[-1].at)
        return words + ", and at the end of the range" * (self.ordered and self.best in ends)


class Findings(NamedTuple):
    matches: int
    faulted: int
    """In how many of them a candidate had a fault."""
    effects: list[Effect]
    progress: list[Estimate]
    """The favourite after so many matches, against the average candidate, as judged by now."""

    @property
    def best(self) -> dict[str, Scalar]:
        return {effect.name: effect.best for effect in self.effects}

    @property
    def ranked(self) -> list[Effect]:
        return sorted(self.effects, key=lambda each: (not each.mattered, each.worst.elo))

    @classmethod
    def stored_in(cls, settings: Mapping[str, Any]) -> Self | None:
        if SETTING not in settings:
            return None
        matches, faulted, effects, progress = settings[SETTING]
        read = [Effect._make([*rest, list(map(Estimate._make, curve))]) for *rest, curve in effects]
        return cls(matches, faulted, read, list(map(Estimate._make, progress)))
