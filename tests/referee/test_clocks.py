"""What a bot is charged for. Each test only needs a time to be long, never short by the wall."""

import os
import signal
import subprocess
import sys
import time

import pytest

from arena.protocol.record import FaultKind
from arena.referee.job import Clock
from arena.workers.local import LocalWorkers
from tests.referee.harness import (
    acting,
    collect,
    job,
    log_of,
    play_job,
    program,
    seat_of,
    worker_processes,
)

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's accounting")

BURN = """
    import hashlib

    def burn(seconds):
        until = time.thread_time() + seconds
        while time.thread_time() < until:
            hashlib.sha256(bytes(100_000))
"""


def against_sound(tmp_path, statements, clock, top=BURN, blocks=1):
    bots = [acting(tmp_path, "timed", statements, top), program(tmp_path, "sound")]
    played = play_job(job(bots, blocks, clock))
    assert not any(seat_of(each, 1).fault for each in played)
    return played[0]


def test_overruns_are_drawn_from_the_bank_until_it_is_empty(tmp_path):
    played = against_sound(tmp_path, "print(turn.bank); burn(0.3)", Clock(0.1, 0.35, 60))
    first, second = map(float, log_of(played, 0).split()[:2])
    assert first == 0.35 and 0 <= second <= 0.15
    assert seat_of(played, 0).fault.kind == FaultKind.TIMEOUT
    assert seat_of(played, 0).asked == 2


@pytest.mark.parametrize(
    "work",
    [
        "time.sleep(3)",
        "thread = threading.Thread(target=burn, args=(0.5,)); thread.start(); thread.join()",
        "subprocess.run([sys.executable, '-c', 'import time\\nwhile time.process_time() < .5: 0'])",
    ],
)
def test_sleep_threads_and_children_all_count(tmp_path, work):
    played = against_sound(tmp_path, work, Clock(0.2, 0, 60))
    fault = seat_of(played, 0).fault
    assert (fault.kind, fault.move) == (FaultKind.TIMEOUT, 1)


@linux_only
def test_cpu_off_turn_is_denied_or_charged(tmp_path):
    ponder = """
        def start(self):
            self.began = time.process_time()
            threading.Thread(target=burn, args=(30,), daemon=True).start()

        def act(self, turn):
            print(time.process_time() - self.began)
            return self.rng.choice(turn.legal_actions)
    """
    bots = [program(tmp_path, "ponder", ponder, BURN), acting(tmp_path, "slow", "time.sleep(0.2)")]
    (played,) = play_job(job(bots))
    assert seat_of(played, 0).asked > 2
    assert float(log_of(played, 0).split()[-1]) <= seat_of(played, 0).time_s + 0.005


@linux_only
def test_waiting_for_a_core_is_not_charged(tmp_path):
    core = min(os.sched_getaffinity(0))
    spin = f"import os, time\nos.sched_setaffinity(0, [{core}])\nwhile time.process_time() < 20: 0"
    # Linux may share a core by session, so each rival has its own.
    command = [sys.executable, "-c", spin]
    rivals = [subprocess.Popen(command, start_new_session=True) for _ in range(4)]
    statements = f"""
        os.sched_setaffinity(0, [{core}])
        if not hasattr(self, "done"):
            self.done = began = time.perf_counter()
            burn(0.15)
            print(time.perf_counter() - began)
    """
    try:
        played = against_sound(tmp_path, statements, Clock(0.3, 0, 60))
    finally:
        for rival in rivals:
            rival.kill()
            rival.wait()
    assert float(log_of(played, 0)) > 0.3
    assert seat_of(played, 0).fault is None


@linux_only
@pytest.mark.slow
def test_a_referee_that_is_held_up_does_not_charge_the_bot(tmp_path):
    asked, go = tmp_path / "asked", tmp_path / "go"
    statements = f"""
        open({str(asked)!r}, "w").close()
        while not os.path.exists({str(go)!r}):
            time.sleep(0.01)
    """
    bots = [acting(tmp_path, "waits", statements), program(tmp_path, "sound")]
    with LocalWorkers(1) as workers:
        workers.submit(job(bots, clock=Clock(1, 0, 60)))
        while not asked.exists():
            time.sleep(0.005)
        (worker,) = worker_processes()
        worker.send_signal(signal.SIGSTOP)
        go.touch()
        time.sleep(2)
        worker.send_signal(signal.SIGCONT)
        (played,) = collect(workers, 1)
    assert seat_of(played, 0).fault is None


def test_one_slow_move_in_a_batch_is_charged_to_its_own_match(tmp_path):
    body = """
        def start(self):
            self.dawdles = self.rng.random() < 0.03

        def act(self, turn):
            if self.dawdles and len(turn.events) > 5:
                print("dawdling")
                burn(0.3)
            return self.rng.choice(turn.legal_actions)
    """
    bots = [program(tmp_path, "uneven", body, BURN), program(tmp_path, "sound")]
    played = play_job(job(bots, 100, Clock(0.2, 0, 60)))
    timed_out = [each.block for each in played if seat_of(each, 0).fault]
    assert timed_out == [each.block for each in played if "dawdling" in log_of(each, 0)] != []


@linux_only
def test_threads_that_wait_for_a_core_together_earn_no_credit_for_sleep(tmp_path):
    statements = """
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
        gate, finished = threading.Barrier(61), threading.Barrier(61)
        def crowd():
            gate.wait()
            hashlib.pbkdf2_hmac("sha256", b"", b"", 20_000)
            finished.wait()
            time.sleep(60)
        for _ in range(60):
            threading.Thread(target=crowd, daemon=True).start()
        gate.wait()
        finished.wait()
        time.sleep(4)
        return None
    """
    played = against_sound(tmp_path, statements, Clock(1.5, 0, 60))
    assert seat_of(played, 0).fault.kind == FaultKind.TIMEOUT
