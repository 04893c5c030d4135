"""Local workers: the same matches however they are shared out, and whatever dies."""

import signal
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest

from arena.bots.source.snapshot import Snapshot
from arena.errors import ArenaError
from arena.workers.local import LocalWorkers
from tests.processes import assert_all_end
from tests.referee.harness import (
    acting,
    collect,
    job,
    outcomes,
    play_job,
    program,
    worker_processes,
)


def test_jobs_shared_among_workers_give_the_matches_of_one_referee(tmp_path):
    bots = [program(tmp_path, "sound")] * 2
    whole = job(bots, 12)
    with LocalWorkers(2) as workers:
        for first in range(0, 12, 3):
            workers.submit(job(bots, 3, first=first))
        played = collect(workers, 4)
        everything = [p for w in worker_processes() for p in (w, *w.children(recursive=True))]
    assert outcomes(whole, played) == outcomes(whole, play_job(whole))
    assert_all_end(everything)


def test_a_key_that_comes_to_mean_another_bot_gets_another_process(tmp_path):
    sound, bad = program(tmp_path, "sound"), acting(tmp_path, "bad", "raise ValueError")
    with LocalWorkers(1) as workers:
        workers.submit(job([sound, sound]))
        workers.submit(job([bad, sound], first=1))
        played = collect(workers, 2)
    assert [bool(each.record.seats[0].fault) for each in played] == [False, True]


def test_a_dead_workers_matches_are_played_again_and_blamed_on_no_bot(tmp_path):
    work = job([acting(tmp_path, "slow", "time.sleep(0.01)"), program(tmp_path, "sound")], 20)
    with LocalWorkers(1) as workers:
        workers.submit(work)
        played = [each for report in workers.wait(120) for each in report.played]
        (worker,) = worker_processes()
        its_bots = worker.children(recursive=True)
        worker.kill()
        played += collect(workers, 1)
        assert_all_end(its_bots)
    assert outcomes(work, played) == outcomes(work, play_job(work))


def test_a_failure_of_ours_is_an_error_and_not_a_fault(tmp_path):
    sound = program(tmp_path, "sound")
    damaged = replace(sound, snapshot=Snapshot("0" * 64, b"not an archive"))
    with LocalWorkers(1) as workers, pytest.raises(ArenaError):
        workers.submit(job([damaged, sound]))
        collect(workers, 1)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems cannot promise this")
def test_killing_the_tournament_leaves_no_worker_and_no_bot(tmp_path, pytestconfig):
    script = f"""
import pathlib, time
from arena.workers.local import LocalWorkers
from tests.referee.harness import acting, job
folder = pathlib.Path({str(tmp_path)!r})
stuck = acting(folder, "stuck", '''
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen(["sleep", "120"], start_new_session=True)
    open({str(tmp_path / "asked")!r}, "w").close()
    time.sleep(120)
''')
with LocalWorkers(1) as workers:
    workers.submit(job([stuck, stuck]))
    time.sleep(120)
"""
    tournament = subprocess.Popen([sys.executable, "-c", script], cwd=pytestconfig.rootpath)
    try:
        while not (tmp_path / "asked").exists():
            assert tournament.poll() is None
            time.sleep(0.02)
        family = psutil.Process(tournament.pid).children(recursive=True)
    finally:
        tournament.send_signal(signal.SIGKILL)
        tournament.wait()
    assert len(family) >= 4
    assert_all_end(family)


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_a_sigterm_that_reaches_a_bot_just_before_its_worker_is_no_fault(tmp_path):
    asked = tmp_path / "asked"
    statements = f"""
        if not os.path.exists({str(asked)!r}):
            with open({str(asked)!r}, "w") as file:
                print(os.getpid(), file=file)
            time.sleep(60)
    """
    with LocalWorkers(1) as workers:
        workers.submit(job([acting(tmp_path, "waits", statements), program(tmp_path, "sound")]))
        while not (asked.exists() and asked.read_text()):
            time.sleep(0.01)
        (worker,) = worker_processes()
        psutil.Process(int(asked.read_text())).terminate()
        time.sleep(0.3)
        worker.terminate()
        (played,) = collect(workers, 1)
    assert [seat.fault for seat in played.record.seats] == [None, None]
