"""Finding the best settings from duels that are mostly luck.

A candidate's strength is a smooth curve for each parameter, plus a term for each pair of them. A
duel measures the difference of two strengths. Bayesian regression pools every duel, and each new
candidate is the best one in a random draw from what the duels leave possible (Thompson sampling).
"""

from collections.abc import Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from arena.ratings.results import Flags, Floats

Candidates = NDArray[np.int64]
"""A row for each candidate, with the number of its value for each parameter."""

_SMOOTHNESS = 0.6
"""Values this share of a range apart have effects that are about half alike."""
_MOST_CURVES = 10
_USUAL_EFFECT = 0.08
"""The prior deviation of a parameter's effect, as a lead: about 30 Elo."""
_PRIOR_WEIGHT = 0.3
_REFITS = 6
_SWEEPS = 3
_BOLDNESS = 2.0
"""Draws are wider than the posterior, since what counts is the last pick and not each duel."""


class Dimension(NamedTuple):
    values: int
    ordered: bool


class Gap(NamedTuple):
    """Differences in strength, as leads."""

    mean: Floats
    deviation: Floats


class Optimiser:
    def __init__(self, dimensions: Sequence[Dimension]) -> None:
        self._curves = [_curves(each) for each in dimensions]
        self._pairs = list(combinations(range(len(dimensions)), 2))
        sizes = [each.shape[1] for each in self._curves] + [len(self._pairs)]
        self._groups = [slice(*ends) for ends in pairwise(accumulate(sizes, initial=0))]
        self._sizes = np.array(sizes)
        size = sum(sizes)
        self._xx, self._xy, self._yy, self._duels = np.zeros((size, size)), np.zeros(size), 0.0, 0
        self._fit()

    def learn(self, first: Candidates, second: Candidates, leads: Floats) -> None:
        """`leads` are the first candidates' over the second, from -1 to 1."""
        x = self._features(first) - self._features(second)
        self._xx += x.T @ x
        self._xy += x.T @ leads
        self._yy += float(leads @ leads)
        self._duels += len(leads)
        self._fit()

    def propose(self, count: int, rng: Generator, allowed: Sequence[Flags] = ()) -> Candidates:
        starts = np.column_stack([rng.integers(len(each), size=count) for each in self._curves])
        if not self._duels:
            return starts
        noise = rng.standard_normal((count, len(self._mean))) @ self._root.T
        return self._climb(self._mean + _BOLDNESS * noise, starts, allowed)

    def best(self, allowed: Sequence[Flags] = ()) -> Candidates:
        """One row: the likeliest winner, among the `allowed` values of each parameter."""
        shares = np.linspace(0, 1, 5)
        starts = np.column_stack([shares * (len(each) - 1) for each in self._curves]).astype(int)
        found = self._climb(np.tile(self._mean, (len(starts), 1)), starts, allowed)
        return found[[np.argmax(self._features(found) @ self._mean)]]

    def gap(self, candidates: Candidates, other: Candidates | None = None) -> Gap:
        """How far each is ahead of one other, or else of the average over all the ranges."""
        x = self._features(candidates) - (0 if other is None else self._features(other))
        return Gap(x @ self._mean, np.linalg.norm(x @ self._root, axis=1))

    def _features(self, candidates: Candidates) -> Floats:
        own = [curves[column] for curves, column in zip(self._curves, candidates.T, strict=True)]
        return np.column_stack([*own, *(own[a][:, 0] * own[b][:, 0] for a, b in self._pairs)])

    def _fit(self) -> None:
        """Learn the noise, and how much each parameter matters, by MacKay's updates."""
        usual = np.full(len(self._sizes), _USUAL_EFFECT**2)
        usual[-1] /= len(self._curves)
        variances, noise = usual, (self._yy + 0.5) / (self._duels + 1)
        for _ in range(_REFITS):
            prior = np.repeat(variances, self._sizes)
            covariance = np.linalg.inv(self._xx / noise + np.diag(1 / prior))
            mean = covariance @ self._xy / noise
            known = 1 - np.diag(covariance) / prior
            squares, counts = (
                np.array([values[group].sum() for group in self._groups])
                for values in (mean**2, known)
            )
            variances = (squares + _PRIOR_WEIGHT * usual) / (counts + _PRIOR_WEIGHT)
            left = self._yy - 2 * mean @ self._xy + mean @ self._xx @ mean
            noise = (left + 0.5) / (max(self._duels - known.sum(), 0) + 1)
        self._mean, self._root = mean, np.linalg.cholesky(covariance)

    def _climb(self, weights: Floats, starts: Candidates, allowed: Sequence[Flags]) -> Candidates:
        """Under each row of weights, move one parameter at a time to its best value."""
        found, count = starts.copy(), len(self._curves)
        pulls = np.zeros((len(found), count, count))
        for (a, b), weight in zip(self._pairs, weights[:, self._groups[-1]].T, strict=True):
            pulls[:, a, b] = pulls[:, b, a] = weight
        slopes = np.column_stack([each[found[:, i], 0] for i, each in enumerate(self._curves)])
        for _ in range(_SWEEPS):
            for i, curves in enumerate(self._curves):
                strengths = weights[:, self._groups[i]] @ curves.T
                strengths += np.outer((pulls[:, i] * slopes).sum(axis=1), curves[:, 0])
                if allowed and allowed[i].any():
                    strengths[:, ~allowed[i]] = -np.inf
                found[:, i] = strengths.argmax(axis=1)
                slopes[:, i] = curves[found[:, i], 0]
        return found


def _curves(dimension: Dimension) -> Floats:
    """The shapes that an effect is made of, in columns, the likeliest first. Each averages 0."""
    count = dimension.values
    alike = np.eye(count)
    if dimension.ordered:
        places = np.linspace(0, 1, count)
        distances = np.sqrt(3) * np.abs(places[:, None] - places) / _SMOOTHNESS
        alike = (1 + distances) * np.exp(-distances)  # Matérn's kernel, of order 3/2.
    centring = np.eye(count) - 1 / count
    sizes, shapes = np.linalg.eigh(centring @ alike @ centring)
    kept = min(count - 1, _MOST_CURVES) if dimension.ordered else count - 1
    curves = shapes[:, ::-1][:, :kept] * np.sqrt(sizes[::-1][:kept])
    return np.asarray(curves / np.sqrt((curves**2).sum() / count))


def round_size(duels: int) -> int:
    """How many duels to play before learning again, when this many have been played."""
    return min(max(duels // 4, 32), 512)
