import pytest

from arena.store.opening import open_database
from tests.hosting.competitions import Venue


@pytest.fixture
def venue(tmp_path, sqlite_db):
    return Venue(tmp_path, sqlite_db)


@pytest.fixture
def stored(venue):
    """The venue's database, open."""
    with open_database(venue.db) as database:
        yield database
