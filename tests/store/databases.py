"""Fixtures that give any test a real database, once on SQLite and once on PostgreSQL."""

import shutil

import pytest

from tests.store.postgres import running_server

KINDS = ("sqlite", "postgres")


@pytest.fixture(scope="session")
def postgres_server():
    with running_server() as server:
        yield server


@pytest.fixture(scope="session")
def _postgres_template(postgres_server):
    with postgres_server.database() as name:
        _open(postgres_server.url(name), create=True).close()
        yield name


@pytest.fixture(scope="session")
def _sqlite_template(tmp_path_factory):
    path = tmp_path_factory.mktemp("template") / "arena.db"
    _open(path, create=True).close()
    return path


@pytest.fixture
def sqlite_db(_sqlite_template, tmp_path):
    """The path of a database with our tables and no rows."""
    return str(shutil.copy(_sqlite_template, tmp_path / "results.db"))


@pytest.fixture
def postgres_db(postgres_server, _postgres_template):
    """The URL of a database with our tables and no rows."""
    with postgres_server.database(_postgres_template) as name:
        yield postgres_server.url(name)


@pytest.fixture(params=KINDS)
def db(request):
    """What to give --db for a database with our tables and no rows."""
    return request.getfixturevalue(f"{request.param}_db")


@pytest.fixture(params=KINDS)
def new_db(request, tmp_path):
    """What to give --db for a place that has no tables yet."""
    if request.param == "sqlite":
        yield str(tmp_path / "new.db")
    else:
        server = request.getfixturevalue("postgres_server")
        with server.database() as name:
            yield server.url(name)


@pytest.fixture
def database(db):
    """The database of `db`, open."""
    with _open(db) as opened:
        yield opened


def _open(given, create=False):
    # Every test run loads this module, and most have no use for the store.
    from arena.store.opening import open_database

    return open_database(given, create=create)
