import pytest

from arena.errors import InputError
from arena.store.tournaments import finish_tournament, pause_tournament
from tests.store.records import duels, enter


@pytest.fixture(autouse=True)
def two_tournaments(filled):
    a, b = enter(filled, "alpha", "beta")
    finish_tournament(filled, duels(filled, {(a, b): 5}))
    pause_tournament(filled, duels(filled, {(b, a): 2}, planned=10))


def ranked(report):
    standings = report("leaderboard", "--game", "perudo", "--json").json["standings"]
    return [row["bot"] for row in standings]


def test_a_bot_retires_and_comes_back(report):
    assert "alpha is now retired" in report("retire", "alpha").out
    assert report("retire", "alpha", "--json").json["changed"] is False
    assert ranked(report) == ["beta"]
    assert "alpha (retired)" in report("leaderboard", "--all-versions").out
    report("retire", "alpha", "--undo")
    assert ranked(report) == ["alpha", "beta"]


def test_one_version_cannot_retire(report):
    with pytest.raises(InputError, match="Give just its name: alpha"):
        report("retire", "alpha@1")


def test_a_tournament_is_excluded_and_put_back(report):
    assert "arena exclude 1 --undo" in report("exclude", 1).out
    assert ranked(report) == ["beta", "alpha"]
    assert "finished, excluded" in report("tournaments").out
    assert report("exclude", 1, "--undo", "--json").json["changed"] is True
    assert ranked(report) == ["alpha", "beta"]


def test_the_list_shows_how_far_each_tournament_is_and_never_a_seed(report):
    out = report("tournaments").out
    assert "2/10  interrupted" in out
    assert "arena tournament --resume 2" in out
    listing = report("tournaments", "--json")
    assert [x["status"] for x in listing.json["tournaments"]] == ["finished", "interrupted"]
    assert "seed" not in listing.out
