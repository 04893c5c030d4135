# ruff: noqa: F811
import re
import shutil
from itertools import pairwise
from urllib.parse import quote

import pytest

from arena.store.bots import set_retired
from arena.store.opening import open_database
from arena.store.tables import ladders, replays
from arena.store.tournaments import Kind, finish_tournament, pause_tournament
from arena.web.visibility import PUBLIC
from tests.store.records import begin, duels, enter
from tests.web.seasons import (
    HOSTILE,
    OPEN_REASON,
    Html,
    crawl,
    fill_season,
    play_rounds,
    season,  # noqa: F401
    site,  # noqa: F401
    site_over,
    text_of,
)


@pytest.fixture(scope="module")
def everything(site):
    return crawl(site)


@pytest.fixture
def blank(sqlite_db):
    with open_database(sqlite_db) as database, site_over(sqlite_db) as client:
        yield database, client


def match_ids(response):
    return [int(each) for each in re.findall(r'href="\./matches/(\d+)"', response.text)]


def test_every_link_on_the_site_leads_somewhere(everything):
    assert {url: x.status_code for url, x in everything.items() if x.status_code != 200} == {}
    paths = {answer.url.path for answer in everything.values()}
    wanted = ["/ladders/1", "/bots/alpha@1", "/bots/..@1", "/tournaments/2", "/rules/perudo"]
    assert paths >= {*wanted, "/matches/1/replay.json", "/docs/first-bot", "/openapi.json"}


def test_no_page_has_inline_code_or_loads_anything_from_elsewhere(everything):
    for url, answer in everything.items():
        assert "default-src 'none'" in answer.headers["content-security-policy"]
        if "html" in answer.headers["content-type"]:
            for tag, attrs in Html(answer.text).elements:
                assert tag != "style" and (tag != "script" or "src" in attrs), url
                assert not any(name == "style" or name.startswith("on") for name in attrs), url
                if tag != "a":
                    assert "//" not in attrs.get("src", attrs.get("href", "")), url


def test_names_and_fault_reasons_stay_text(everything, site):
    pages = [Html(x.text) for x in everything.values() if "html" in x.headers["content-type"]]
    assert not any(tag == "marquee" for page in pages for tag, _ in page.elements)
    assert HOSTILE in text_of(site.get(f"/bots/{quote(HOSTILE)}"))
    assert OPEN_REASON in text_of(site.get("/matches/1"))


def test_the_leaderboard_shows_the_standings_in_order(site):
    rows = site.get("/api/v1/ladders/1").json()["standings"]
    table = text_of(site.get("/ladders/1")).partition("A move")[2]
    tags = r"(\D|@\d|\d fault)*"
    spots = [re.search(f"{re.escape(x['bot'])} {tags}{x['elo']:.0f}", table) for x in rows]
    assert len(spots) == 4
    assert [each.start() for each in spots] == sorted(each.start() for each in spots)


def test_older_and_retired_versions_are_listed_only_on_request(blank):
    database, client = blank
    old, rival = enter(database, "mybot", "rival")
    (new,) = enter(database, "mybot", code="better")
    duels(database, {(old, rival): 3, (new, rival): 3})
    set_retired(database, "rival", True)
    usual, every = (client.get(f"/ladders/1?all_versions={x}").text for x in (False, True))
    assert ["mybot@2" in usual, "mybot@1" in usual, "rival@1" in usual] == [True, False, False]
    assert "mybot@1" in every and "rival@1" in every


def test_a_large_field_is_paged_and_can_be_searched(blank):
    database, client = blank
    ids = enter(database, *(f"team-{n:02}" for n in range(60)))
    duels(database, dict.fromkeys(pairwise(ids), 1))

    def listed(query):
        return set(re.findall(r"bots/(team-\d+)", client.get(f"/ladders/1?{query}").text))

    podium = listed("find=nobody")
    assert (len(podium), len(listed("")), len(listed("page=2") - podium)) == (3, 50, 10)
    assert listed("find=TEAM-41, m-57") - podium == {"team-41", "team-57"}
    assert client.get("/ladders/1?page=3").status_code == 404


def test_a_bot_page_gives_anyone_its_results_by_opponent_and_by_seat(blank, sqlite_db):
    database, client = blank
    mybot, rival = enter(database, "mybot", "rival")
    duels(database, {(mybot, rival): 3, (rival, mybot): 1})
    assert "rival noise 75%" in text_of(client.get("/bots/mybot"))
    with site_over(sqlite_db, identify=lambda request: PUBLIC) as public:
        page = public.get("/bots/mybot")
    assert "rival 75% 3–0–1" in text_of(page)
    assert "0 100% 1.00 3 1 0% 2.00 1" in text_of(page)
    assert "Time a move 25 ms" in text_of(page)
    assert re.findall(r'href="\.\./matches/(\d+)"', page.text) == ["4"]


def test_a_sample_and_a_bot_of_the_same_name_have_a_page_each(blank):
    database, client = blank
    ours, sample = enter(database, "twin") + enter(database, "twin", sample=True)
    duels(database, {(ours, sample): 4})
    assert "Won 100%" in text_of(client.get("/bots/twin"))
    assert "Won 0%" in text_of(client.get("/bots/twin?sample=true"))


def test_a_bot_and_a_tournament_without_matches_have_pages(blank):
    database, client = blank
    pause_tournament(database, begin(database, enter(database, "mybot", "rival"), planned=10))
    assert "no rated match" in text_of(client.get("/bots/mybot"))
    assert "arena tournament --resume 1" in text_of(client.get("/tournaments/1"))
    assert {client.get(x).status_code for x in ("/", "/ladders", "/ladders/1", "/matches")} == {200}


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ("bot=alpha&opponent=beta", [13, 7, 1]),
        ("bot=alpha&opponent=beta@1", [7, 1]),
        ("fault=true&bot=&opponent=&result=&ladder=", [13, 1]),
        ("bot=alpha&fault=true", [1]),
        ("tournament=2", [13]),
        ("limit=3&before=5", [4, 3, 2]),
    ],
)
def test_matches_are_filtered(site, query, ids):
    assert match_ids(site.get(f"/matches?{query}")) == ids


def test_the_older_link_keeps_the_filters(site):
    first = site.get("/matches?bot=alpha&limit=4")
    (older,) = (a["href"] for _, a in Html(first.text).elements if a.get("rel") == "next")
    assert match_ids(first) + match_ids(site.get(older[1:])) == [13, 9, 8, 7, 3, 2, 1]


def test_a_misspelt_bot_is_corrected_beside_the_form(site):
    page = site.get("/matches?bot=alpah")
    assert page.status_code == 404
    assert "Did you mean alpha?" in page.text and 'value="alpah"' in page.text


def test_a_knockout_shows_its_bracket_as_far_as_it_is_drawn(blank):
    database, client = blank
    ids = enter(database, "a", "b", "c", "d", "e")
    whole = text_of(client.get(f"/tournaments/{play_rounds(database, 'knockout', ids)}"))
    begun = text_of(client.get(f"/tournaments/{play_rounds(database, 'knockout', ids, rounds=1)}"))
    assert "Champion a" in whole
    assert "Round 1 1 a bye 4 d 100% 5 e 0% 2 b bye 3 c bye" in whole
    assert "Semi-finals 1 a 100% 4 d 0% 2 b 100% 3 c 0% Final 1 a 100% 2 b 0%" in whole
    assert "Semi-finals 1 a 4 d 2 b 3 c Final To be drawn" in begun


def test_a_large_knockout_lists_its_early_rounds_beneath_the_bracket(blank):
    database, client = blank
    play_rounds(database, "knockout", enter(database, *map(str, range(40))), players=4)
    text = text_of(client.get("/tournaments/1"))
    assert text.index("Final") < text.index("Round 1 · 10 tables · 40 matches")


def test_a_swiss_shows_its_table_and_its_rounds(blank):
    database, client = blank
    play_rounds(database, "swiss", enter(database, "a", "b", "c", "d"))
    text = text_of(client.get("/tournaments/1"))
    assert "Opponents 1 a 100%" in text
    assert "Round 1 · 2 tables · 4 matches a 100% d 0%" in text


def test_a_comparison_shows_its_verdict(blank):
    database, client = blank
    new, old = enter(database, "new", "old")
    duels(database, {(new, old): 2}, kind=Kind.COMPARE, schedule="compare", rated=False)
    found = {"new": new, "old": old, "verdict": "better", "elo": 80.2, "low": 12.0, "high": None}
    finish_tournament(database, 1, found)
    assert "Better +80 Elo (at least 12)" in text_of(client.get("/tournaments/1"))


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/matches/99", "There is no match 99. The latest is match 13."),
        ("/ladders/7", "There is no ladder 7."),
        ("/tournaments/7", "There is no tournament 7."),
        ("/bots/alpah", "Did you mean alpha?"),
        ("/bots/alpha@5", "it has 1 version"),
        ("/rules/perudoo", "Did you mean perudo?"),
        ("/docs/first-bots", "Did you mean first-bot?"),
        ("/matches/1/replay.json?seat=2", "the seats 0 to 1"),
        ("/some/where/else", "There is no such page."),
    ],
)
def test_an_unknown_id_gives_a_helpful_404_whose_links_work(site, path, words):
    page = site.get(path)
    assert page.status_code == 404 and words in text_of(page)
    assert site.get(page.url.join(Html(page.text).links[0])).status_code == 200


def test_no_odd_parameter_gives_a_500(site):
    paths = ["ladders/{}", "tournaments/{}", "matches/{}", "bots/{}", "bots/alpha@{}"]
    paths += ["matches?bot={}", "matches?before={}", "matches?ladder={}", "matches?result={}"]
    paths += [f"api/v1/{each}" for each in paths] + ["api/v1/ladders/1/bots/{}"]
    paths += ["rules/{}", "docs/{}", "static/{}", "ladders/1?page={}", "bots/alpha?ladder={}"]
    paths += ["matches/1/replay.json?seat={}", "api/v1/matches/1/events?seat={}"]
    odd = ["-1", "9" * 30, "9" * 5000, "%00%ff%ed%a0%80", "..%2f..%2fapp.py"]
    statuses = {
        (x, value[:30]): site.get(x.format(value)).status_code for x in paths for value in odd
    }
    assert {asked: status for asked, status in statuses.items() if status // 100 != 4} == {}


def test_results_outlive_their_game_and_a_damaged_replay_is_explained(season, tmp_path):
    copy = shutil.copy(season, tmp_path / "copy.db")
    with open_database(copy) as database, site_over(copy) as client:
        with database.write() as connection:
            connection.execute(replays.update(), {"replay": b"damaged"})
        answer = client.get("/matches/2/replay.json")
        assert answer.status_code == 409 and "arena verify" in answer.text
        with database.write() as connection:
            connection.execute(ladders.update(), {"game": "gone"})
        assert "needs the game gone" in text_of(client.get("/matches/2"))
        pages = ("/", "/ladders/1", "/bots/alpha", "/tournaments/1", "/matches")
        assert {client.get(each).status_code for each in pages} == {200}


def test_the_pages_work_on_postgresql(postgres_db):
    with open_database(postgres_db) as database:
        fill_season(database)
    with site_over(postgres_db) as client:
        for path in ("/", "/ladders/1", "/bots/alpha", "/tournaments/1", "/matches/1"):
            assert "alpha" in client.get(path).raise_for_status().text
        for path in ("/bots/%00", f"/matches/{10**30}", f"/matches/{-(10**30)}"):
            assert client.get(path).status_code == 404
