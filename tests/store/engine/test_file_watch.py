"""A SQLite file that is removed or replaced while it is in use."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from arena.errors import ArenaError, InputError
from arena.store.bots import list_versions
from arena.store.engine.file_watch import file_uri
from arena.store.opening import open_database
from tests.cli.running import arena, start_arena
from tests.hosting.competitions import eventually
from tests.store.records import enter


def names(path):
    with open_database(path) as database:
        return [version.name for version in list_versions(database)]


@pytest.fixture
def backup(tmp_path):
    with open_database(tmp_path / "backup.db", create=True) as database:
        enter(database, "old")
    return tmp_path / "backup.db"


@pytest.mark.parametrize("fate", ["removed", "renamed", "replaced", "overwritten"])
def test_nothing_more_is_acknowledged_and_the_file_put_there_is_unharmed(sqlite_db, backup, fate):
    path, before = Path(sqlite_db), backup.read_bytes()
    with open_database(path, create=True) as database:
        enter(database, "kept")
        {
            "removed": path.unlink,
            "renamed": lambda: path.rename(path.with_name("elsewhere.db")),
            "replaced": lambda: backup.replace(path),
            "overwritten": lambda: shutil.copyfile(backup, path),
        }[fate]()
        for attempt in (lambda: enter(database, "lost"), lambda: list_versions(database)):
            with pytest.raises(ArenaError, match=f"{fate}.* while in use"):
                attempt()
    rescued = [names(each) for each in path.parent.glob("*-rescued-*.db")]
    assert rescued == ([] if fate == "overwritten" else [["kept"]])
    if fate in ("replaced", "overwritten"):
        assert path.read_bytes() == before and names(path) == ["old"]
    else:
        assert not path.exists()


def test_a_reader_saves_what_another_program_left_in_the_log(sqlite_db):
    path = Path(sqlite_db)
    with open_database(path) as reader:
        list_versions(reader)
        with open_database(path) as writer:
            enter(writer, "kept")
        path.rename(path.with_name("elsewhere.db"))
        with pytest.raises(ArenaError, match="is saved in"):
            list_versions(reader)
    assert [names(each) for each in path.parent.glob("*-rescued-*.db")] == [["kept"]]


def test_a_rescue_that_fails_leaves_the_log_and_no_false_copy(sqlite_db):
    path = Path(sqlite_db)
    with open_database(path) as database:
        enter(database, "kept")
        moved = path.rename(path.with_name("elsewhere.db"))
        moved.write_bytes(b"\xff" * moved.stat().st_size)
        with pytest.raises(ArenaError, match=r"could not be saved.* Its -wal file"):
            list_versions(database)
    assert [each.suffix for each in path.parent.glob("*-rescued-*")] == [".log"]


def test_closing_does_not_write_into_a_file_that_was_copied_over_unnoticed(sqlite_db, backup):
    with open_database(sqlite_db, create=True) as database:
        enter(database, "newer")
        shutil.copyfile(backup, sqlite_db)
    assert names(sqlite_db) == ["old"]


def test_another_programs_checkpoint_or_vacuum_is_no_alarm(sqlite_db):
    with open_database(sqlite_db) as database, closing(sqlite3.connect(sqlite_db)) as other:
        for script in ("CREATE TABLE t AS SELECT zeroblob(999999)", "DROP TABLE t; VACUUM"):
            other.executescript(f"{script}; PRAGMA wal_checkpoint(TRUNCATE)")
            enter(database, script[:4])
        assert len(list_versions(database)) == 2


def test_a_backup_beside_the_log_of_a_killed_program_is_left_alone(tmp_path, sqlite_db, backup):
    with open_database(sqlite_db) as database:
        enter(database, "newer", code="x" * 100)
        with database.write() as connection:
            connection.exec_driver_sql("CREATE TABLE grown AS SELECT zeroblob(99999)")
        shutil.copy(f"{sqlite_db}-wal", f"{backup}-wal")
    with pytest.raises(InputError, match="log of another database"):
        names(backup)
    Path(f"{backup}-wal").unlink()
    assert names(backup) == ["old"]


def test_a_restore_is_refused_while_the_removed_file_is_in_use(tmp_path, sqlite_db, backup):
    with open_database(sqlite_db) as database:
        enter(database, "kept")
        Path(sqlite_db).unlink()
        refusal = arena("db", "copy", sqlite_db, "--db", backup, cwd=tmp_path, status=2)
    assert "still uses the database" in refusal.err
    arena("db", "copy", sqlite_db, "--db", backup, cwd=tmp_path)
    assert names(sqlite_db) == ["old"]


def test_a_tournament_stops_at_once_and_goes_on_from_what_was_saved(tmp_path):
    words = ("tournament", "--game", "perudo", "--players", 2, "--matches", 10**6, "--workers", 1)
    with start_arena(*words, cwd=tmp_path) as process:
        process.stdout.readline()
        eventually(lambda: arena("matches", "--json", "--limit", 1, cwd=tmp_path).out)
        (tmp_path / "arena.db").unlink()
        said = process.communicate()[1]
    [rescued] = tmp_path.glob("*-rescued-*.db")
    assert process.returncode == 1 and str(rescued) in said and "Stopped with 0 " not in said
    resumed = arena(
        "tournament", "--resume", "--max-time", 1, "--json", "--db", rescued, cwd=tmp_path
    )
    assert resumed.json["matches"] > 0


def test_a_windows_share_is_part_of_the_path():
    assert file_uri(PureWindowsPath(r"\\host\share\a b.db")) == "file:////host/share/a%20b.db"
    assert file_uri(PureWindowsPath(r"C:\a.db")) == "file:///C:/a.db"


def test_a_sqlite_that_is_too_old_is_named(sqlite_db, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(ArenaError, match=r"needs 3\.35 or later"):
        open_database(sqlite_db)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_postgresql_that_is_not_utf8_works_or_is_refused_at_the_start(postgres_server, encoding):
    postgres_server.run(f"CREATE DATABASE in_{encoding} ENCODING {encoding} TEMPLATE template0")
    url = postgres_server.url(f"in_{encoding.lower()}")
    if encoding == "LATIN1":
        with pytest.raises(InputError, match="createdb -E UTF8"):
            open_database(url, create=True)
    else:
        with open_database(url, create=True) as database:
            enter(database, "♠")
        assert names(url) == ["♠"]
