from arena.store.standings.analysis import SeatResult, analyse
from arena.store.standings.scope import Scope
from tests.store.records import begin, enter, played, record


def analysis_of(database, tournament_id):
    with database.read() as connection:
        return analyse(database, Scope.of_tournament(connection, tournament_id))


def test_results_are_counted_by_seat_and_by_opponent(database):
    one, two, absent = enter(database, "one", "two", "absent")
    matches = [played(0, (one, two)), played(1, (one, two), (1, 1)), played(2, (two, one))]
    record(database, begin(database), matches)
    analysis = analysis_of(database, 1)
    assert analysis.by_seat(one) == [SeatResult(0, 2, 0.75, 1.0), SeatResult(1, 1, 0.0, 2.0)]
    assert analysis.rivalries.between(one, two) == (1, 1, 1)
    assert analysis.by_seat(absent) == []


def test_a_tournament_without_matches_has_no_results(database):
    assert analysis_of(database, begin(database)).by_seat(1) == []
