import pytest

from arena.store.standings.history import checkpoints, rating_history
from arena.store.standings.leaderboard import ladder_standings
from arena.store.tournaments import set_excluded
from tests.store.records import duels, enter


@pytest.mark.parametrize("matches", [100, 999, 123_456])
def test_a_ladder_that_doubles_keeps_half_of_its_checkpoints(matches):
    now, later = checkpoints(matches, 4), checkpoints(2 * matches, 4)
    assert 9 <= len(now) <= 20
    assert {each for each in later if each < matches} == set(now[1::2])


def test_a_point_is_the_standing_of_its_time_and_follows_the_latest_version(database):
    old, rival = enter(database, "mybot", "rival")
    duels(database, {(old, rival): 3, (rival, old): 5})
    (then,) = (row for row in ladder_standings(database, 1).rows if row.bot == "mybot")
    rating_history(database, 1)
    (new,) = enter(database, "mybot", code="better")
    duels(database, {(new, rival): 6}, seed=b"more")
    points = {point.matches: point for point in rating_history(database, 1)["mybot", False]}
    assert points[8] == (8, 1, then.elo, then.low, then.high)
    assert [point.version for point in points.values()] == [1, 1, 1, 1, 2, 2]


def test_excluding_a_tournament_rewrites_the_history(database):
    one, two = enter(database, "one", "two")
    duels(database, {(one, two): 6})
    duels(database, {(two, one): 12}, seed=b"more")
    assert rating_history(database, 1)["one", False][0].elo > 1500
    set_excluded(database, 1, True)
    assert rating_history(database, 1)["one", False][0].elo < 1500
