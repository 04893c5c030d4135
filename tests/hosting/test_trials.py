import threading
from contextlib import contextmanager

from arena.bots.source.snapshot import Program, pack
from arena.hosting.submissions.trial_queue import TrialQueue
from arena.store.competition.submissions import (
    Sender,
    SubmissionStatus,
    add_submission,
    get_submission,
)
from tests.hosting.competitions import (
    GAME,
    enter,
    eventually,
    good,
    in_hours,
    needs_sandbox,
)
from tests.processes import children_running, is_alive


@contextmanager
def trials(database, competition):
    needs_sandbox()
    stop = threading.Event()
    queue = TrialQueue(database, competition, stop)
    threads = [threading.Thread(target=queue.run) for _ in range(queue.threads)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        queue.wake()
        for thread in threads:
            thread.join()


def submit(database, source, team="a"):
    sender = Sender(enter(database, team).team, "m", GAME, in_hours(0))
    return add_submission(database, sender, Program(team, pack({"bot.py": source}))).id


def trial_process():
    return next(iter(children_running("arena.hosting.submissions.trial")), None)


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


def test_trials_that_hang_give_their_places_to_those_behind(venue, stored):
    hanging = [submit(stored, b"import time\ntime.sleep(250)", team) for team in "ab"]
    quick = [submit(stored, good(), team) for team in "cde"]
    with trials(stored, venue.configure(game="start-time = 250")):
        eventually(lambda: all(get_submission(stored, each).match_s for each in quick))
    assert {get_submission(stored, each).status for each in hanging} == {SubmissionStatus.PENDING}
    assert trial_process() is None


def test_where_no_packages_are_installed_nobody_is_told_to_list_one(venue, stored):
    submission = submit(stored, b"import no_such_library")
    with trials(stored, venue.configure(top="requirements = false")):
        report = eventually(lambda: get_submission(stored, submission).report)
    assert "installs no packages" in report and "requirements.txt" not in report
