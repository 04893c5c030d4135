"""Running a reporting command in the test's own process, which saves a second of start-up."""

import pytest

from tests.cli.running import Outcome


@pytest.fixture
def report(capsys, monkeypatch):
    """Return a function that runs a command. Its errors are raised, not printed."""
    # Every test run loads this module, and most have no use for the command line.
    from arena.cli.app import app
    from arena.cli.render.output import console

    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run_command(*words):
        console.cache_clear()
        app(list(map(str, words)), prog_name="arena", standalone_mode=False)
        return Outcome(0, *capsys.readouterr())

    yield run_command
    console.cache_clear()


@pytest.fixture
def filled(sqlite_db, monkeypatch):
    """An open database that the commands use too, for the test to fill."""
    from arena.store.opening import open_database

    monkeypatch.setenv("ARENA_DB", sqlite_db)
    with open_database() as database:
        yield database
