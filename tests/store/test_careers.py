from arena.protocol.record import Fault, FaultKind
from arena.store.bots import find_version
from arena.store.faults import version_faults
from arena.store.tournaments import ladders_entered
from tests.store.records import begin, duels, enter, played, record


def test_only_rated_tournaments_put_a_version_on_a_ladder(database):
    one, two, three = enter(database, "one", "two", "three")
    duels(database, {(one, two): 1})
    duels(database, {(one, three): 1}, rated=False)
    assert [ladder.id for ladder in ladders_entered(database, [two])] == [1]
    assert ladders_entered(database, [three]) == []


def test_faults_are_counted_by_kind_with_the_latest_as_the_example(database):
    one, two = enter(database, "one", "two")
    kinds = [FaultKind.TIMEOUT, FaultKind.CRASH, FaultKind.CRASH]
    matches = [played(n, (one, two), fault=Fault(x, n, f"did {n}")) for n, x in enumerate(kinds)]
    record(database, begin(database), matches)
    record(database, begin(database, game="ship-treasure"), matches)
    record(database, begin(database, rated=False), matches)
    faults = version_faults(database, find_version(database, "one"), ladder_id=1)
    found = [(each.kind, each.count, each.match_id, each.reason) for each in faults]
    assert found == [("crash", 2, 3, "did 2"), ("timeout", 1, 1, "did 0")]
    assert version_faults(database, find_version(database, "two"), ladder_id=1) == []
