from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from arena.errors import ArenaError
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from arena.store.matches import MatchFilter, get_match, stream_matches
from arena.store.opening import open_database
from arena.store.recording import Recorded, recorded_results, recorded_rotations
from arena.store.standings.leaderboard import tournament_standings
from arena.store.tournaments import get_tournament
from tests.store.records import begin, enter, played, record


@pytest.fixture
def pair(database):
    return enter(database, "a", "b")


def test_a_match_comes_back_exactly_as_it_was_recorded(database, pair):
    fault = Fault(FaultKind.NO_SHOW, 7, "played 9♣'; --")
    log = (LogEntry(1, "é\n"), LogEntry(7, "%s\n"))
    match = played(0, pair, (2, 1), score=-1.1, fault=fault, log=log)
    record(database, begin(database, pair), [match])
    whole = get_match(database, 1)
    assert whole.record == match.record
    assert [each.id for each in whole.summary.versions] == pair


def test_nothing_is_recorded_twice(database, pair):
    tournament = begin(database, pair)
    first, second = played(0, pair), played(0, pair[::-1], rotation=1)
    assert record(database, tournament, [first, first], block_size=2) == 1
    assert record(database, tournament, [first, second], block_size=2) == 1
    assert record(database, tournament, [second], block_size=2) == 0
    assert record(database, tournament, []) == 0
    totals = get_tournament(database, tournament)
    assert (totals.matches, totals.moves, totals.asked) == (2, 60, 40)


def test_a_batch_that_fails_leaves_nothing_behind(database, pair):
    tournament = begin(database, pair)
    with pytest.raises(ArenaError):
        record(database, tournament, [played(0, pair), played(1, (pair[0], 999))])
    assert recorded_rotations(database, tournament) == {}
    assert get_tournament(database, tournament).matches == 0
    assert record(database, tournament, [played(0, pair)]) == 1


def test_a_resumed_run_is_told_what_is_recorded(database, pair):
    a, b = pair
    tournament, other = begin(database, pair), begin(database, pair)
    crash = Fault(FaultKind.CRASH, 1, "crashed")
    matches = [played(5, (b, a), (2, 1), 1, fault=crash), played(5, pair), played(2, pair)]
    record(database, tournament, matches, block_size=2)
    record(database, other, [played(3, pair)])
    assert recorded_rotations(database, tournament) == {2: {0}, 5: {0, 1}}
    assert recorded_rotations(database, tournament, [2, 3]) == {2: {0}}
    assert recorded_rotations(database, tournament, range(1, 99_999, 2)) == {5: {0, 1}}
    assert recorded_results(database, tournament, range(3, 9)) == [
        Recorded(5, 0, (a, b), (1, 2), (0, 0), (False, False)),
        Recorded(5, 1, (b, a), (2, 1), (0, 0), (True, False)),
    ]


def test_two_resumes_another_tournament_and_a_reader_share_a_database(db, database, pair):
    resumed, other = begin(database, pair), begin(database, pair)

    def run(tournament):
        with open_database(db) as own:
            return sum(record(own, tournament, [played(block, pair)]) for block in range(20))

    with ThreadPoolExecutor() as pool:
        runs = [pool.submit(run, each) for each in (resumed, resumed, other)]
        for _ in range(5):
            standings = tournament_standings(database, resumed)
            assert standings.matches == standings.tournament.matches
    assert [runs[0].result() + runs[1].result(), runs[2].result()] == [20, 20]
    assert sorted(each.id for each in stream_matches(database, MatchFilter())) == [*range(1, 41)]
    assert tournament_standings(database, resumed).matches == 20


def test_six_seats_and_a_kilobyte_of_replay_take_under_two_with_all_rows_and_indexes(sqlite_db):
    empty = Path(sqlite_db).stat().st_size
    with open_database(sqlite_db) as database:
        seating = enter(database, *"abcdef")
        matches = [played(block, seating) for block in range(300)]
        matches = [x._replace(record=replace(x.record, replay=bytes(1024))) for x in matches]
        record(database, begin(database, seating, players=6), matches)
    assert 1024 < (Path(sqlite_db).stat().st_size - empty) / 300 < 2000
