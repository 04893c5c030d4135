import pytest

from arena.errors import InputError
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from arena.store.faults import fault_summary
from arena.store.matches import (
    MatchFilter,
    count_matches,
    get_match,
    page_of_matches,
    stream_matches,
    stream_whole_matches,
)
from tests.store.records import begin, enter, played, record

TIMEOUT = Fault(FaultKind.TIMEOUT, 3, "ran out of time")


def test_each_filter_picks_its_matches(database):
    a, b, c = enter(database, "a", "b", "c")
    [a2] = enter(database, "a", code="edited")
    first, second = begin(database), begin(database, players=3)
    duels = [played(0, (a, b)), played(1, (a2, c), (2, 1), fault=TIMEOUT)]
    duels += [played(2, (a, c), (1, 1)), played(3, (b, a), (2, 1), fault=TIMEOUT)]
    record(database, first, duels)
    record(database, second, [played(0, (a, b, a)), played(1, (b, c, c))])
    expected = {
        MatchFilter(): [1, 2, 3, 4, 5, 6],
        MatchFilter(tournament_id=second): [5, 6],
        MatchFilter(ladder_id=1): [1, 2, 3, 4],
        MatchFilter(bot="a"): [1, 2, 3, 4, 5],
        MatchFilter(bot="a", version=2): [2],
        MatchFilter(bot="a", opponent="c"): [2, 3],
        MatchFilter(bot="c", opponent="a@1"): [3],
        MatchFilter(bot="a", opponent="a"): [5],
        MatchFilter(bot="a", result="won"): [1, 4, 5],
        MatchFilter(bot="a", result="lost"): [2],
        MatchFilter(faulted=True): [2, 4],
        MatchFilter(bot="a", faulted=True): [2],
        MatchFilter(tournament_id=second, bot="b", result="lost"): [5],
    }
    for wanted, ids in expected.items():
        assert [each.id for each in stream_matches(database, wanted)] == ids, wanted
        assert [each.id for each in page_of_matches(database, wanted).matches] == ids[::-1], wanted
        assert count_matches(database, wanted) == len(ids), wanted


def test_pages_run_from_the_newest_and_are_not_shifted_by_new_matches(database):
    pair, tournament = enter(database, "a", "b"), begin(database)
    record(database, tournament, [played(block, pair) for block in range(4)])
    first = page_of_matches(database, MatchFilter(), size=2, before=10**30)
    record(database, tournament, [played(9, pair)])
    second = page_of_matches(database, MatchFilter(), size=2, before=first.older)
    assert [each.id for each in first.matches + second.matches] == [4, 3, 2, 1]
    assert second.older is None
    assert page_of_matches(database, MatchFilter(), before=-(10**30)).matches == ()


def test_long_pages_and_streams_miss_nothing_and_have_logs_only_when_asked(database):
    pair = enter(database, "a", "b")
    matches = [played(block, pair, log=(LogEntry(1, str(block)),)) for block in range(450)]
    record(database, begin(database), matches)
    for wanted in (MatchFilter(), MatchFilter(bot="a")):
        page = page_of_matches(database, wanted, size=420)
        assert ([each.id for each in page.matches], page.older) == (list(range(450, 30, -1)), 31)
    logged = stream_matches(database, MatchFilter(), with_logs=True)
    assert [each.seats for each in logged] == [each.record.seats for each in matches]
    whole = list(stream_whole_matches(database, MatchFilter()))
    assert [each.record.seed for each in whole] == [each.record.seed for each in matches]
    assert not any(each.record.seats[0].log for each in whole)


def test_what_is_unknown_is_bad_input(database):
    for match_id in (1, 10**30):
        with pytest.raises(InputError, match="There is no match"):
            get_match(database, match_id)
    for wanted, complaint in {
        MatchFilter(tournament_id=7): "no tournament 7",
        MatchFilter(ladder_id=7): "no ladder 7",
        MatchFilter(bot="a"): "no bot called 'a'",
        MatchFilter(result="lost"): "Say which bot lost",
    }.items():
        with pytest.raises(InputError, match=complaint):
            page_of_matches(database, wanted)


def test_a_tournaments_faults_are_summed_by_version_and_kind_with_the_first_as_example(database):
    a, b = enter(database, "a", "b")
    tournament, other = begin(database), begin(database)
    record(database, other, [played(0, (a, b), fault=TIMEOUT)])
    faults = [TIMEOUT, None, Fault(FaultKind.CRASH, 8, "first"), Fault(FaultKind.CRASH, 2, "later")]
    record(database, tournament, [played(n, (b, a), fault=x) for n, x in enumerate(faults)])
    assert [
        (each.version.name, each.kind, each.count, each.match_id, each.move, each.reason)
        for each in fault_summary(database, tournament)
    ] == [("b", "crash", 2, 4, 8, "first"), ("b", "timeout", 1, 2, 3, "ran out of time")]
