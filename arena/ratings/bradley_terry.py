"""The Bradley-Terry likelihood: its maximum, and how sure that is. Strengths are in logits."""

from dataclasses import dataclass

import numpy as np

from arena.ratings.counts import sum_blocks
from arena.ratings.intervals import Intervals
from arena.ratings.results import Flags, Floats, Ints, Results
from arena.ratings.scale import DEFAULT_PRIOR_ELO, ELO_PER_LOGIT

_MOST_STEPS = 200
_LONGEST_STEP = 4.0
_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class Estimate:
    strengths: Floats
    covariances: tuple[Floats, Floats, Floats]
    """A matrix for each part of a `Variance`."""
    intervals: Intervals
    blocks: Ints
    """How many each player played."""


def reachable(links: Flags) -> Flags:
    """Mark who can be reached from whom along any chain of links, the empty one included."""
    reach = links | np.eye(len(links), dtype=bool)
    while not reach.all():
        steps = reach.astype(np.float32)
        further = steps @ steps > 0
        if np.array_equal(further, reach):
            break
        reach = further
    return reach


def estimate(
    results: Results, points: Floats, together: Flags, winner_only: bool, prior_elo: float
) -> Estimate:
    """Fit each class of players that `together` marks by itself, around zero.

    Without a prior, points must flow both ways within a class, or there is no maximum. Points
    between classes are then all one way; they only shift whole classes, under the default prior.
    """
    precision = _precision(prior_elo)
    inside = points * together
    players = len(points)
    averaging = together / together.sum(axis=1)
    strengths = _maximise(inside, np.zeros(players), np.arange(players), precision, averaging)

    hessian = _information(inside, strengths) + precision * np.eye(players)
    inverse = np.linalg.inv(hessian + averaging)
    inverse -= averaging / (1 + precision)
    sums = sum_blocks(results, _chances(strengths), together, winner_only)
    observed = inverse @ sums.scatter(players) @ inverse
    prior = precision * inverse @ inverse
    modelled = inverse - prior

    between = points - inside
    if between.any():
        classes = np.unique(together.argmax(axis=1), return_inverse=True)[1]
        strengths, doubt = _shift_classes(between, strengths, classes)
        prior += doubt
    intervals = Intervals(sums, together, precision)
    return Estimate(strengths, (observed, modelled, prior), intervals, np.bincount(sums.players))


def _shift_classes(points: Floats, strengths: Floats, classes: Ints) -> tuple[Floats, Floats]:
    """Return the shifted strengths, and the covariance that the shifts add."""
    precision = _precision(DEFAULT_PRIOR_ELO)
    identity = np.eye(classes.max() + 1)
    shifted = _maximise(points, strengths, classes, precision, np.zeros_like(identity))
    hessian = _pooled(_information(points, shifted), classes) + precision * identity
    return shifted, np.asarray(np.linalg.inv(hessian)[np.ix_(classes, classes)], np.float64)


def _maximise(
    points: Floats, base: Floats, classes: Ints, precision: float, ballast: Floats
) -> Floats:
    """Return the likeliest strengths of the form base + shifts[classes], by Newton's method.

    `ballast` stiffens the directions in which the likelihood is flat.
    """
    winner, loser = np.nonzero(points)
    taken = points[winner, loser]
    size = len(ballast)
    stiffness = ballast + precision * np.eye(size)

    def gaps(shifts: Floats) -> Floats:
        strengths = base + shifts[classes]
        return strengths[winner] - strengths[loser]

    def loss(shifts: Floats) -> float:
        return float(taken @ np.logaddexp(0, -gaps(shifts)) + precision / 2 * shifts @ shifts)

    shifts = np.zeros(size)
    for _ in range(_MOST_STEPS):
        upsets = taken * _logistic(-gaps(shifts))
        slope = np.bincount(classes[winner], upsets, size) - np.bincount(
            classes[loser], upsets, size
        )
        hessian = _pooled(_information(points, base + shifts[classes]), classes) + stiffness
        step = np.linalg.solve(hessian, slope - precision * shifts)
        longest = np.abs(step).max()
        if longest < _TOLERANCE:
            break
        if longest > 0.1:  # Any closer, a full step is safe and the loss too flat to compare.
            step *= min(1, _LONGEST_STEP / longest)
            before = loss(shifts)
            while loss(shifts + step) > before:
                step /= 2
        shifts += step
    return base + shifts[classes]


def _precision(prior_elo: float) -> float:
    return (ELO_PER_LOGIT / prior_elo) ** 2 if prior_elo else 0.0


def _logistic(gaps: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(np.minimum(-gaps, 700))))


def _chances(strengths: Floats) -> Floats:
    return _logistic(strengths[:, None] - strengths)


def _information(points: Floats, strengths: Floats) -> Floats:
    chances = _chances(strengths)
    weights = points * chances * (1 - chances)
    weights = weights + weights.T
    information: Floats = np.diag(weights.sum(axis=1)) - weights
    return information


def _pooled(matrix: Floats, classes: Ints) -> Floats:
    """Sum the rows, and the columns, of each class."""
    size = int(classes.max()) + 1
    pooled = np.zeros(size * size)
    np.add.at(pooled, (classes[:, None] * size + classes).ravel(), matrix.ravel())
    return pooled.reshape(size, size)
