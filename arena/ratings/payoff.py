"""What a match is worth to a seat, from 0 to 1, and the mean of that over many blocks."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arena.ratings.scale import MODEL_BLOCKS, t_quantile


def payoff(places: Sequence[int], seat: int, *, winner_only: bool, faulted: bool = False) -> float:
    """1 for a sole win if the game is winner-only, else the share of other seats beaten.

    A tie counts half. A fault earns nothing, even where another seat faulted too.
    """
    if faulted:
        return 0.0
    own = places[seat]
    halves = sum((own < other) + (own <= other) for other in places) - 1
    share = halves / (2 * (len(places) - 1))
    return float(share == 1) if winner_only else share


class MeanPayoff(NamedTuple):
    mean: float
    low: float
    high: float


def mean_payoff(blocks: Iterable[Sequence[float]]) -> MeanPayoff:
    """The mean of the payoffs, given block by block, with a 95% interval. It needs one or more.

    The interval is Wilson's, for as many independent matches as the blocks turn out to be worth.
    """
    totals = [(math.fsum(block), len(block)) for block in blocks if block]
    matches = sum(size for _, size in totals)
    mean = math.fsum(total for total, _ in totals) / matches
    spread = mean * (1 - mean)
    observed = math.fsum((total - mean * size) ** 2 for total, size in totals) / matches**2
    degrees = len(totals) - 1 + MODEL_BLOCKS
    if spread:
        variance = (len(totals) * observed + MODEL_BLOCKS * spread / matches) / degrees
        pull = t_quantile(degrees) ** 2 * variance / spread
    else:  # Nothing varied, so for all we know a block is one match played over and over.
        pull = t_quantile(degrees) ** 2 / len(totals)
    middle = (mean + pull / 2) / (1 + pull)
    width = math.sqrt(pull * spread + pull**2 / 4) / (1 + pull)
    return MeanPayoff(
        mean, max(0.0, min(mean, middle - width)), min(1.0, max(mean, middle + width))
    )
