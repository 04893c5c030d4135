"""The Elo scale, a rating on it, and the quantile of a 95% interval."""

import math
from dataclasses import dataclass
from statistics import NormalDist

ELO_PER_LOGIT = 400 / math.log(10)
CENTRE_ELO = 1500.0
DEFAULT_PRIOR_ELO = 400.0

MODEL_BLOCKS = 3
"""Few blocks say little about their own spread, so the model counts as this many more."""

Z_95 = NormalDist().inv_cdf(0.975)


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
        Z_95,
        (Z_95**3 + Z_95) / 4,
        (5 * Z_95**5 + 16 * Z_95**3 + 3 * Z_95) / 96,
        (3 * Z_95**7 + 19 * Z_95**5 + 17 * Z_95**3 - 15 * Z_95) / 384,
        (79 * Z_95**9 + 776 * Z_95**7 + 1482 * Z_95**5 - 1920 * Z_95**3 - 945 * Z_95) / 92160,
        (
            27 * Z_95**11
            + 339 * Z_95**9
            + 930 * Z_95**7
            - 1782 * Z_95**5
            - 765 * Z_95**3
            + 17955 * Z_95
        )
        / 368640,
    )
    return sum(term / float(degrees) ** power for power, term in enumerate(terms))
