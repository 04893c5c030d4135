import threading
from contextlib import contextmanager, suppress

import psutil

from arena.bots.source.snapshot import Program, pack
from arena.hosting.submissions.trial_queue import TrialQueue
from arena.store.competition.submissions import (
    Sender,
    SubmissionStatus,
    add_submission,
    get_submission,
)
from tests.hosting.competitions import GAME, enter, eventually, in_hours, is_alive, needs_sandbox


@contextmanager
def trials(database, competition):
    needs_sandbox()
    stop = threading.Event()
    queue = TrialQueue(database, competition, stop)
    thread = threading.Thread(target=queue.run)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        queue.wake()
        thread.join()


def submit(database, source):
    sender = Sender(enter(database, "a").team, "m", GAME, in_hours(0))
    return add_submission(database, sender, Program("a", pack({"bot.py": source}))).id


def trial_process():
    def is_trial(child):
        with suppress(psutil.Error):
            return "arena.hosting.submissions.trial" in child.cmdline()

    return next(filter(is_trial, psutil.Process().children()), None)


def test_a_trial_whose_process_dies_is_logged_and_played_again(venue, stored, caplog):
    submission = submit(stored, b"def (")
    with trials(stored, venue.configure()):
        eventually(trial_process, every_s=0.005).kill()
        eventually(lambda: get_submission(stored, submission).status is SubmissionStatus.REJECTED)
    assert "A trial failed, and tries again" in caplog.text
    assert "It has a syntax error" in get_submission(stored, submission).report


def test_stopping_ends_a_trials_bots_and_leaves_it_pending(venue, stored):
    submission = submit(stored, b"import time\ntime.sleep(250)")
    with trials(stored, venue.configure(game="start-time = 250")):
        trial = eventually(trial_process)
        eventually(lambda: len(trial.children(recursive=True)) > 1)
        family = [trial, *trial.children(recursive=True)]
    eventually(lambda: not any(map(is_alive, family)))
    assert get_submission(stored, submission).status is SubmissionStatus.PENDING
