"""Is the new bot better? A betting test that may be looked at after every block."""

import math
from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean
from typing import NamedTuple

import numpy as np

from arena.errors import InputError
from arena.ratings.payoff import extra_payoff, fair_payoff
from arena.ratings.results import Flags, Floats
from arena.ratings.scale import ELO_PER_LOGIT

DEFAULT_MARGIN_ELO = 30.0
_WIDEST_MARGIN_ELO = 1000

_STAKES = np.array([0.02, 0.05, 0.1, 0.2, 0.4, 0.8])
_PROOF = 20.0
"""A bettor with no edge ever multiplies their wealth by this with a chance of at most 5%."""
_HALVINGS = 20


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    WITHIN_MARGIN = "within-margin"
    UNDECIDED = "undecided"


class Difference(NamedTuple):
    """NEW less OLD, in Elo. A bound is None while the blocks give none."""

    elo: float
    low: float | None
    high: float | None


def seats_tried(players: int) -> int:
    """How many seats of each deal both bots play.

    At a table of two, playing both cancels a third of the variance. At a larger one, playing all
    cancels next to nothing, and each seat needs bot processes of its own.
    """
    return 2 if players == 2 else 1


class Comparison:
    """Takes blocks in schedule order, never as they finish, until the verdict is sure."""

    def __init__(
        self, players: int, *, winner_only: bool, margin_elo: float = DEFAULT_MARGIN_ELO
    ) -> None:
        if not 0 < margin_elo <= _WIDEST_MARGIN_ELO:
            raise InputError(
                f"The margin must be above 0 and at most {_WIDEST_MARGIN_ELO:,} Elo, "
                f"not {margin_elo:g}. The default is {DEFAULT_MARGIN_ELO:g}."
            )
        self.verdict = Verdict.UNDECIDED
        self._fair = fair_payoff(players, winner_only)
        self._margin = extra_payoff(margin_elo, players, winner_only)
        self._gains: list[float] = []
        # A row for each claim: gain > 0, gain < 0, gain > -margin and gain < margin.
        self._log_wealth = np.zeros((4, len(_STAKES)))
        self._shown = np.zeros(4, dtype=bool)

    @property
    def decided(self) -> bool:
        return self.verdict is not Verdict.UNDECIDED

    @property
    def blocks(self) -> int:
        """How many blocks the verdict rests on."""
        return len(self._gains)

    def add_block(self, new: Sequence[float], old: Sequence[float]) -> None:
        """Take each bot's payoffs on one deal. Blocks that come after the verdict are ignored."""
        if self.decided:
            return
        gain = fmean(new) - fmean(old)
        self._gains.append(gain)
        self._log_wealth += _growth(
            np.array([gain, -gain, self._margin + gain, self._margin - gain])
        )
        self._shown |= _is_proof(self._log_wealth)
        better, worse, not_much_worse, not_much_better = self._shown
        if better:
            self.verdict = Verdict.BETTER
        elif worse:
            self.verdict = Verdict.WORSE
        elif not_much_worse and not_much_better:
            self.verdict = Verdict.WITHIN_MARGIN

    def difference(self) -> Difference:
        """Estimate the gap. The interval holds every gap that the same bet has not refuted.

        So it agrees with the verdict, and is as valid after an early stop. It reads every block
        about 40 times: call it for each refresh of a display, not for each block.
        """
        if not self._gains:
            return Difference(0.0, None, None)
        gains = np.array(self._gains)
        low, high = sorted((self._lower_bound(gains), -self._lower_bound(-gains)))
        most = len(gains) / (len(gains) + 1)  # A clean sweep would be infinite in Elo.
        mean = min(max(fmean(self._gains), low, -most), high, most)
        return Difference(
            self._in_elo(mean),
            self._in_elo(low) if low > -1 else None,
            self._in_elo(high) if high < 1 else None,
        )

    def _lower_bound(self, gains: Floats) -> float:
        """The greatest value that the mean gain has ever been shown to exceed, by bisection."""

        def exceeds(value: float) -> bool:
            # Scaled so that no bet can lose more than its stake.
            growth = _growth((gains - value) / max(1, 1 + value))
            return bool(_is_proof(growth.cumsum(axis=0)).any())

        # Starting from the values that the verdict tests keeps rounding from contradicting it.
        brackets = ((0.0, 1.0), (-self._margin, 0.0), (-1.0, -self._margin))
        low, high = next((pair for pair in brackets if exceeds(pair[0])), (-1.0, -1.0))
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if exceeds(middle) else (low, middle)
        return (low + high) / 2

    def _in_elo(self, gain: float) -> float:
        """Invert `extra_payoff`, which takes the weaker bot to be level with its opponents.

        Past the margin that bot is taken to sink by degrees, so that any gain under 1 fits.
        """
        weaker = self._fair * min(1, (1 - abs(gain)) / (1 - self._margin))
        stronger = weaker + abs(gain)
        odds_ratio = stronger * (1 - weaker) / ((1 - stronger) * weaker)
        return math.copysign(ELO_PER_LOGIT * math.log(odds_ratio), gain)


def _growth(series: Floats) -> Floats:
    """The log of what each stake makes of each value."""
    return np.asarray(np.log1p(series[:, None] * _STAKES))


def _is_proof(log_wealth: Floats) -> Flags:
    # Past the cap one stake is proof enough by itself, and exp could overflow.
    wealth = np.exp(np.minimum(log_wealth, 10)).mean(axis=1)
    return np.asarray(wealth >= _PROOF)
