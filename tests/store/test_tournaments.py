from datetime import UTC, datetime, timedelta

import pytest

from arena.errors import InputError
from arena.games.registry import find_game
from arena.referee.job import Clock
from arena.store import tables
from arena.store.ladders import find_ladder, list_ladders
from arena.store.tournaments import (
    Kind,
    Status,
    beat,
    find_resumable,
    finish_tournament,
    get_tournament,
    list_entrants,
    load_rounds,
    pause_tournament,
    set_excluded,
    store_round,
)
from tests.store.records import begin, duels, enter


def test_a_tournament_comes_back_with_all_that_resumes_it(database):
    a, b = enter(database, "a", "b")
    settings = {"clock": [0.1, 2**63], "note": "é\0"}
    tournament_id = begin(database, [b, a], 3, seed=b"\0\xff", settings=settings, planned=2**40)
    found = get_tournament(database, tournament_id)
    assert (found.seed, found.settings, found.planned) == (b"\0\xff", settings, 2**40)
    assert repr(found.ladder.rules()) == repr(find_game("perudo")(3))
    assert [each.name for each in list_entrants(database, tournament_id)] == ["b", "a"]
    assert abs(found.started_at - datetime.now(UTC)) < timedelta(minutes=10)
    assert "seed" not in repr(found)


def test_the_first_plan_for_a_round_stands(database):
    tournament = begin(database)
    assert store_round(database, tournament, 0, [[1, 2]]) == [[1, 2]]
    assert store_round(database, tournament, 0, [[2, 1]]) == [[1, 2]]
    assert store_round(database, tournament, 1, {}) == {}
    assert list(load_rounds(database, tournament)) == [[[1, 2]], {}]


def test_a_reader_can_tell_running_from_interrupted_from_finished(database):
    tournament = begin(database)

    def status():
        return get_tournament(database, tournament).status

    assert status() is Status.RUNNING
    with database.write() as connection:
        killed_at = datetime.now(UTC) - timedelta(minutes=1)
        connection.execute(tables.tournaments.update(), {"heartbeat_at": killed_at})
    assert status() is Status.INTERRUPTED
    beat(database, tournament)
    assert status() is Status.RUNNING
    pause_tournament(database, tournament)
    assert status() is Status.INTERRUPTED
    finish_tournament(database, tournament, {"champion": 1})
    assert finish_tournament(database, tournament, {"champion": 2}).conclusion == {"champion": 1}
    assert status() is Status.FINISHED


def test_each_command_resumes_its_own_latest_run(database):
    with pytest.raises(InputError, match="No run of arena tournament"):
        find_resumable(database, "tournament")
    _, wanted, finished = begin(database), begin(database), begin(database)
    stopped, undecided, decided = (begin(database, kind=Kind.COMPARE) for _ in range(3))
    finish_tournament(database, finished)
    finish_tournament(database, undecided, {"verdict": "undecided"})
    finish_tournament(database, decided, {"verdict": "better"})
    assert find_resumable(database, "tournament").id == wanted
    assert find_resumable(database, "compare").id == stopped
    assert find_resumable(database, "compare", undecided=True).id == undecided
    with pytest.raises(InputError, match=f"arena compare --resume {stopped}"):
        find_resumable(database, "tournament", stopped)


def test_a_ladder_is_a_game_with_a_table_size_and_a_clock_but_no_start_time(database):
    def ladder(**given):
        return get_tournament(database, begin(database, **given)).ladder.id

    assert ladder() == ladder(clock=Clock(1, 5, start_time_s=99))
    others = [{}, {"players": 3}, {"game": "ship-treasure"}]
    others += [{"clock": Clock(move_time_s=0.1)}, {"clock": Clock(bank_s=0)}]
    assert len({ladder(**given) for given in others}) == 5
    assert find_ladder(database, find_game("perudo")(3), Clock()).id == ladder(players=3)
    assert find_ladder(database, find_game("perudo")(4), Clock()) is None


def test_ladders_are_listed_by_their_last_rated_match(database):
    a, b = enter(database, "a", "b")
    duels(database, {(a, b): 1}, clock=Clock(move_time_s=1))
    duels(database, {(a, b): 2}, clock=Clock(move_time_s=2))
    duels(database, {(a, b): 4}, clock=Clock(move_time_s=1))
    duels(database, {(a, b): 8}, clock=Clock(move_time_s=2), rated=False)
    duels(database, {(a, b): 9}, clock=Clock(move_time_s=3), rated=False)
    assert [(x.move_time_s, x.matches) for x in list_ladders(database)] == [(1, 5), (2, 2)]


def test_undoing_an_exclusion_cannot_make_an_unrated_tournament_count(database):
    with pytest.raises(InputError, match="played unrated"):
        set_excluded(database, begin(database, rated=False), False)


def test_an_unknown_tournament_is_bad_input_however_large_its_id(database):
    for tournament_id in (1, -1, 10**30):
        with pytest.raises(InputError, match=f"no tournament {tournament_id}"):
            get_tournament(database, tournament_id)
