"""The entrant's commands against the site."""

import pytest

from arena.games.registry import find_game
from arena.store.competition.submissions import count_pending
from tests.hosting.competitions import broken, enter, good
from tests.store.records import begin, really_played, record


@pytest.fixture
def logged_in(venue, open_site):
    table = "players = 2\nmove-time = '250ms'\noptions = { lives = 1 }"
    site = open_site(top="upload-size = '1KB'", game=table)
    venue.at_home("me", "login", f"{site.url}/", typed=venue.issue("a")[0])
    (venue.home("me") / "mybot.py").write_bytes(good())
    return site


def test_an_entrant_submits_lists_and_goes_back(venue, logged_in):
    enter(logged_in.database, "a", "1")
    enter(logged_in.database, "a", "2")
    assert venue.at_home("me", "submit", "mybot.py", "--no-wait", "--json").json["version"] == 3
    assert "a@1 is the entry" in venue.at_home("me", "entry", "restore", 1).out
    assert "Those that did: 1, 2." in venue.at_home("me", "entry", "restore", 3, status=2).err
    rows = [line.split() for line in venue.at_home("me", "entry", "show").out.splitlines()[2:]]
    assert [f"{row[1]} {row[-1]}" for row in rows] == [
        "1 playing",
        "3 pending",
        "2 accepted",
        "1 accepted",
    ]


def test_a_check_at_home_has_the_competitions_limits(venue, logged_in):
    (venue.home("me") / "worse.py").write_bytes(broken())
    checked = venue.at_home("me", "bot", "check", "worse.py", "--server", status=1)
    assert "2 players, 250 ms a move" in checked.err and "no such card" in checked.out
    clash = venue.at_home("me", "bot", "check", "mybot.py", "--server", "--bank", 0, status=2)
    assert "leave out --bank" in clash.err


def test_a_bot_over_the_size_limit_is_not_sent(venue, logged_in):
    (venue.home("me") / "big.py").write_text(f"x = {7**4000}")
    for command in (("submit", "big.py"), ("bot", "check", "big.py", "--server")):
        assert "the server takes 1 KB" in venue.at_home("me", *command, status=2).err
    assert count_pending(logged_in.database) == 0


def test_a_token_goes_only_to_the_server_that_it_was_saved_for(venue, logged_in):
    other_name = logged_in.url.replace("127.0.0.1", "localhost")
    assert (
        "needs your token"
        in venue.at_home("me", "entry", "show", "--server", other_name, status=2).err
    )
    venue.at_home("me", "login", logged_in.url, "--forget")
    assert "No server is known" in venue.at_home("me", "entry", "show", status=2).err


def test_a_failed_login_says_why_and_saves_nothing(venue, open_site):
    url = open_site().url
    for address, token, complaint in (
        (url, "arena_wrong", "wrong or has been revoked"),
        (url, "arena_é", "That is no token"),
        (url, "", "No token was given"),
        (f"{url}/elsewhere", "", "hosts no Arena competition"),
        ("arena_misplaced", "", "Give the server as a URL"),
    ):
        assert complaint in venue.at_home("me", "login", address, typed=token, status=2).err
    assert list(venue.home("me").iterdir()) == []


def test_a_team_gets_the_report_on_its_own_bot_and_without_sealed_deals(venue, logged_in):
    database, game = logged_in.database, find_game("perudo")(2)
    venue.issue("b")
    seating = [enter(database, team).version.id for team in "ab"]
    matches = [really_played(game, block, seating) for block in range(5)]
    tournament = begin(database, seating)
    record(database, tournament, matches[:4])
    record(database, tournament, matches[4:], block_size=2)
    words = ("bot", "report", "--game", "perudo", "--server", logged_in.url)
    found = venue.at_home("me", *words, "a", "--json").json
    assert (found["matches"], found["best"]["bot"]) == (4, "b") and found["measures"][0]["best"]
    assert f"{logged_in.url}/matches/" in venue.at_home("me", *words, "a@1").out
    assert "b is not your team" in venue.at_home("me", *words, "b", status=2).err
    assert "Where it loses" not in logged_in.ask("/bots/a", None).text
