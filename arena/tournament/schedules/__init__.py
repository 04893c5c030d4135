"""Who plays whom, round by round. A schedule only yields pairings; it plays and stores nothing.

schedule = make_schedule("swiss", entrants, players, matches, seed)
history = []
while (round := schedule.next_round(history)) is not None:
    scores = Scores()
    for block in schedule.blocks(round):
        for seating in block.seatings:
            scores.add(seating, play(seating).places)
    history.append((round, scores))
"""

from collections.abc import Sequence

from arena.errors import InputError, did_you_mean
from arena.text import listed
from arena.tournament.schedules.knockout import Knockout
from arena.tournament.schedules.round_robin import Gauntlet, RoundRobin
from arena.tournament.schedules.rounds import Schedule
from arena.tournament.schedules.swiss import Swiss

SCHEDULES: dict[str, type[Schedule]] = {
    kind.name: kind for kind in (RoundRobin, Gauntlet, Swiss, Knockout)
}


def make_schedule(
    name: str, entrants: Sequence[int], players: int, matches: int, seed: bytes
) -> Schedule:
    """Plan about `matches` matches at tables of `players` seats. The top seed comes first."""
    if name not in SCHEDULES:
        raise InputError(
            f"There is no schedule {name!r}.{did_you_mean(name, SCHEDULES)} "
            f"Choose {listed(SCHEDULES, 'or')}."
        )
    return SCHEDULES[name](entrants, players, matches, seed)
