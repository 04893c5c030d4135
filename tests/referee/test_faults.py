"""Bots that misbehave lose that match, with a reason, and nothing more."""

import re

import psutil
import pytest

from arena.bots.sandbox.limits import Limits
from arena.bots.sandbox.mode import choose_sandbox
from arena.protocol.record import FaultKind
from arena.referee.job import Clock
from tests.processes import assert_all_end
from tests.referee.harness import (
    PATIENT,
    STRICT,
    acting,
    by_hand,
    job,
    log_of,
    outcomes,
    play_job,
    program,
    seat_of,
)

CRASH, ILLEGAL, TIMEOUT, NO_SHOW = (
    FaultKind[name] for name in ("CRASH", "ILLEGAL", "TIMEOUT", "NO_SHOW")
)
SEGFAULT = "import ctypes; ctypes.string_at(0)"


def lose_only_when_opening(tmp_path, bot, clock=PATIENT, limits=None, blocks=1):
    """Play the bot in seat 0, where it misbehaves, then in seat 1. Return its fault and log."""
    work = job([bot, program(tmp_path, "sound")], blocks, clock, rotations=2, limits=limits)
    played = play_job(work)
    for each in played:
        assert seat_of(each, 1).fault is None
        assert bool(seat_of(each, 0).fault) == (each.rotation == 0)
    assert [seat.place for seat in played[0].record.seats] == [2, 1]
    return seat_of(played[0], 0).fault, log_of(played[0], 0)


@pytest.mark.parametrize(
    ("misdeed", "kind", "reason", "logged"),
    [
        ("{}['key']", CRASH, "raised KeyError: 'key'", "in act"),
        ("sys.exit(3)", CRASH, "called sys.exit(3)", "sys.exit(3)"),
        ("os._exit(4)", CRASH, "exited with status 4", ""),
        (SEGFAULT, CRASH, "SIGSEGV", "in act"),
        ("input()", CRASH, "raised EOFError", "input()"),
        ("return None", ILLEGAL, "is a return statement missing?", ""),
        ("return 'pass'", ILLEGAL, "returned 'pass', but it is not an action", ""),
        ("return Bid(2**40, Suit.HEARTS)", ILLEGAL, "wrong type or size", ""),
        ("return Challenge()", ILLEGAL, "challenge", ""),
    ],
)
def test_a_bad_move_forfeits_with_its_reason(tmp_path, misdeed, kind, reason, logged):
    statements = f"if self.seat == 0: print('so far'); {misdeed}"
    top = "from arena_sdk import Suit\nfrom arena_sdk.perudo import Bid, Challenge"
    bot = acting(tmp_path, "bad", statements, top)
    fault, log = lose_only_when_opening(tmp_path, bot)
    assert (fault.kind, fault.move) == (kind, 1)
    assert reason in fault.reason
    assert log.startswith("so far\n") and logged in log


@pytest.mark.parametrize("misdeed", ["1 / 0", "os.abort()", "time.sleep(60)"])
def test_a_traceback_shows_the_bots_frames_and_none_of_ours(tmp_path, misdeed):
    bot = acting(tmp_path, "bad", f"if self.seat == 0: {misdeed}")
    _, log = lose_only_when_opening(tmp_path, bot, STRICT)
    assert re.findall('File "(.*)"', log) == ["bad.py"]


@pytest.mark.parametrize(
    "stall",
    [
        "while self.seat == 0: pass",
        "signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(60 * (self.seat == 0))",
    ],
)
def test_a_bot_that_never_answers_times_out_and_shows_where_it_was(tmp_path, stall):
    fault, log = lose_only_when_opening(tmp_path, acting(tmp_path, "stuck", stall), STRICT)
    assert fault.kind == TIMEOUT and "300 ms" in fault.reason
    assert "stuck.py" in log and "in act" in log


@pytest.mark.parametrize(
    ("replies", "reason"),
    [
        ("[b'\\xff\\xff\\xff']", "not a PlayRequest"),
        ("[request(answer(turn), logs=[pb.Log(text='x' * 2**21)])]", "over the limit of 1 MiB"),
        ("[request(answer(turn), logs=[pb.Log(text='x' * 2**23)])]", ""),
        ("[request(answer(turn), answer(turn))]", "twice"),
        ("[request(answer(turn))] * 2", "turn 1"),
        ("[request(pb.Move(match=99, turn=1))]", "never in"),
        ("[request(pb.Move(match=turn.match, turn=7))]", "turn 7 when asked turn 1"),
        ("[request(pb.Move(match=turn.match, turn=1))]", "neither an action nor an error"),
        ("[request(pb.Move(match=turn.match, turn=1, action=b'\\xff'))]", "not an action"),
    ],
)
def test_a_bad_message_forfeits_one_match(tmp_path, replies, reason):
    script = f"""
        def replies(turn):
            if turn.turn == 1 and not os.path.exists(mark := {str(tmp_path / "done")!r}):
                open(mark, "w").close()
                return {replies}
            return [request(answer(turn))]

        converse(replies)
    """
    played = play_job(job([by_hand(tmp_path, "raw", script), program(tmp_path, "sound")], 2))
    faults = [seat.fault for each in played for seat in each.record.seats]
    assert reason in faults[0].reason
    assert faults[0].kind == (ILLEGAL if reason else CRASH)
    assert faults[1:] == [None] * 3


def test_endless_log_messages_do_not_hold_the_clock(tmp_path):
    script = """
        def replies(turn):
            for _ in range(60_000):
                time.sleep(0.001)
                yield request(logs=[pb.Log(match=turn.match, text="still thinking")])

        converse(replies)
    """
    work = job([by_hand(tmp_path, "raw", script), program(tmp_path, "sound")], clock=STRICT)
    assert seat_of(play_job(work)[0], 0).fault.kind == TIMEOUT


def test_a_wrong_token_is_refused(tmp_path):
    bot = by_hand(tmp_path, "raw", "converse(None, token='guess')")
    (played,) = play_job(job([bot, program(tmp_path, "sound")]))
    assert seat_of(played, 0).fault.kind == NO_SHOW
    assert "UNAUTHENTICATED" in log_of(played, 0)


def test_a_token_works_only_once(tmp_path):
    script = """
        def replies(turn):
            channel, _, second = dial(os.environ["ARENA_TOKEN"])
            try:
                next(second)
            except grpc.RpcError as error:
                print(error.code().name, flush=True)
            return [request(answer(turn))]

        converse(replies)
    """
    (played,) = play_job(job([by_hand(tmp_path, "raw", script), program(tmp_path, "sound")]))
    assert seat_of(played, 0).fault is None
    assert log_of(played, 0).split() == ["UNAUTHENTICATED"] * seat_of(played, 0).asked


@pytest.mark.parametrize(
    ("at_import", "reason", "logged"),
    [
        ("raise RuntimeError('no weights')", "before it connected", "RuntimeError: no weights"),
        (SEGFAULT, "SIGSEGV", "absent.py"),
        ("time.sleep(60)", "start time of 2 s", "absent.py"),
    ],
)
def test_a_bot_that_keeps_failing_to_start_is_tried_twice_and_forfeits_the_rest(
    tmp_path, at_import, reason, logged
):
    tally = tmp_path / "starts"
    top = f"with open({str(tally)!r}, 'a') as file: file.write('x')\n{at_import}"
    bots = [program(tmp_path, "absent", top=top), program(tmp_path, "sound")]
    played = play_job(job(bots, 10, Clock(20, 20, start_time_s=2), rotations=2))
    assert len(played) == 20 and tally.read_text() == "xx"
    for each in played:
        assert seat_of(each, 0).fault.kind == NO_SHOW and seat_of(each, 1).fault is None
        assert reason in seat_of(each, 0).fault.reason and logged in log_of(each, 0)
        assert (seat_of(each, 0).place, seat_of(each, 1).place, each.record.moves) == (2, 1, 0)


def test_the_others_play_on_and_faulted_seats_share_the_last_place(tmp_path):
    bad, sound = acting(tmp_path, "bad", "raise ValueError"), program(tmp_path, "sound")
    work = job([bad, sound, bad, sound], blocks=5)
    for each in play_job(work):
        places = [seat.place for seat in each.record.seats]
        assert places[0] == places[2] == 3 and sorted(places[1::2]) == [1, 2]
        *_, last = each.record.steps(work.setup.game)
        assert list(last.match.result().places) == places


@pytest.mark.parametrize("misdeed", ["raise ValueError('late')", "os._exit(1)"])
def test_a_failure_after_the_match_is_logged_and_costs_nothing(tmp_path, misdeed):
    body = f"""
        def act(self, turn):
            return self.rng.choice(turn.legal_actions)

        def end(self, result):
            {misdeed}
    """
    played = play_job(job([program(tmp_path, "late", body), program(tmp_path, "sound")], 6))
    assert not any(seat.fault for each in played for seat in each.record.seats)
    assert ("late" if "raise" in misdeed else "exited with status 1") in log_of(played[0], 0)


@pytest.mark.parametrize("sandbox", [False, True])
def test_a_bot_over_its_memory_limit_loses_that_match(tmp_path, sandbox):
    if sandbox and not choose_sandbox("auto")[0]:
        pytest.skip("bubblewrap is missing or does not work here")
    statements = """
        if self.seat == 0:
            hog = "import time; held = b'x' * 150_000_000; time.sleep(60)"
            children = [subprocess.Popen([sys.executable, "-c", hog]) for _ in range(3)]
            time.sleep(60)
    """
    limits = Limits(sandbox=sandbox, memory_bytes=300 << 20)
    fault, _ = lose_only_when_opening(tmp_path, acting(tmp_path, "hog", statements), limits=limits)
    assert fault.kind == CRASH and "memory" in fault.reason


def test_children_left_running_end_with_the_referee(tmp_path):
    statements = """
        sleeper = [sys.executable, "-c", "import time; time.sleep(120)"]
        print(subprocess.Popen(sleeper, start_new_session=True).pid, os.getpid())
        raise ValueError
    """
    (played,) = play_job(job([acting(tmp_path, "parent", statements), program(tmp_path, "sound")]))
    pids = [int(word) for word in log_of(played, 0).split()[:2]]
    left = [psutil.Process(pid) for pid in pids if psutil.pid_exists(pid)]
    assert_all_end(left, 5)


@pytest.mark.parametrize(("misdeed", "clock"), [(SEGFAULT, PATIENT), ("time.sleep(60)", STRICT)])
def test_a_failure_among_many_tables_costs_only_the_match_that_caused_it(tmp_path, misdeed, clock):
    body = f"""
        open_matches = 0

        def start(self):
            It.open_matches += 1
            self.doomed = self.rng.random() < 0.02

        def act(self, turn):
            if self.doomed and len(turn.events) > 5:
                with open({str(tmp_path / "open")!r}, "a") as file:
                    print(It.open_matches, file=file)
                {misdeed}
            return self.rng.choice(turn.legal_actions)

        def end(self, result):
            It.open_matches -= 1
    """
    sound = program(tmp_path, "sound")
    bots = [program(tmp_path, "frail", body), sound, sound]
    batched, alone = (job(bots, 80, clock, max_tables=tables) for tables in (128, 1))
    played = play_job(batched)
    assert max(map(int, (tmp_path / "open").read_text().split())) > 1
    assert outcomes(batched, played) == outcomes(alone, play_job(alone))
    assert 0 < sum(bool(seat_of(each, 0).fault) for each in played) < 6


def test_a_failure_that_does_not_repeat_still_costs_exactly_one_match(tmp_path):
    body = f"""
        open_matches = 0

        def start(self):
            It.open_matches += 1

        def act(self, turn):
            if It.open_matches > 3 and not os.path.exists(mark := {str(tmp_path / "done")!r}):
                open(mark, "w").close()
                os._exit(9)
            return self.rng.choice(turn.legal_actions)

        def end(self, result):
            It.open_matches -= 1
    """
    played = play_job(job([program(tmp_path, "once", body), program(tmp_path, "sound")], 60))
    (fault,) = [seat.fault for each in played for seat in each.record.seats if seat.fault]
    assert len(played) == 60
    assert "exited with status 9" in fault.reason and "waited longest" in fault.reason


@pytest.mark.parametrize("method", ["__init__", "start"])
def test_an_exception_before_the_first_move_is_a_crash_on_that_move(tmp_path, method):
    body = f"""
        def {method}(self):
            assert self.seat, "not ready"

        def act(self, turn):
            return self.rng.choice(turn.legal_actions)
    """
    fault, log = lose_only_when_opening(tmp_path, program(tmp_path, "unready", body))
    assert (fault.kind, fault.move) == (CRASH, 1)
    assert "not ready" in fault.reason and f"in {method}" in log
