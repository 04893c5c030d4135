"""Every route, tried by a stranger and by a rival, shows and changes nothing of a team's."""

import itertools
import json
import re
from dataclasses import replace

import pytest

from arena.bots.source.snapshot import unpack
from arena.games.registry import find_game
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from arena.store.competition.submissions import (
    SubmissionStatus,
    settle_submission,
    team_submissions,
)
from arena.store.tournaments import Kind, finish_tournament
from tests.cli.running import start_arena
from tests.hosting.competitions import GAME, Server, enter, good
from tests.store.records import begin, really_played, record

SECRETS = {"secret-code", "secret-log", "secret-reason", "secret-report"}
NAMED = {
    "game": [GAME],
    "path": ["scene.js"],
    "name": ["victim"],
    "reference": ["victim@1"],
    "match_id": [1, 2],
    "submission_id": [1, 2],
}
QUERIES = [
    {},
    {"seat": 0, "name": "victim", "team": "victim", "bot": "victim", "fault": True, "version": 1},
]


@pytest.fixture
def site(venue, open_site):
    site = open_site()
    site.tokens = dict(
        zip(("victim", "rival", "boss"), venue.issue("victim", "rival", None), strict=True)
    )
    victim = enter(site.database, "victim", "secret-code")
    failed = enter(site.database, "victim", "secret-code again", SubmissionStatus.PENDING)
    settle_submission(site.database, failed, SubmissionStatus.REJECTED, "secret-report")
    seating = victim.version.id, enter(site.database, "rival").version.id
    matches = [really_played(find_game(GAME)(2), block, seating) for block in (0, 1)]
    fault = Fault(FaultKind.CRASH, matches[1].record.moves + 1, "raised secret-reason")
    matches = [
        with_seat_0(matches[0], log=(LogEntry(1, "secret-log"),)),
        with_seat_0(matches[1], fault=fault),
    ]
    record(site.database, begin(site.database, seating), matches)
    site.victim = victim.team
    return site


def with_seat_0(played, **changes):
    first, *others = played.record.seats
    return played._replace(
        record=replace(played.record, seats=(replace(first, **changes), *others))
    )


def routes_of(router, prefix=""):
    """Yield each (method, path), also of routers within routers."""
    for route in router.routes:
        if inner := getattr(route, "original_router", None):
            yield from routes_of(inner, prefix + route.include_context.prefix)
        for method in getattr(route, "methods", None) or ():
            yield method, prefix + route.path_format


def everything(site, token):
    """Ask every route about the victim, and yield the method, the route and the answer."""
    routes = {route for route in routes_of(site.app) if route[0] != "HEAD"}
    assert len(routes) > 35
    for method, route in sorted(routes):
        names = re.findall(r"{(\w+)}", route)
        for values, query in itertools.product(
            itertools.product(*(NAMED.get(name, [1]) for name in names)), QUERIES
        ):
            path = route.format(**dict(zip(names, values, strict=True)))
            body = {} if method == "GET" else {"content": good()}
            answer = site.ask(path, token, method, params=query, **body)
            assert answer.status_code < 500, (method, path, query)
            yield method, route, answer


def secrets_in(answer):
    is_zip = answer.content[:2] == b"PK"
    content = b"".join(unpack(answer.content).values()) if is_zip else answer.content
    return {secret for secret in SECRETS if secret.encode() in content}


def test_anyone_gets_a_games_scene(site):
    answer = site.ask(f"/static/replay/{GAME}-v1/scene.js", None)
    assert answer.status_code == 200 and "export default" in answer.text


@pytest.mark.parametrize("who", ["nobody", "rival", "revoked"])
def test_no_route_shows_or_changes_another_teams_bots(site, venue, who):
    token = site.tokens.get(who)
    if who == "revoked":
        token = site.tokens["victim"]
        venue.organise("host", "tokens", "revoke", "of victim")
    before = team_submissions(site.database, site.victim)
    for method, route, answer in everything(site, token):
        assert not secrets_in(answer), (method, route)
        if who != "rival" and route.startswith(("/api/v1/team", "/team/")):
            assert answer.status_code == 401, (method, route)
    assert team_submissions(site.database, site.victim) == before


@pytest.mark.parametrize("who", ["victim", "boss"])
def test_the_team_and_the_organiser_can_read_it_all(site, who):
    found = (secrets_in(answer) for *_, answer in everything(site, site.tokens[who]))
    assert set().union(*found) == SECRETS


@pytest.fixture
def graded(site):
    """Tournament 2 is a grading. The victim played match 3 of it, and the rival match 4."""
    grading = begin(site.database, kind=Kind.GRADING, seed=b"its own", rated=False)
    baseline, game = enter(site.database, "baseline").version.id, find_game(GAME)(2)
    entries = [enter(site.database, team).version.id for team in ("victim", "rival")]
    matches = [really_played(game, 5 + n, (entry, baseline)) for n, entry in enumerate(entries)]
    record(site.database, grading, matches)
    finish_tournament(site.database, grading)
    return site


@pytest.mark.parametrize(
    ("who", "own"), [("nobody", []), ("victim", [3]), ("rival", [4]), ("boss", [4, 3])]
)
def test_a_grading_is_the_organisers_but_for_a_teams_own_matches(graded, who, own):
    def ask(path):
        return graded.ask(path, graded.tokens.get(who))

    for query in ("tournament=2", "bot=baseline"):
        assert [each["id"] for each in ask(f"/api/v1/matches?{query}").json()["matches"]] == own
    for route in ("/matches/{}", "/matches/{}/replay.json", "/api/v1/matches/{}"):
        assert [n for n in (4, 3) if ask(route.format(n)).is_success] == own
    standings = [ask(f"{root}/tournaments/2").is_success for root in ("", "/api/v1")]
    linked = ["tournaments/2" in ask(path).text for path in ("/tournaments", "/ladders/1")]
    listed = len(ask("/api/v1/tournaments").json()) == 2
    assert {*standings, any(linked), listed} == {who == "boss"}


def test_a_static_site_holds_no_grading(graded, venue):
    assert json.loads(venue.organise("site", "public", "--json").out)["replays"] == [2, 1]
    assert [file.name for file in (venue.folder / "public/tournaments").iterdir()] == ["1.html"]


def test_a_static_site_holds_none_of_it(site, venue):
    venue.organise("site", "public")
    files = [file for file in (venue.folder / "public").rglob("*") if file.is_file()]
    assert any("replay" in file.name and b"victim" in file.read_bytes() for file in files)
    assert not any(b"secret-" in file.read_bytes() for file in files)


def test_a_site_served_without_the_config_holds_none_of_it(site, venue):
    with start_arena("serve", "--port", 0, "--db", venue.db, cwd=venue.folder) as process:
        try:
            url = re.search(r"http://\S+(?=/)", process.stdout.readline())[0]
            answer = Server(process, url, None).ask("/api/v1/matches/1")
        finally:
            process.kill()
    assert answer.status_code == 200 and not secrets_in(answer)
