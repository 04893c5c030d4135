"""A server acknowledges only what it keeps, makes backups, and stays the only one."""

import signal
import threading
from datetime import timedelta
from pathlib import Path

from arena.hosting.backups import Backups
from arena.store.competition.host_lock import host_lock, is_hosted
from arena.store.engine.values import now
from arena.store.opening import open_database
from tests.hosting.competitions import Venue, eventually, good

SUBMIT = "/api/v1/team/submissions"


def test_a_server_whose_file_is_removed_says_so_and_its_backup_restores(venue):
    [token] = venue.issue("a")
    with venue.serving() as server:
        [backup] = eventually(lambda: list(venue.folder.glob("backups/results-*.db")))
        server.verdict(token, server.submit(token, good()))
        Path(venue.db).unlink()
        assert server.ask(SUBMIT, token, "POST", content=good("later")).status_code == 503
        health = server.ask("/health")
        assert health.status_code == 503 and health.json()["database"] is False
        refusal = venue.organise("db", "copy", venue.db, "--db", backup, status=2)
        assert "still uses the database" in refusal.err
        eventually(lambda: "was removed or renamed" in server.log.read_text())
    [rescued] = venue.folder.glob("*-rescued-*.db")
    [team] = venue.organise("host", "status", "--json", "--db", rescued).json["teams"]
    assert team["state"] == "playing"
    venue.organise("db", "copy", venue.db, "--db", backup)
    with venue.serving() as server:
        assert server.verdict(token, server.submit(token, good()))["status"] == "accepted"


def test_backups_thin_out_to_the_last_hours_and_then_one_a_day(venue, stored):
    folder, noon = venue.folder / "backups", now().replace(hour=12)
    folder.mkdir()
    (folder / "results-mine.db").touch()
    (folder / f"another-{noon:%Y%m%d-%H%M%S}.db").touch()
    for hours in range(1, 24 * 9):
        (folder / f"results-{noon - timedelta(hours=hours):%Y%m%d-%H%M%S}.db").touch()
    Backups(stored, venue.configure(), threading.Event()).make(noon)
    kept = sorted((each.name[:19] for each in folder.iterdir()), reverse=True)
    ages = (0, 1, 2, 12, 36, 60, 84)
    assert kept == [
        "results-mine.db",
        *(f"results-{noon - timedelta(hours=n):%Y%m%d-%H}" for n in ages),
        f"another-{noon:%Y%m%d-%H}",
    ]


def cut_connections(postgres_server, url):
    name = url.partition("@/")[2].partition("?")[0]
    postgres_server.run(
        f"SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = '{name}'"
    )


def test_the_lock_is_taken_again_after_postgresql_has_dropped_it(postgres_server, postgres_db):
    with open_database(postgres_db) as database, host_lock(database) as keep:
        cut_connections(postgres_server, postgres_db)
        assert not is_hosted(database)
        assert keep() and is_hosted(database)


def test_a_server_that_has_lost_its_lock_to_another_stops(tmp_path, postgres_server, postgres_db):
    venue = Venue(tmp_path, postgres_db)
    with venue.serving() as server, open_database(postgres_db) as database:
        refusal = venue.organise("db", "copy", postgres_db, status=2)
        assert "A server is using" in refusal.err
        server.process.send_signal(signal.SIGSTOP)
        cut_connections(postgres_server, postgres_db)
        with host_lock(database):
            server.process.send_signal(signal.SIGCONT)
            assert server.process.wait(100) == 1
    assert "Another server already hosts" in server.log.read_text()
