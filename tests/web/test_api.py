# ruff: noqa: F811
import pytest

from tests.cli.running import arena
from tests.web.seasons import OPEN_LOG, OPEN_SEED, season, site, text_of  # noqa: F401


def get(site, path):
    return site.get(f"/api/v1/{path}").raise_for_status().json()


def test_standings_are_those_of_the_command_line(site, season):
    printed = arena("leaderboard", "-g", "perudo", "--json", "--db", season, cwd=season.parent).json
    served = get(site, "ladders/1")["standings"]
    assert len(served) == 4
    for ours, theirs in zip(served, printed["standings"], strict=True):
        assert ours.pop("params") == theirs.pop("params")
        assert ours == pytest.approx(theirs, abs=0.01)


def test_the_lists_hold_what_was_played(site):
    assert [(x["game"], x["matches"]) for x in get(site, "ladders")] == [("perudo", 13)]
    assert [x["id"] for x in get(site, "tournaments")] == [2, 1]
    assert [x["number"] for x in get(site, "bots/beta")["versions"]] == [1, 2]
    assert get(site, "bots/beta") in get(site, "bots")
    assert get(site, "games")[1]["table_sizes"] == list(range(2, 20))


def test_a_finished_tournament_gives_its_seed_and_entrants(site):
    tournament = get(site, "tournaments/1")
    assert (tournament["status"], tournament["seed"]) == ("finished", OPEN_SEED.hex())
    assert tournament["entrants"][0] == {"bot": "alpha", "version": 1}
    assert [row["matches"] for row in tournament["standings"]] == [6] * 4


def test_paging_visits_every_match_once(site):
    seen, older = [], ""
    while older is not None:
        page = get(site, f"matches?limit=5&before={older}")
        seen, older = seen + [each["id"] for each in page["matches"]], page["older"]
    assert seen == list(range(13, 0, -1))


def test_won_and_lost_go_by_the_place_of_the_bot(site):
    def places(result):
        found = get(site, f"matches?bot=alpha&result={result}")["matches"]
        return {seat["place"] for x in found for seat in x["seats"] if seat["bot"] == "alpha"}

    assert (places("won"), places("lost")) == ({1}, {2})
    assert site.get("/api/v1/matches?result=won").status_code == 422


def test_a_match_has_its_faults_and_logs(site):
    first, second = get(site, "matches/1")["seats"]
    assert (first["fault"], first["log"]) == ("crash", [{"move": 1, "text": OPEN_LOG}])
    assert (second["fault"], second["log"]) == (None, [])


def test_a_seat_is_told_only_of_its_own_hand(site):
    def dealt(query):
        texts = [x["text"] for x in get(site, f"matches/2/events{query}") if x["move"] == 0]
        return sum(" is dealt " in text for text in texts)

    assert (dealt(""), dealt("?seat=0")) == (2, 1)


def test_a_career_ends_at_the_present_rating(site):
    career = get(site, "ladders/1/bots/alpha")
    assert career["history"][-1]["elo"] == career["standing"]["elo"]
    assert sum(x["ahead"] + x["level"] + x["behind"] for x in career["opponents"]) == 7
    assert [x["matches"] for x in career["seats"]] == [3, 4]


def test_the_api_is_read_only_and_fails_in_json(site):
    assert site.post("/api/v1/matches").status_code == 405
    assert site.get("/api/v1/ladders/9").json() == {"detail": "There is no ladder 9."}
    assert site.get("/api/v1/ladders/x").json()["detail"].startswith("ladder_id: ")


def test_the_reference_covers_every_route_and_type_of_the_openapi_document(site):
    document, text = site.get("/openapi.json").json(), text_of(site.get("/api"))
    assert len(document["paths"]) == 11
    for path, methods in document["paths"].items():
        assert path in text and list(methods) == ["get"]
        assert "$ref" in str(methods["get"]["responses"]["200"])
    assert all(name in text for name in document["components"]["schemas"])
