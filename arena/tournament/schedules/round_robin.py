"""The schedules that are fixed in advance: all against all, and one against the field."""

import itertools

from arena.tournament.schedules.rounds import History, Pod, Schedule, shares

POD_SIZE = 20
# Each new pod starts new bot processes, so rounds are few and long.
_FEWEST_ROUNDS = 2
_MOST_ROUNDS = 10
_BLOCKS_A_ROUND_FOR_EACH_BOT = 50


class RoundRobin(Schedule):
    """Everyone meets everyone. A large field plays in pods that are reshuffled every round."""

    name = "round-robin"
    fewest_entrants = 1

    @property
    def total_rounds(self) -> int:
        if self._pod_count == 1:
            return 1
        hosts = len(self._hosts)
        blocks_each = self.total_blocks * (self.players - hosts) // (len(self.entrants) - hosts)
        wanted = max(_FEWEST_ROUNDS, blocks_each // _BLOCKS_A_ROUND_FOR_EACH_BOT)
        return max(1, min(wanted, _MOST_ROUNDS, blocks_each))

    @property
    def _hosts(self) -> tuple[int, ...]:
        return self.entrants[:1] if self._first_always_plays else ()

    @property
    def _pod_count(self) -> int:
        return max(1, round(len(self.entrants) / max(POD_SIZE, 2 * self.players)))

    def _draw(self, history: History) -> list[Pod]:
        guests = list(self.entrants[len(self._hosts) :])
        self._rng("pods", len(history)).shuffle(guests)
        blocks = shares(self.total_blocks, self.total_rounds)[len(history)]
        edges = itertools.accumulate(shares(len(guests), self._pod_count), initial=0)
        pods = [
            Pod(
                (*self._hosts, *guests[start:stop]),
                blocks * stop // len(guests) - blocks * start // len(guests),
            )
            for start, stop in itertools.pairwise(edges)
        ]
        return [pod for pod in pods if pod.blocks]


class Gauntlet(RoundRobin):
    """The first entrant sits at every table, and the others share the other seats evenly."""

    name = "gauntlet"
    fewest_entrants = 2
    _first_always_plays = True
