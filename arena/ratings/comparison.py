"""Is the new bot better? A betting test that may be looked at after every block."""

import math
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from arena.errors import InputError
from arena.ratings.results import Flags, Floats
from arena.ratings.scale import ELO_PER_LOGIT

DEFAULT_MARGIN_ELO = 30.0
_WIDEST_MARGIN_ELO = 1000

_STAKES = np.array([0.03, 0.1, 0.2, 0.35, 0.6, 0.9])
_PURSES = np.array([0.04, 0.1, 0.22, 0.22, 0.22, 0.2])
"""What each bettor starts with. The small stakes pay only for gaps far under the usual margin."""
_PROOF = 20.0
"""A bettor with no edge ever multiplies their wealth by this with a chance of at most 5%."""
_HALVINGS = 20
_LONGER = np.geomspace(1.05, 1000, 100)


class Verdict(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    WITHIN_MARGIN = "within-margin"
    UNDECIDED = "undecided"


class Evidence(NamedTuple):
    """What a match or a block shows. In the long run, lead / weight is tanh(gap / 2) in logits."""

    lead: float
    """How often NEW finished ahead of OLD, less how often behind: from -1 to 1."""
    weight: float
    """How often the two were ranked at all, ties included: from 0 to 1."""


class Difference(NamedTuple):
    """NEW less OLD, in Elo. A bound is None while the blocks give none."""

    elo: float
    low: float | None
    high: float | None

    def in_words(self) -> str:
        elo, low, high = (None if value is None else f"{round(value):+}" for value in self)
        if low and high:
            return f"{elo} Elo ({low} to {high})"
        if low or high:
            return f"{elo} Elo ({f'at least {low}' if low else f'at most {high}'})"
        return "too early to tell"


def match_evidence(new: Sequence[int], old: Sequence[int], *, winner_only: bool) -> Evidence:
    """Set each of NEW's places at a table against each of OLD's, as a ladder would."""
    pairs = [(a, b) for a in new for b in old if not (winner_only and a == b > 1)]
    usual = max(len(new), len(old)) if winner_only else len(pairs)
    scale = max(usual, len(pairs))
    return Evidence(sum((a < b) - (a > b) for a, b in pairs) / scale, len(pairs) / scale)


def in_elo(edge: float) -> float:
    """`edge` is a lead for each unit of weight."""
    return 2 * ELO_PER_LOGIT * math.atanh(edge)


def check_margin(margin_elo: float | None) -> float:
    if margin_elo is None:
        return DEFAULT_MARGIN_ELO
    if not 0 < margin_elo <= _WIDEST_MARGIN_ELO:
        raise InputError(
            f"The margin must be above 0 and at most {_WIDEST_MARGIN_ELO:,} Elo, "
            f"not {margin_elo:g}. The default is {DEFAULT_MARGIN_ELO:g}."
        )
    return margin_elo


class Comparison:
    """Takes blocks in schedule order, never as they finish."""

    def __init__(self, margin_elo: float = DEFAULT_MARGIN_ELO) -> None:
        self.verdict = Verdict.UNDECIDED
        self._margin = math.tanh(margin_elo / ELO_PER_LOGIT / 2)
        self._leads: list[float] = []
        self._weights: list[float] = []
        # A row for each claim: gap > 0, gap < 0, gap > -margin and gap < margin.
        self._log_wealth = np.zeros((4, len(_STAKES)))
        self._shown = np.zeros(4, dtype=bool)

    @property
    def decided(self) -> bool:
        return self.verdict is not Verdict.UNDECIDED

    @property
    def blocks(self) -> int:
        return len(self._leads)

    def add_block(self, evidence: Evidence) -> None:
        """After a verdict, more blocks narrow the interval, and can settle which bot is ahead."""
        lead, slack = evidence.lead, self._margin * evidence.weight
        self._leads.append(lead)
        self._weights.append(evidence.weight)
        self._log_wealth += _growth(np.array([lead, -lead, slack + lead, slack - lead]))
        self._shown |= _is_proof(self._log_wealth)
        better, worse, not_much_worse, not_much_better = self._shown
        if better and worse:  # One of the two is that chance in twenty, so go by all the blocks.
            better = sum(self._leads) > 0
        if better:
            self.verdict = Verdict.BETTER
        elif worse:
            self.verdict = Verdict.WORSE
        elif not_much_worse and not_much_better:
            self.verdict = Verdict.WITHIN_MARGIN

    def blocks_needed(self) -> float:
        """A rough forecast of `blocks` at the verdict, if the bettors go on as they have."""
        shown = self._shown | _is_proof(_LONGER[:, None, None] * self._log_wealth)
        decided = shown[:, 0] | shown[:, 1] | shown[:, 2] & shown[:, 3]
        return self.blocks * float(_LONGER[decided][0]) if decided.any() else math.inf

    def difference(self) -> Difference:
        """Estimate the gap. The interval holds every gap that the same bet has not refuted.

        So it agrees with the verdict, and is as valid after an early stop. It reads every block
        about 40 times: call it for each refresh of a display, not for each block.
        """
        leads, weights = np.array(self._leads), np.array(self._weights)
        if not (weight := float(weights.sum())):
            return Difference(0.0, None, None)
        low, high = sorted((self._lower_bound(leads, weights), -self._lower_bound(-leads, weights)))
        most = weight / (weight + 1)  # A clean sweep would be infinite in Elo.
        edge = min(max(min(max(float(leads.sum()) / weight, -most), most), low), high)
        return Difference(
            in_elo(edge), in_elo(low) if low > -1 else None, in_elo(high) if high < 1 else None
        )

    def _lower_bound(self, leads: Floats, weights: Floats) -> float:
        """The greatest edge that NEW has ever been shown to exceed, by bisection."""

        def exceeds(edge: float) -> bool:
            # Scaled so that no bet can lose more than its stake.
            growth = _growth((leads - edge * weights) / max(1, 1 + edge))
            return bool(_is_proof(growth.cumsum(axis=0)).any())

        # Starting from the values that the verdict tests keeps rounding from contradicting it.
        brackets = ((0.0, 1.0), (-self._margin, 0.0), (-1.0, -self._margin))
        low, high = next((pair for pair in brackets if exceeds(pair[0])), (-1.0, -1.0))
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if exceeds(middle) else (low, middle)
        return (low + high) / 2


def _growth(series: Floats) -> Floats:
    """The log of what each stake makes of each value."""
    return np.asarray(np.log1p(series[:, None] * _STAKES))


def _is_proof(log_wealth: Floats) -> Flags:
    # Past the cap one stake is proof enough by itself, and exp could overflow.
    return np.asarray(np.exp(np.minimum(log_wealth, 10)) @ _PURSES >= _PROOF)
