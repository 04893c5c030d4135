import pytest
from sqlalchemy import select

from arena.errors import InputError
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from arena.store.engine.copying import copy_database
from arena.store.opening import open_database
from arena.store.standings.leaderboard import ladder_standings
from arena.store.tables import cache, metadata
from arena.store.tournaments import finish_tournament, store_round
from tests.store.records import begin, duels, enter, played, record


def every_row(database):
    with database.read() as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
            if table is not cache
        }


def fill(database):
    a, b = enter(database, "a", "b")
    tournament = duels(database, {(a, b): 3}, settings={"é": [1.5, None]})
    fault = Fault(FaultKind.CRASH, 2, "raised")
    record(database, tournament, [played(9, (b, a), fault=fault, log=(LogEntry(1, "hi"),))])
    store_round(database, tournament, 0, [[0, 1]])
    finish_tournament(database, tournament, {"champion": a})


def test_a_copy_has_every_row_and_can_be_played_on(database, new_db):
    fill(database)
    with open_database(new_db, create=True) as copy:
        counts = copy_database(database, copy)
        assert every_row(copy) == every_row(database)
        assert counts == {name: len(rows) for name, rows in every_row(copy).items()}
        assert ladder_standings(copy, 1) == ladder_standings(database, 1)
        newcomers = enter(copy, "c", "d", "e")
        assert record(copy, begin(copy, newcomers, players=3), [played(0, newcomers)]) == 1


def test_a_copy_never_overwrites_results(database, db):
    fill(database)
    before = every_row(database)
    with open_database(db) as itself, pytest.raises(InputError, match="already holds results"):
        copy_database(database, itself)
    assert every_row(database) == before


def test_a_copy_is_of_one_moment_and_an_interrupted_one_is_empty(database, tmp_path):
    fill(database)
    before = every_row(database)

    def interrupt(done, total):
        if done == total:
            raise KeyboardInterrupt

    def play_on(done, total):
        record(database, 1, [played(100 + done, (1, 2))])

    with open_database(tmp_path / "backup.db", create=True) as copy:
        with pytest.raises(KeyboardInterrupt):
            copy_database(database, copy, interrupt)
        assert not any(every_row(copy).values())
        copy_database(database, copy, play_on)
        assert every_row(copy) == before != every_row(database)
