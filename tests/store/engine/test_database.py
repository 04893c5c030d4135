import pytest
from sqlalchemy import func, select

from arena.errors import ArenaError
from arena.store.opening import open_database
from arena.store.tables import bots
from arena.store.tournaments import get_tournament
from tests.store.records import begin, enter, played, record

COUNT_BOTS = select(func.count()).select_from(bots)


def test_a_reader_sees_one_moment_and_holds_up_no_writer(database):
    with database.read() as connection:
        assert connection.scalar(COUNT_BOTS) == 0
        enter(database, "mybot")
        assert connection.scalar(COUNT_BOTS) == 0
    with database.read() as connection:
        assert connection.scalar(COUNT_BOTS) == 1


def test_several_reads_can_see_one_moment_while_a_write_sees_the_present(database):
    def count():
        with database.read() as connection:
            return connection.scalar(COUNT_BOTS)

    with database.at_one_moment():
        assert count() == 0
        enter(database, "mybot")
        with database.at_one_moment():
            assert count() == 0
        with database.all_or_nothing():
            assert count() == 1
        assert count() == 0
    assert count() == 1


def test_a_writer_holds_up_no_reader(database):
    with database.write() as writing:
        writing.execute(bots.insert(), {"name": "mybot", "sample": False, "retired": False})
        with database.read() as reading:
            assert reading.scalar(COUNT_BOTS) == 0


def test_several_writes_can_be_made_all_or_nothing(database):
    with pytest.raises(KeyError), database.all_or_nothing():
        enter(database, "mybot")
        with database.all_or_nothing(), database.read() as reading:
            assert reading.scalar(COUNT_BOTS) == 1
        raise KeyError
    with database.read() as reading:
        assert reading.scalar(COUNT_BOTS) == 0


def test_a_writer_whose_turn_never_comes_says_so(database):
    with database.write(), pytest.raises(ArenaError, match="locked"), database.write(wait_s=0.01):
        pass
    assert enter(database, "mybot")


def test_a_full_disk_is_a_plain_error_after_which_recording_can_go_on(sqlite_db):
    with open_database(sqlite_db) as database:
        pair = enter(database, "a", "b")
        tournament = begin(database, pair)
        matches = [played(block, pair) for block in range(500)]
        record(database, tournament, matches[:5])
        with database.read() as connection:
            connection.exec_driver_sql("PRAGMA max_page_count = 1")  # SQLite's own disk quota.
        with pytest.raises(ArenaError, match="is full") as raised:
            record(database, tournament, matches)
        assert type(raised.value) is ArenaError
    with open_database(sqlite_db, create=True) as database:
        assert get_tournament(database, tournament).matches == 5
        assert record(database, tournament, matches) == 495
