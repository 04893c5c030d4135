# ruff: noqa: F811
import shutil

import pytest

from arena.store.competition.accounts import Enrolment, issue_tokens
from arena.store.opening import open_database
from arena.store.tournaments import finish_tournament
from arena.web.visibility import PUBLIC, Visibility
from tests.store.records import begin, record
from tests.web.seasons import (
    OPEN_SEED,
    SEALED_MATCH,
    SEALED_SEED,
    UNFINISHED,
    duel,
    season,  # noqa: F401
    site,  # noqa: F401
    site_over,
)

PAGES = ["", "ladders/1", "bots/alpha", "bots/beta", "tournaments/1", "tournaments/2", "matches"]
JSON = ["tournaments", "tournaments/1", "tournaments/2", "matches", "ladders/1/bots/beta"]


def replays_of(match_id):
    routes = (f"matches/{match_id}/replay.json", f"api/v1/matches/{match_id}/events")
    return [route + seat for route in routes for seat in ("", "?seat=0", "?seat=1")]


def all_that_is_served(client):
    paths = PAGES + [f"api/v1/{each}" for each in JSON]
    for match_id in (1, SEALED_MATCH):
        paths += [f"matches/{match_id}", f"api/v1/matches/{match_id}", *replays_of(match_id)]
    return "\n".join(client.get(path).text for path in paths)


def secrets_in(served):
    words = ["open-log", "open-reason", "sealed-log", "sealed-reason"]
    named = {word: word for word in words}
    named |= {"open-seed": OPEN_SEED.hex(), "sealed-seed": SEALED_SEED.hex()}
    return {name for name, word in named.items() if word in served}


@pytest.fixture
def copy(season, tmp_path):
    path = shutil.copy(season, tmp_path / "copy.db")
    with open_database(path) as database, site_over(path) as client:
        yield database, client


def test_nothing_of_a_deal_in_play_is_served_even_to_the_organiser(site):
    assert secrets_in(all_that_is_served(site)) == {"open-log", "open-reason", "open-seed"}
    assert {site.get(path).status_code for path in replays_of(SEALED_MATCH)} == {403}
    assert "face down" in site.get(f"matches/{SEALED_MATCH}").text


def test_a_deal_opens_with_its_last_match_and_the_seed_with_the_end(copy):
    database, client = copy
    record(database, UNFINISHED, [duel(99, (1, 5))._replace(rotation=1)], 2)
    assert {client.get(path).status_code for path in replays_of(SEALED_MATCH)} == {200}
    opened = secrets_in(all_that_is_served(client))
    assert opened >= {"sealed-log", "sealed-reason"} and "sealed-seed" not in opened
    finish_tournament(database, UNFINISHED)
    assert "sealed-seed" in secrets_in(all_that_is_served(client))


def test_a_new_tournament_with_an_old_seed_seals_the_old_one_again(copy):
    database, client = copy
    begin(database, [1, 2], seed=OPEN_SEED)
    assert secrets_in(all_that_is_served(client)) == set()


@pytest.mark.parametrize(
    ("reader", "secrets"),
    [
        (PUBLIC, set()),
        (Visibility(frozenset({2})), set()),
        (Visibility(frozenset({1})), {"open-log", "open-reason"}),
    ],
)
def test_logs_and_fault_reasons_go_only_to_the_owner_of_the_bot(season, reader, secrets):
    with site_over(season, identify=lambda request: reader) as client:
        assert secrets_in(all_that_is_served(client)) == secrets | {"open-seed"}


def test_a_site_that_is_up_hides_the_logs_once_its_database_has_a_team(copy):
    database, client = copy
    assert "open-log" in client.get("api/v1/matches/1").text
    issue_tokens(database, [Enrolment("member-1", "team-1")])
    assert secrets_in(all_that_is_served(client)) == {"open-seed"}
