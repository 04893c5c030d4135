"""Storing a match and playing it again."""

from arena.games.contract import Result
from arena.protocol.record import Fault, FaultKind, MatchRecord, SeatRecord, pack_replay
from tests.games.tally import Add, Tally

GAME = Tally(2)


def record_of(actions, times_s, faults=(None, None)):
    seats = tuple(SeatRecord(1, 0, 0, 0, 0, fault) for fault in faults)
    return MatchRecord(b"seed", len(actions), pack_replay(GAME, actions, times_s), seats)


def test_the_actions_come_back_and_replay_to_the_result():
    actions = [Add(0), Add(2), Add(1), Add(1)]
    record = record_of(actions, [0] * 4)
    *_, last = record.steps(GAME)
    assert record.actions(GAME) == actions
    assert last.match.result() == Result((2, 1), (1, 3))


def test_times_round_up_to_a_tenth_of_a_millisecond_so_only_a_forced_move_is_free():
    record = record_of([Add(1)] * 4, [1e-9, 0.00251, 3600.0, 0.0])
    assert record.times_s() == [0.0001, 0.0026, 3600.0, 0.0]


def test_a_forfeit_is_replayed_with_its_match():
    record = record_of([Add(0)], [0.1], faults=(None, Fault(FaultKind.TIMEOUT, 2, "was late")))
    *_, last = record.steps(GAME)
    assert last.match.over
    assert last.match.result().places == (1, 2)


def test_a_match_forfeited_before_its_first_move_replays():
    record = record_of([], [], faults=(Fault(FaultKind.NO_SHOW, 1, "never came"), None))
    [deal] = record.steps(GAME)
    assert deal.match.result().places == (2, 1)
