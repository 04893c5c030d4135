import pytest

from tests.hosting.competitions import Venue


@pytest.fixture
def venue(tmp_path, sqlite_db):
    return Venue(tmp_path, sqlite_db)
