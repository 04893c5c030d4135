"""Line-ups in an order that keeps appearances, meetings and neighbours balanced throughout.

A line-up is a circular order of roles 0, 1, 2 …; its rotations balance the seats.
"""

import functools
import itertools
import math

from arena.games.rng import StableRandom

Lineup = tuple[int, ...]

FEW_LINEUPS = 1000
"""Up to this many, a lap holds every line-up once."""
_SAMPLE_SIZE = 240


def rotations(lineup: Lineup) -> tuple[Lineup, ...]:
    """Return each different seating that turning the table gives."""
    return tuple(dict.fromkeys(lineup[turn:] + lineup[:turn] for turn in range(len(lineup))))


@functools.lru_cache(maxsize=64)
def lap_of_lineups(roles: int, seats: int, first_always_plays: bool) -> tuple[Lineup, ...]:
    """Return line-ups that seat all roles equally often, and nearly so in every prefix.

    With two roles or more, each line-up has as many different rotations as seats.
    """
    if roles == 1:
        return ((0,) * seats,)
    host = (0,) if first_always_plays and roles > seats else ()
    guests, free_seats = range(len(host), roles), seats - len(host)
    if 0 < math.comb(len(guests), free_seats) * math.factorial(seats - 1) <= FEW_LINEUPS:
        tables = (host + chosen for chosen in itertools.combinations(guests, free_seats))
        every = [
            (first, *rest) for first, *others in tables for rest in itertools.permutations(others)
        ]
        return _balanced_order(every, roles)
    sampler = _Sampler(roles, seats, host)
    return tuple(sampler.draw() for _ in range(len(guests) * -(-_SAMPLE_SIZE // len(guests))))


def _neighbours(lineup: Lineup) -> list[tuple[int, int]]:
    return list(itertools.pairwise(lineup + lineup[:1]))


def _balanced_order(lineups: list[Lineup], roles: int) -> tuple[Lineup, ...]:
    """Always take next the line-up that has least in common with those taken so far."""
    import numpy as np  # Every command that reads a request imports this module.

    plays = np.zeros((len(lineups), roles))
    follows = np.zeros((len(lineups), roles * roles))
    for row, lineup in enumerate(lineups):
        plays[row, list(lineup)] = 1
        follows[row, [left * roles + right for left, right in _neighbours(lineup)]] = 1
    # These are all whole numbers, so every machine gets the same order.
    common = plays @ plays.T
    overlap = 1000 * common + common * (common - 1) + 2 * (follows @ follows.T)
    cost = np.zeros(len(lineups))
    order = []
    for _ in lineups:
        row = int(cost.argmin())
        order.append(lineups[row])
        cost += overlap[row]
        cost[row] = math.inf
    return tuple(order)


class _Sampler:
    """Builds line-ups from whoever has played, met and sat side by side the least."""

    def __init__(self, roles: int, seats: int, host: Lineup) -> None:
        self._seats = seats
        self._host = host
        self._guests = range(len(host), roles)
        self._plays = [0] * roles
        self._met = [[0] * roles for _ in range(roles)]
        self._followed = [[0] * roles for _ in range(roles)]
        self._rng = StableRandom()

    def draw(self) -> Lineup:
        lineup = self._arrange(self._choose())
        while len(rotations(lineup)) < self._seats:  # A B A B would make a short block.
            lineup = tuple(self._rng.sample(lineup, self._seats))
        for left, right in _neighbours(lineup):
            self._followed[left][right] += 1
        return lineup

    def _choose(self) -> list[int]:
        each, spare = divmod(self._seats - len(self._host), len(self._guests))
        waiting = self._rng.sample(self._guests, len(self._guests))
        familiar = [0] * len(self._plays)
        chosen: list[int] = []
        for _ in range(spare):
            role = min(waiting, key=lambda role: (self._plays[role], familiar[role]))
            waiting.remove(role)
            chosen.append(role)
            self._plays[role] += 1
            for other in waiting:
                familiar[other] += self._met[role][other]
        for one, other in itertools.permutations(chosen, 2):
            self._met[one][other] += 1
        return [*self._host, *chosen, *list(self._guests) * each]

    def _arrange(self, roles: list[int]) -> Lineup:
        """Seat each role in turn between the two neighbours where it adds the least repetition."""
        followed = self._followed
        first, *others = self._rng.sample(roles, len(roles))
        lineup: Lineup = (first,)
        for role in others:
            costs = [
                followed[left][role] + followed[role][right] - followed[left][right]
                for left, right in _neighbours(lineup)
            ]
            gap = costs.index(min(costs)) + 1
            lineup = (*lineup[:gap], role, *lineup[gap:])
        return lineup
