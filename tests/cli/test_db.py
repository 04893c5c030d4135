import pytest

from arena.errors import InputError
from tests.store.postgres import PASSWORD
from tests.store.records import duels, enter


def test_a_database_moves_to_postgres_and_no_password_is_printed(filled, postgres_db, report):
    duels(filled, {tuple(enter(filled, "alpha", "beta")): 3})
    copied = report("db", "copy", postgres_db).out
    assert "Copied 2 bots, 1 tournament and 3 matches to postgresql://" in copied
    for words in (["leaderboard"], ["matches", "--json"]):
        assert report(*words, "--db", postgres_db).out == report(*words).out
    assert PASSWORD not in copied + report("matches", "--db", postgres_db).out


def test_a_missing_source_makes_no_target(tmp_path, report):
    with pytest.raises(InputError, match="no Arena database"):
        report("db", "copy", tmp_path / "backup.db", "--db", tmp_path / "missing.db")
    assert list(tmp_path.iterdir()) == []
