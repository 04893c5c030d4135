"""The Elo scale, a rating on it, and the quantile of a 95% interval."""

import math
from dataclasses import dataclass
from statistics import NormalDist

ELO_PER_LOGIT = 400 / math.log(10)
CENTRE_ELO = 1500.0
DEFAULT_PRIOR_ELO = 400.0

MODEL_BLOCKS = 3
"""Few blocks say little about their own spread, so the model counts as this many more."""

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Rating:
    player: int
    group: int
    """0 is the largest. No match connects two groups, so their Elo cannot be compared."""
    elo: float
    low: float | None
    """None where the results give no bound, as for a winless player; `high` likewise."""
    high: float | None
    matches: int
    blocks: int
    provisional: bool
    win_rate: float
    """First places for each seat taken; one that k seats share counts 1/k."""
    unbeaten: bool
    """It finished ahead in every rated pair, without even a tie."""
    winless: bool


def t_quantile(degrees: float) -> float:
    """The 97.5% point of Student's t by Fisher's expansion: within 0.001 from 3 degrees up."""
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
        (27 * _Z**11 + 339 * _Z**9 + 930 * _Z**7 - 1782 * _Z**5 - 765 * _Z**3 + 17955 * _Z)
        / 368640,
    )
    return sum(term / float(degrees) ** power for power, term in enumerate(terms))
