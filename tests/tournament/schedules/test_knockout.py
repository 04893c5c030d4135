import pytest

from arena.tournament.schedules.scores import Scores
from tests.tournament.schedules.playing import play_out, schedule_of


def test_at_two_seats_the_top_seeds_get_the_byes_and_meet_last():
    schedule = schedule_of("knockout", 6, 2, 40)
    bracket = schedule.bracket(play_out(schedule)[0])
    seeds = [[[row.seed for row in table] for table in round.tables] for round in bracket]
    assert seeds == [[[3, 6], [4, 5]], [[1, 4], [2, 3]], [[1, 2]]]
    assert [round.byes for round in bracket] == [(0, 1), (), ()]
    assert [round.title for round in bracket] == ["Round 1", "Semi-finals", "Final"]


@pytest.mark.parametrize(("entrants", "players"), [(2, 2), (13, 2), (10, 3), (3, 4), (23, 5)])
def test_the_best_bot_is_champion_from_the_last_seed(entrants, players):
    schedule = schedule_of("knockout", entrants, players, 100)
    history, _ = play_out(schedule, judge=lambda seating: [-entrant for entrant in seating])
    assert schedule.champion(history[:-1]) is None
    assert schedule.champion(history) == entrants - 1


def test_half_of_each_table_goes_through_and_top_seeds_get_the_short_tables():
    schedule = schedule_of("knockout", 7, 4, 48)
    (first, _), (final, _) = play_out(schedule)[0]
    assert [pod.entrants for pod in first.pods] == [(0, 3, 4), (1, 2, 5, 6)]
    assert sorted(final.pods[0].entrants) == [0, 1, 2, 3]


def test_a_level_table_goes_to_the_higher_seed_and_says_so():
    schedule = schedule_of("knockout", 2, 2, 8)
    history, _ = play_out(schedule, judge=lambda seating: (1, 2))
    winner, loser = schedule.bracket(history)[0].tables[0]
    assert (winner.seed, winner.share, winner.by_tie_break, loser.advances) == (1, 0.5, True, False)


def test_outright_wins_break_a_tie_before_seeds_do():
    schedule, scores = schedule_of("knockout", 3, 3, 3), Scores()
    scores.add((0, 1, 2), (2, 3, 1))
    scores.add((0, 1, 2), (1, 1, 3))
    scores.add((0, 1, 2), (2, 2, 1))
    scores.add((0, 1, 2), (1, 1, 3))
    scores.add((0, 1, 2), (2, 2, 1))
    scores.add((0, 1, 2), (2, 1, 3))
    assert scores.share(0) == scores.share(1) == scores.share(2)
    assert schedule.champion([(schedule.next_round([]), scores)]) == 2
