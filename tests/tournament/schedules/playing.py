"""Playing a schedule out without any game."""

from arena.games.contract import places_by
from arena.tournament.schedules import make_schedule
from arena.tournament.schedules.scores import Scores


def lowest_wins(seating):
    return places_by([-entrant for entrant in seating])


def schedule_of(name, entrants, players, matches, seed=b"seed"):
    return make_schedule(name, range(entrants), players, matches, seed)


def play_out(schedule, judge=lowest_wins):
    """Return the history and every block."""
    history, blocks = [], []
    while (round := schedule.next_round(history)) is not None:
        scores = Scores()
        for block in schedule.blocks(round):
            blocks.append(block)
            for seating in block.seatings if schedule.needs_results else ():
                scores.add(seating, judge(seating))
        history.append((round, scores))
    return history, blocks


def spread(counts, keys):
    values = [counts[key] for key in keys]
    return max(values) - min(values)
