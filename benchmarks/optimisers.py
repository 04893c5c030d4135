"""The optimiser of `arena tune` against others, on simulated bots whose true strength is known.

Run `python -m benchmarks.optimisers` with optuna and cmaes installed. Each optimiser gets the same
number of duels, of two matches each, and is scored by the Elo that its pick leaves unclaimed.
"""

import argparse
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from arena.ratings.results import Floats
from arena.ratings.scale import ELO_PER_LOGIT
from arena.tuning.optimiser import Dimension, Optimiser, round_size

VALUES = 41


class Bot(NamedTuple):
    """Its parameters run from 0 to 1."""

    parameters: int
    loss: Callable[[Floats], Floats]
    """In Elo, from each row's offsets from the best settings."""
    listed: bool = False
    """Whether the first is a list, of which the rivals see the four quarters of a range."""


def _foothill(offsets: Floats) -> Floats:
    return np.asarray(40 + 900 * (np.abs(offsets[:, 0]) - 0.5) ** 2)


def _style(offsets: Floats) -> Floats:
    return np.asarray(np.take([0.0, 70, 25, 50], np.round(4 * offsets[:, 0]).astype(int) % 4))


BOTS = {
    "one hill, three decoys": Bot(4, lambda d: 500 * d[:, 0] ** 2),
    "two peaks, four decoys": Bot(6, lambda d: 150 * np.abs(d[:, :2]).sum(axis=1)),
    "a narrow well, two decoys": Bot(3, lambda d: 80 * (1 - np.exp(-((d[:, 0] / 0.1) ** 2)))),
    "a slanting ridge": Bot(
        2, lambda d: 400 * (d[:, 0] - d[:, 1]) ** 2 + 60 * (d[:, 0] + d[:, 1]) ** 2
    ),
    "a cliff, one decoy": Bot(2, lambda d: np.where(d[:, 0] > 0.1, 800, 150 * np.abs(d[:, 0]))),
    "a false summit, one decoy": Bot(2, lambda d: np.minimum(900 * d[:, 0] ** 2, _foothill(d))),
    "four styles, one hill": Bot(2, lambda d: _style(d) + 500 * d[:, 1] ** 2, listed=True),
    "ten small hills": Bot(10, lambda d: 100 * (d**2).sum(axis=1)),
}


class Duels:
    """One bot's matches, at a table of two where sharing a deal is of no help."""

    def __init__(self, bot: Bot, rng: Generator) -> None:
        self.size, self._bot, self._rng = bot.parameters, bot, rng
        self._best = rng.uniform(0.05, 0.95, self.size)
        self.values = np.full(self.size, VALUES)
        if bot.listed:
            self.values[0], self._best[0] = 4, (rng.integers(4) + 0.5) / 4

    def loss(self, settings: Floats) -> Floats:
        return self._bot.loss(np.clip(np.atleast_2d(settings), 0.001, 0.999) - self._best)

    def leads(self, first: Floats, second: Floats | None = None) -> Floats:
        """With no second, against the middle of every range."""
        other = self.loss(np.full(self.size, 0.5) if second is None else second)
        chance = 1 / (1 + np.exp((self.loss(first) - other) / ELO_PER_LOGIT))
        return np.asarray(self._rng.binomial(2, chance) - 1.0)

    def mean_leads(self, settings: Floats, each: int) -> Floats:
        rows = np.repeat(np.atleast_2d(settings), each, axis=0)
        return np.asarray(self.leads(rows).reshape(-1, each).mean(axis=1))


def arena(duels: Duels, budget: int, rng: Generator) -> Floats:
    optimiser = Optimiser([Dimension(count, count == VALUES) for count in duels.values])
    played, last = 0, duels.values - 1
    while count := min(round_size(played), budget - played):
        first, second = np.split(optimiser.propose(2 * count, rng), 2)
        optimiser.learn(first, second, duels.leads(first / last, second / last))
        played += count
    return np.asarray(optimiser.best() / last)


def random_search(candidates: int, duels: Duels, budget: int, rng: Generator) -> Floats:
    settings = rng.random((candidates, duels.size))
    return np.asarray(settings[duels.mean_leads(settings, budget // candidates).argmax()])


def spsa(rate: float, duels: Duels, budget: int, rng: Generator) -> Floats:
    """With Spall's exponents, ten duels at a time."""
    at, steps = np.full(duels.size, 0.5), budget // 10
    for step in range(1, steps + 1):
        reach = 0.15 * (steps / step) ** 0.101
        signs = rng.choice([-1, 1], (10, duels.size))
        leads = duels.leads(at + reach * signs, at - reach * signs)
        pace = rate / budget**0.5 * (1.1 * steps / (0.1 * steps + step)) ** 0.602
        at = np.clip(at + pace * leads @ signs, 0, 1)
    return at


def cma_es(each: int, duels: Duels, budget: int, rng: Generator) -> Floats:
    from cmaes import CMA

    search = CMA(np.full(duels.size, 0.5), 0.25, seed=rng.integers(1 << 31), population_size=16)
    for _ in range(budget // (16 * each)):
        settings = np.array([search.ask() for _ in range(16)])
        search.tell(list(zip(settings, -duels.mean_leads(settings, each), strict=True)))
    return np.asarray(search.mean)


def tpe(trials: int, duels: Duels, budget: int, rng: Generator) -> Floats:
    import optuna

    def score(trial: optuna.Trial) -> float:
        settings = np.array([trial.suggest_float(str(i), 0, 1) for i in range(duels.size)])
        return float(duels.mean_leads(settings, budget // trials)[0])

    optuna.logging.disable_default_handler()
    sampler = optuna.samplers.TPESampler(seed=int(rng.integers(1 << 31)))
    study = optuna.create_study(direction="maximize", sampler=sampler)
    study.optimize(score, trials)
    return np.array(list(study.best_params.values()))


Search = Callable[[Duels, int, Generator], Floats]
SEARCHES: dict[str, list[Search]] = {
    "Arena": [arena],
    "SPSA": [partial(spsa, rate) for rate in (0.03, 0.1, 0.3)],
    "CMA-ES": [partial(cma_es, each) for each in (3, 12)],
    "Optuna TPE": [partial(tpe, trials) for trials in (30,)],
    "random search": [partial(random_search, count) for count in (8, 25, 60)],
}
"""Each rival is given whichever of these settings turns out best over all the bots."""


def losses(search: Search, bot: Bot, budget: int, runs: int) -> Floats:
    found = []
    for run in range(runs):
        duels = Duels(bot, rng := np.random.default_rng(run))
        found.append(duels.loss(search(duels, budget, rng))[0])
    return np.array(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=6000)
    parser.add_argument("--runs", type=int, default=20)
    given = parser.parse_args()
    print("Elo short of the best: the mean, and the 10th to the 90th percentile")
    for name, searches in SEARCHES.items():
        tried = (
            np.array([losses(each, bot, given.matches // 2, given.runs) for bot in BOTS.values()])
            for each in searches
        )
        best = min(tried, key=np.mean)
        print(f"{name}: {best.mean():.1f}")
        for title, found in zip(BOTS, best, strict=True):
            low, high = np.percentile(found, [10, 90])
            print(f"  {title:28} {found.mean():5.1f} ({low:.1f} to {high:.1f})", flush=True)


if __name__ == "__main__":
    main()
