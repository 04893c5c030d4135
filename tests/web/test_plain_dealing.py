"""The pages name each version in one way, and count only what they say they count."""

import dataclasses
import re

import pytest

from arena.protocol.record import Fault, FaultKind
from arena.store.faults import cause_of
from arena.store.opening import open_database
from arena.store.tournaments import Kind, finish_tournament, set_excluded
from arena.web.visibility import PUBLIC
from tests.store.records import begin, enter, played, record
from tests.web.seasons import Html, duel, play_rounds, site_over, text_of

REASONS = ["raised KeyError: 4♥", "raised KeyError: 10♠", "raised ZeroDivisionError: by zero"]


def crashed(match, reason):
    first, *others = match.record.seats
    first = dataclasses.replace(first, fault=Fault(FaultKind.CRASH, match.record.moves + 1, reason))
    return match._replace(record=dataclasses.replace(match.record, seats=(first, *others)))


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Runs 1 and 3 count, 2 is excluded, 4 compares mine's versions, and 5 is a second group."""
    path = tmp_path_factory.mktemp("plain") / "plain.db"
    with open_database(path, create=True) as database:
        old, rival, *islanders = enter(database, "mine", "rival", "isle-a", "isle-b")
        faulty = [crashed(duel(n, (old, rival)), reason) for n, reason in enumerate(REASONS)]
        sound = [duel(n, (old, rival)) for n in range(3, 24)]
        record(database, begin(database, [old, rival], seed=b"1"), faulty + sound)
        record(
            database,
            begin(database, [old, rival], seed=b"2"),
            [duel(n, (old, rival)) for n in range(30, 36)],
        )
        (new,) = enter(database, "mine", code="better")
        record(
            database,
            begin(database, [new, old], seed=b"3"),
            [duel(n, (new, old)) for n in range(40, 64)],
        )
        given = {"kind": Kind.COMPARE, "rated": False, "settings": {"new": new, "old": old}}
        record(
            database,
            begin(database, [new, old], seed=b"4", **given),
            [crashed(duel(70, (new, old)), "x")],
        )
        record(
            database,
            begin(database, islanders, seed=b"5"),
            [duel(n, islanders) for n in range(80, 84)],
        )
        verdict = {"verdict": "worse", "elo": -40, "low": -70, "high": -10, "new": new, "old": old}
        for number in range(1, 6):
            finish_tournament(database, number, verdict if number == 4 else {})
        set_excluded(database, 2, True)
    return path


@pytest.fixture(scope="module")
def site(db):
    with site_over(db) as client:
        yield client


def count(site, address):
    return len(site.get(f"/api/v1/{address}&limit=200").json()["matches"])


def links(response, part):
    return [each.lstrip("./") for each in Html(response.text).links if part in each]


def test_an_old_version_is_named_marked_and_charted_as_itself(site):
    page = site.get("/bots/mine@1")
    assert "not its latest version mine @1" in text_of(page) and 'class="release"' not in page.text
    assert 'class="release"' in site.get("/bots/mine@2").text
    assert "mine@1" in text_of(site.get("/bots/mine@2")).partition("Versions")[0]
    assert site.get("/matches?bot=mine@2&tournament=3").text.count(" sought") == 24


def test_a_cell_leads_to_as_many_matches_as_it_counts_and_the_others_are_marked(site):
    [cell] = links(site.get("/ladders/1?all_versions=true"), "bot=mine@1&ladder=1&opponent=rival")
    assert count(site, cell) == 24 and count(site, "matches?bot=mine@1&opponent=rival") == 30
    assert site.get("/matches?tournament=2").text.count('"tag">excluded') == 6
    assert "excluded: not on the ladder" in text_of(site.get("/matches/25"))
    shown = {
        int(each.split("/")[1].partition("#")[0])
        for each in links(site.get("/bots/rival"), "matches/")
    }
    assert shown and not shown & set(range(25, 31))


@pytest.mark.parametrize("version", [1, 2])
def test_both_versions_show_their_comparison(site, version):
    page = site.get(f"/bots/mine@{version}")
    assert "mine @2 against mine @1" in text_of(page) and "Worse -40 Elo" in text_of(page)
    assert links(page, "tournaments/4") and ("crash: 1 time" in text_of(page)) == (version == 2)


@pytest.mark.parametrize("path", ["/tournaments/1", "/bots/mine@1"])
def test_each_cause_of_a_fault_has_a_row_that_leads_to_its_matches(site, path):
    assert [count(site, each) for each in links(site.get(path), "like=")] == [2, 1]


def test_a_stranger_is_not_told_which_faults_share_a_reason(db):
    with site_over(db, identify=lambda request: PUBLIC) as site:
        assert [count(site, each) for each in links(site.get("/tournaments/1"), "like=")] == [3]


def test_details_aside_reasons_have_one_cause():
    alike = ["took 250 ms, with 1.5 s allowed", "took 12 s, with 6 s allowed"]
    held = ["holds 4♥ and K♥, and hearts were led", "holds 2♣, 3♣ and 10♣, and clubs were led"]
    assert len({*map(cause_of, alike + held + REASONS)}) == 4


def test_unconnected_groups_stand_apart(site):
    board = site.get("/ladders/1")
    assert "Group 1" in text_of(board) and board.text.count('"rank medal-1"') == 1
    assert re.search(r"Rank \d of 2 in group \d", text_of(site.get("/bots/isle-a")))


def test_a_filter_takes_latest_and_spaces_and_says_what_it_ignores(site):
    assert count(site, "matches?bot=mine@latest") == count(site, "matches?bot=mine@2") == 25
    assert count(site, "matches?bot=rival+") == 30
    answer = site.get("/api/v1/matches?against=rival&page=2&limit=1")
    assert answer.json()["ignored"] == ["against", "page"] and len(answer.json()["matches"]) == 1
    assert site.get("/api/v1/ladders/1?al=1").headers["arena-ignored-parameters"] == "al"
    assert "arena-ignored-parameters" not in site.get("/api/v1/ladders/1?all_versions=1").headers


def test_every_row_of_faults_can_be_reached(sqlite_db):
    with open_database(sqlite_db) as database, site_over(sqlite_db) as site:
        ids = enter(database, *"abcdefghijkl")
        record(
            database,
            begin(database, ids),
            [crashed(played(n, (ids[n], ids[0])), "x") for n in range(1, 12)],
        )
        page = site.get("/tournaments/1")
    assert len(links(page, "like=")) == 11 and "3 more" in text_of(page)


def test_a_swiss_has_one_winner_and_shows_its_round_at_the_top(sqlite_db):
    with open_database(sqlite_db) as database, site_over(sqlite_db) as site:
        ids = enter(database, *"abcdef")
        play_rounds(database, "swiss", ids)
        assert site.get("/tournaments/1").text.count('"rank medal-1"') == 1
        assert all("Won by a" in text_of(site.get(path)) for path in ("/", "/tournaments"))
        play_rounds(database, "swiss", ids, rounds=1)
        text = text_of(site.get("/tournaments/2"))
    assert re.search(r"Round 2 of \d", text) and text.index("Now playing") < text.index(
        "Swiss table"
    )


def test_a_knockouts_tables_keep_their_places_and_show_running_scores(sqlite_db):
    def first_round(page):
        return re.findall(
            "<bdi>(.)</bdi>", page.text.partition("scroller bracket")[2].partition("</section>")[0]
        )

    with open_database(sqlite_db) as database, site_over(sqlite_db) as site:
        ids = enter(database, *"abcdefg")
        play_rounds(database, "knockout", ids)
        begun = play_rounds(database, "knockout", ids, rounds=0)
        record(database, begun, [played(0, (ids[1], ids[6]), (1, 2))], 2)
        ended, under_way = site.get("/tournaments/1"), site.get("/tournaments/2")
    assert first_round(ended) == first_round(under_way) == list("adebgcf")
    assert "b 100%" in text_of(under_way) and under_way.text.count("To be drawn") == 3
