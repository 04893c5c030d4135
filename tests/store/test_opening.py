import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine, inspect

from arena.errors import InputError
from arena.store.bots import list_versions
from arena.store.engine import schema
from arena.store.engine.location import locate
from arena.store.opening import NoDatabase, open_database
from arena.store.tables import metadata
from tests.store.postgres import PASSWORD
from tests.store.records import enter


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused_untouched(path, complaint):
    before = contents(path.parent)
    for create in (False, True):
        with pytest.raises(InputError, match=complaint):
            open_database(path, create=create)
    assert contents(path.parent) == before


def test_the_migrations_make_exactly_the_tables_that_the_models_declare(database):
    with database.read() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": True})
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == schema.REVISIONS[-1]


def test_the_migrations_are_one_chain_in_the_order_of_their_file_names():
    chain = ScriptDirectory(str(schema.MIGRATIONS)).walk_revisions()
    assert [each.revision for each in chain][::-1] == schema.REVISIONS


def test_a_current_database_is_opened_without_importing_alembic(sqlite_db):
    script = (
        "import sys; from arena.store.opening import open_database;"
        "open_database(sys.argv[1], create=True); sys.exit('alembic' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, sqlite_db]).returncode == 0


def test_reading_creates_nothing_and_says_how_to_begin(new_db, tmp_path):
    for _ in range(2):
        with pytest.raises(NoDatabase, match="arena tournament --game"):
            open_database(new_db)
    assert contents(tmp_path) == {}


def test_two_processes_that_create_the_database_at_once_both_succeed(new_db):
    script = (
        "import sys, alembic.command; from arena.store.opening import open_database;"
        "from tests.store.records import enter; print(flush=True); input();"
        "enter(open_database(sys.argv[1], create=True), sys.argv[2])"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    root = Path(__file__).parents[2]
    processes = [
        subprocess.Popen([sys.executable, "-c", script, new_db, name], cwd=root, **pipes)
        for name in "ab"
    ]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"\n")
    for process in processes:
        process.communicate()
    assert [process.returncode for process in processes] == [0, 0]
    with open_database(new_db) as database:
        assert [version.name for version in list_versions(database)] == ["a", "b"]


def test_an_empty_file_with_an_awkward_name_becomes_a_database_with_a_write_ahead_log(tmp_path):
    path = tmp_path / "50% of é?#.db"
    path.touch()
    with open_database(path, create=True) as database, database.read() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode = WAL; CREATE TABLE matches (name)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('0001')",
    ],
)
def test_another_programs_sqlite_file_is_refused_untouched(tmp_path, script):
    run_sql(tmp_path / "other.db", script)
    assert_refused_untouched(tmp_path / "other.db", "not an Arena database")


@pytest.mark.parametrize("data", [b"x", b"match,player,place\n" * 500, b"SQLite format 3\0" * 99])
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, data):
    (tmp_path / "notes").write_bytes(data)
    assert_refused_untouched(tmp_path / "notes", "not an Arena database")


def test_a_folder_is_refused_untouched(tmp_path):
    (tmp_path / "folder").mkdir()
    assert_refused_untouched(tmp_path / "folder", "is a folder")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match=r"There is no folder .*missing"):
        open_database(tmp_path / "missing/arena.db", create=True)


def test_a_truncated_database_is_refused_untouched(sqlite_db):
    path = Path(sqlite_db)
    path.write_bytes(path.read_bytes()[:30_000])
    assert_refused_untouched(path, "is damaged")


def test_a_database_with_a_ruined_page_is_not_written_to(sqlite_db, tmp_path):
    with closing(sqlite3.connect(sqlite_db)) as connection:
        query = "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        page, size = connection.execute(query, ["replays"]).fetchone()
    with Path(sqlite_db).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="is damaged"):
        open_database(sqlite_db, create=True)
    assert contents(tmp_path) == before


def test_a_file_from_a_newer_release_is_refused_untouched(sqlite_db):
    run_sql(sqlite_db, "UPDATE alembic_version SET version_num = '9999'")
    assert_refused_untouched(Path(sqlite_db), "newer release")


def test_the_log_that_a_killed_newer_release_left_is_not_folded_in(sqlite_db, tmp_path):
    with closing(sqlite3.connect(sqlite_db, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
        files = [Path(shutil.copy(sqlite_db + x, f"{tmp_path}/k.db{x}")) for x in ("", "-wal")]
    before = [path.read_bytes() for path in files]
    with pytest.raises(InputError, match="newer release"):
        open_database(files[0], create=True)
    assert [path.read_bytes() for path in files] == before


def test_a_database_restored_from_a_dump_is_still_ours(sqlite_db, tmp_path):
    with open_database(sqlite_db) as database:
        enter(database, "mybot")
    with closing(sqlite3.connect(sqlite_db)) as connection:
        run_sql(tmp_path / "restored.db", "\n".join(connection.iterdump()))
    with open_database(tmp_path / "restored.db") as database:
        assert [version.name for version in list_versions(database)] == ["mybot"]
        with database.read() as connection:
            assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def test_postgres_from_a_newer_release_is_refused(postgres_db):
    with open_database(postgres_db) as database, database.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(InputError, match="newer release") as raised:
        open_database(postgres_db, create=True)
    assert PASSWORD not in str(raised.value)


def test_postgres_with_another_programs_tables_gets_none_of_ours(postgres_server):
    with postgres_server.database() as name:
        engine = create_engine(locate(postgres_server.url(name)).target)
        with engine.begin() as connection:
            connection.exec_driver_sql("CREATE TABLE recipes (name text)")
        with pytest.raises(InputError, match="not an Arena database"):
            open_database(postgres_server.url(name), create=True)
        assert inspect(engine).get_table_names() == ["recipes"]
        engine.dispose()


def test_a_wrong_password_is_explained_but_not_shown(postgres_server):
    with pytest.raises(InputError, match="password authentication failed") as raised:
        open_database(postgres_server.url("postgres", password="mistyped"))
    assert "mistyped" not in str(raised.value)
