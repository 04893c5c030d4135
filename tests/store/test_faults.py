from dataclasses import replace

from arena.protocol.record import Fault, FaultKind
from arena.store.faults import fault_summary
from tests.store.records import begin, enter, played, record


def test_faults_in_two_seats_of_a_match_count_as_one_match(database):
    a, b = enter(database, "a", "b")
    tournament, crash = begin(database), Fault(FaultKind.CRASH, 1, "crashed")
    twice = played(0, (a, a), fault=crash)
    twice = twice._replace(record=replace(twice.record, seats=twice.record.seats[:1] * 2))
    record(database, tournament, [twice, played(1, (a, b)), played(2, (a, b), fault=crash)])
    [summed] = fault_summary(database, tournament)
    assert (summed.count, summed.matches, summed.match_id) == (3, 2, 1)
