import itertools
from collections import Counter

import pytest

from arena.ratings.fit import fit
from arena.ratings.results import Results
from tests.tournament.schedules.playing import lowest_wins, play_out, schedule_of, spread


def lineups(*settings):
    return [block.seatings[0] for block in play_out(schedule_of(*settings))[1]]


def test_a_small_field_plays_every_seating_exactly_once():
    _, blocks = play_out(schedule_of("round-robin", 5, 4, 120))
    seatings = [seating for block in blocks for seating in block.seatings]
    assert sorted(seatings) == list(itertools.permutations(range(5), 4))


@pytest.mark.parametrize(
    ("entrants", "players"), [(7, 2), (10, 3), (8, 4), (20, 4), (8, 6), (12, 10), (3, 4), (2, 5)]
)
def test_wherever_a_run_stops_bots_meetings_and_neighbours_are_nearly_balanced(entrants, players):
    plays, meetings, neighbours = Counter(), Counter(), Counter()
    pairs = list(itertools.permutations(range(entrants), 2))
    for lineup in lineups("round-robin", entrants, players, 240 * players):
        plays.update(lineup)
        meetings.update(itertools.permutations(set(lineup), 2))
        neighbours.update(itertools.pairwise(lineup + lineup[:1]))
        assert spread(plays, range(entrants)) <= 2
        assert spread(meetings, pairs) <= 5
        assert spread(neighbours, pairs) <= 5


def test_a_lone_bot_takes_every_seat_once_a_deal():
    _, blocks = play_out(schedule_of("round-robin", 1, 3, 5))
    assert [block.seatings for block in blocks] == [((0, 0, 0),)] * 5


@pytest.mark.parametrize("players", [2, 4])
def test_a_large_field_plays_evenly_in_a_few_rounds_of_pods_that_connect_it(players):
    history, blocks = play_out(schedule_of("round-robin", 203, players, 8000))
    assert len(history) == 2
    assert {len(pod.entrants) for round, _ in history for pod in round.pods} == {20, 21}
    for round, _ in history:
        plays = Counter(e for number in round.block_numbers for e in blocks[number].seatings[0])
        assert spread(plays, range(203)) <= 2
    matches = [(b.number, b.seatings[0], lowest_wins(b.seatings[0])) for b in blocks]
    standings = fit(Results.from_matches(matches), winner_only=False).standings
    assert [row.group for row in standings] == [0] * 203


@pytest.mark.parametrize(("entrants", "players"), [(6, 2), (7, 4), (20, 6), (61, 4)])
def test_in_a_gauntlet_the_first_bot_meets_the_field_evenly(entrants, players):
    tables = lineups("gauntlet", entrants, players, 300 * players)
    assert all(lineup.count(0) == 1 for lineup in tables)
    assert spread(Counter(itertools.chain(*tables)), range(1, entrants)) <= 2
