from collections import Counter

from tests.tournament.schedules.playing import play_out, schedule_of


def tables(round):
    return [pod.entrants for pod in round.pods]


def test_the_first_round_spreads_the_seeds_and_the_second_brings_winners_together():
    history, _ = play_out(schedule_of("swiss", 8, 2, 24))
    assert tables(history[0][0]) == [(0, 7), (1, 6), (2, 5), (3, 4)]
    assert tables(history[1][0]) == [(0, 1), (2, 3), (4, 5), (6, 7)]


def test_rematches_are_avoided():
    history, _ = play_out(schedule_of("swiss", 16, 2, 64))
    met = Counter(frozenset(table) for round, _ in history for table in tables(round))
    assert (len(history), set(met.values())) == (4, {1})


def test_the_best_bot_comes_top_from_the_last_seed():
    schedule = schedule_of("swiss", 13, 4, 200)
    history, _ = play_out(schedule, judge=lambda seating: [-entrant for entrant in seating])
    leader = schedule.standings(history)[0]
    assert (leader.entrant, leader.points) == (12, 1)


def test_a_bye_goes_to_a_different_trailing_bot_each_round_and_earns_nothing():
    schedule = schedule_of("swiss", 5, 2, 12)
    history, _ = play_out(schedule)
    byes = [round.byes for round, _ in history]
    assert (byes[0], len(set(byes))) == ((4,), 3)
    assert {row.entrant: row.points for row in schedule.standings(history)}[4] == 0


def test_above_two_seats_tables_run_short_and_nobody_sits_out():
    history, _ = play_out(schedule_of("swiss", 9, 4, 100))
    for round, _ in history:
        assert (round.byes, [len(table) for table in tables(round)]) == ((), [3, 3, 3])
