"""How wide a ladder's 95% intervals are, when there may be few blocks to tell.

Three things would make a plain sandwich estimate too narrow. The fit leans towards each block, so
residuals are too small: they are corrected for leverage, as in Bell and McCaffrey's CR2. Blocks
differ in weight, so they count by Satterthwaite's rule. And a few blocks say little about their own
spread, so it is moderated by the field's, as in Smyth's moderated t.
"""

import math
from typing import NamedTuple

import numpy as np

from arena.ratings.counts import BlockSums
from arena.ratings.results import Flags, Floats
from arena.ratings.scale import MODEL_BLOCKS, t_quantile

_FIELD_BLOCKS = 10
"""The most that the field counts for beside a player's own blocks, since players do differ."""


class Variance(NamedTuple):
    """That of one gap between strengths, in parts."""

    observed: float
    """What luck adds, from the spread between blocks."""
    modelled: float
    """What luck would add if the model were exact and the matches independent."""
    prior: float
    """What the results leave to the prior."""


class Intervals:
    """What each player's blocks, and those of the others in its class, say about luck."""

    def __init__(self, sums: BlockSums, together: Flags, precision: float) -> None:
        def total(values: Floats) -> Floats:
            return np.asarray(np.bincount(sums.players, values), np.float64)

        information, squares = total(sums.information), sums.residuals**2
        leverage = _ratio(sums.information, (information + precision)[sums.players])
        corrected = total(_ratio(squares, 1 - leverage))
        self._correction = _ratio(corrected, total(squares), otherwise=1)
        blocks = _ratio(information**2, total(sums.information**2), otherwise=1)
        self.degrees: Floats = blocks - 1
        """Of freedom: the number of equal blocks that the player's are worth, less one."""

        others = together & ~np.eye(len(together), dtype=bool)
        # Every pair of seats is seen from both sides, and the player's own count already.
        field_degrees = np.maximum((others @ self.degrees - self.degrees) / 2, 0)
        say = self.degrees / blocks  # A lone block shows no spread, however long it is.
        seen = _ratio(others @ (say * corrected), others @ (say * information))
        self._dispersion = (field_degrees * seen + MODEL_BLOCKS) / (field_degrees + MODEL_BLOCKS)
        # Near twins cancel each other's luck, which a newcomer need not do: calm counts for less.
        most = np.clip(_FIELD_BLOCKS * self._dispersion, MODEL_BLOCKS, _FIELD_BLOCKS)
        self._weight = np.minimum(field_degrees + MODEL_BLOCKS, most)

    def half_width(self, variance: Variance, one: int, other: int) -> float:
        """For the gap between two players, of whom the less known sets the degrees of freedom."""
        player = other if self.degrees[other] < self.degrees[one] else one
        degrees, weight = float(self.degrees[player]), float(self._weight[player])
        own = self._correction[player] * variance.observed
        field = self._dispersion[player] * variance.modelled
        luck = (degrees * own + weight * field) / (degrees + weight)
        return t_quantile(degrees + weight) * math.sqrt(max(luck + variance.prior, 0.0))


def _ratio(above: Floats, below: Floats, otherwise: float = 0) -> Floats:
    quotient: Floats = np.divide(
        above, below, np.full(len(above), float(otherwise)), where=below > 0
    )
    return quotient
