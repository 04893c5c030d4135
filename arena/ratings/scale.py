"""The Elo scale, a rating on it, and the width of a 95% interval."""

import math
from dataclasses import dataclass
from statistics import NormalDist

ELO_PER_LOGIT = 400 / math.log(10)
CENTRE_ELO = 1500.0
DEFAULT_PRIOR_ELO = 400.0

_Z = NormalDist().inv_cdf(0.975)
_T_FOR_FEW = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646)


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


def t_quantile(degrees: int) -> float:
    """The 97.5% point of Student's t, to four decimals: a table, then Fisher's expansion."""
    if degrees <= len(_T_FOR_FEW):
        return _T_FOR_FEW[degrees - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return sum(term / float(degrees) ** power for power, term in enumerate(terms))


def half_width(observed_variance: float, model_variance: float, blocks: int) -> float:
    """Few blocks say little about their own spread, so the model counts as three more."""
    variance = (blocks * observed_variance + 3 * model_variance) / (blocks + 2)
    return t_quantile(blocks + 2) * math.sqrt(max(variance, 0.0))
