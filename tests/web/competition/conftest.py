"""A competition's site in this process. Nothing plays: the tests store what they need."""

import threading
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from arena.hosting.ladder.loop import LadderLoop
from arena.hosting.server import CompetitionServer
from arena.hosting.submissions.intake import SubmissionIntake
from arena.hosting.submissions.trial_queue import TrialQueue
from arena.store.opening import open_database
from arena.web import server
from arena.web.competition.app import create_competition_app
from tests.hosting.competitions import Server, Venue, eventually


@contextmanager
def served(venue, competition):
    with open_database(venue.db) as database, server.listen("127.0.0.1", 0) as listener:
        stop = threading.Event()
        trials = TrialQueue(database, competition, stop)
        ladder = LadderLoop(database, competition, None, stop)
        intake = SubmissionIntake(database, competition, trials.wake)
        host = CompetitionServer(competition, database, intake, trials, ladder, remote=None)
        app = create_competition_app(host, ())
        running = server.server_for(app)
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            eventually(lambda: running.started)
            http = Server(None, server.url_of(listener).rstrip("/"), None)
            yield SimpleNamespace(app=app, host=host, database=database, url=http.url, ask=http.ask)
        finally:
            running.should_exit = True
            host.closing.close()
            thread.join()


@pytest.fixture
def venue(tmp_path, sqlite_db):
    return Venue(tmp_path, sqlite_db)


@pytest.fixture
def open_site(venue):
    """Return a function that takes what `Venue.configure` does."""
    with ExitStack() as stack:
        yield lambda **config: stack.enter_context(
            served(venue, venue.configure(**config).following_its_file())
        )
