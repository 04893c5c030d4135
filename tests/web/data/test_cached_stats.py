import time

import pytest

from arena.store.opening import open_database
from arena.store.tournaments import set_excluded
from arena.web.data.cached_stats import EXACT_UP_TO
from arena.web.visibility import PUBLIC
from tests.store.records import duels, enter
from tests.web.seasons import site_over, text_of


@pytest.fixture
def large(sqlite_db):
    """A ladder that is too large to be rated while a reader waits."""
    with open_database(sqlite_db) as database:
        one, two = enter(database, "one", "two")
        duels(database, {(one, two): EXACT_UP_TO, (two, one): 1})
        with site_over(sqlite_db) as client:
            yield database, client


def until(condition):
    while not condition():
        time.sleep(0.1)


def test_a_large_ladder_answers_with_what_it_has_and_then_catches_up(large, sqlite_db):
    database, client = large
    assert "Working out the history" in text_of(client.get("/ladders/1"))
    until(lambda: "Working out" not in client.get("/ladders/1").text)
    duels(database, {(2, 1): EXACT_UP_TO - 1}, seed=b"more")
    board = client.get("/api/v1/ladders/1").json()
    assert (board["matches"], board["behind"]) == (EXACT_UP_TO + 1, EXACT_UP_TO - 1)
    until(lambda: client.get("/api/v1/ladders/1").json()["matches"] == 2 * EXACT_UP_TO)
    with site_over(sqlite_db, identify=lambda request: PUBLIC) as public:
        until(lambda: "two 50% 2,000–0–2,000" in text_of(public.get("/bots/one")))


def test_an_excluded_tournament_leaves_the_standings_at_once(large):
    database, client = large
    duels(database, {(2, 1): 5}, seed=b"more")
    client.get("/ladders/1")
    set_excluded(database, 2, True)
    assert client.get("/api/v1/ladders/1").json()["matches"] == EXACT_UP_TO + 1
