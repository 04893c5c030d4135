"""Plug-ins' replay scenes in Chromium, from a real `arena serve` and a real `arena site`."""

import re
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect
from starlette.staticfiles import StaticFiles

from arena.referee.job import Clock, Played
from arena.store.opening import open_database
from arena.store.tournaments import create_tournament
from tests.cli.running import arena, start_arena
from tests.conformance.kuhn import kuhn_poker
from tests.plugins.offering import offer
from tests.store.records import enter, record
from tests.web.browser import browser, page  # noqa: F401
from tests.web.replays import record_of
from tests.web.test_in_browser import PREFIX, under_a_sub_path

# ruff: noqa: F811

KUHN = "from tests.conformance.kuhn import kuhn_poker\nOffered = kuhn_poker.KuhnPoker\n"
VERSIONS = """
from arena_sdk.plugin import Capabilities

def with_scene(number):
    class Later(kuhn_poker.KuhnPoker):
        version, capabilities = number, Capabilities(scene=f"offer0:scene{number}")
    return Later

Offered = [Offered, *map(with_scene, range(2, 7))]
"""
PLAIN, UNPARSABLE, NO_DRAW, FAILING_LATER, NO_FOLDER = range(2, 7)
SCRIPTS = {
    PLAIN: """
        import { card, html } from "../kit.js";
        import { words } from "./parts/words.js";
        export default { draw: () => html(".mine", words, card("A♠")) };""",
    UNPARSABLE: "export default {",
    NO_DRAW: "export default {};",
    FAILING_LATER: """
        import { html } from "../kit.js";
        export default { draw: (_, { move }) => (move ? missing() : html(".mine")) };""",
}
RECORD = record_of(kuhn_poker.KuhnPoker(), seed=b"1")  # A bet is called.


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """Where and how to run `arena`. Match N is played under version N of the rules."""
    folder = tmp_path_factory.mktemp("scenes")
    for version, script in SCRIPTS.items():
        (scene := folder / f"scene{version}").joinpath("parts").mkdir(parents=True)
        (scene / "scene.js").write_text(script, encoding="utf-8")
        (scene / "scene.css").write_text(".mine, .generic { order: 7; }")
        (scene / "parts/words.js").write_text('export const words = "My table";')
    with closing(open_database(folder / "arena.db", create=True)) as database:
        seating = enter(database, "ann", "bob")
        for version in range(1, NO_FOLDER + 1):
            game = type("Later", (kuhn_poker.KuhnPoker,), {"version": version})()
            plan = {"seed": b"%d" % version, "schedule": "round-robin", "settings": {}}
            tournament = create_tournament(
                database, game=game, clock=Clock(), entrant_ids=seating, planned=None, **plan
            )
            record(database, tournament.id, [Played(0, 0, seating, RECORD)])
    return {"cwd": folder, "env": offer(folder, {"kuhn-poker": KUHN + VERSIONS})}


@pytest.fixture(scope="module")
def served(project):
    with start_arena("serve", "--port", 0, **project) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline())[0] + "matches/{}"
        finally:
            server.kill()


@pytest.fixture(scope="module")
def exported(project):
    arena("site", "public", **project)
    with under_a_sub_path(StaticFiles(directory=project["cwd"] / "public")) as client:
        yield str(client.base_url.join(PREFIX)) + "/matches/{}.html"


@pytest.fixture(params=["served", "exported"])
def address(request):
    return request.getfixturevalue(request.param).format


def test_kuhn_pokers_scene_hides_the_other_card_until_the_showdown(page, address):
    *_, last = RECORD.steps(kuhn_poker.KuhnPoker())
    mine, theirs, _ = map(repr, last.match.state.deck)
    page.goto(address(1) + "#move=0&seat=0")
    own, other = (page.locator(f".seat[data-seat='{seat}'] .card") for seat in (0, 1))
    expect(own).to_have_attribute("data-card", mine)
    expect(other).to_have_attribute("data-card", "")
    expect(page.locator(".pot .chip")).to_have_count(2)
    expect(page.locator(".pot")).to_have_css("display", "flex")
    page.keyboard.press("End")
    expect(other).to_have_attribute("data-card", theirs)
    expect(page.locator(".pot .chip")).to_have_count(4)
    expect(page.locator(".result-heading")).to_contain_text("Chips")


def test_each_rules_version_has_its_own_scene_which_needs_only_draw(page, address):
    page.emulate_media(reduced_motion="no-preference")
    page.goto(address(PLAIN))
    expect(page.locator(".mine")).to_have_css("order", "7")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".viewer")).to_have_attribute("data-move", "1")
    expect(page.locator(".mine")).to_contain_text("My table")


@pytest.mark.parametrize(
    ("match", "cause"),
    [(UNPARSABLE, "SyntaxError"), (NO_DRAW, "draw"), (FAILING_LATER, "missing is not defined")],
)
def test_a_scene_that_fails_gives_way_to_the_generic_one(page, served, match, cause):
    page.goto(served.format(match))
    expect(page.locator(".viewer")).to_have_attribute("aria-busy", "false")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".viewer")).to_have_attribute("data-move", "1")
    expect(page.locator(".generic")).to_have_css("order", "0")
    assert cause in page.errors.pop()


def test_a_scene_whose_folder_is_missing_gives_way_too(page, address):
    page.goto(address(NO_FOLDER))
    expect(page.locator(".generic .card")).to_have_count(2)


@pytest.mark.parametrize(
    "path",
    [
        "kuhn-poker-v2/%2e%2e/offer0.py",
        "kuhn-poker-v2/{folder}/offer0.py",
        "kuhn-poker-v2/parts",
        "kuhn-poker-v6/scene.js",
        "kuhn-poker-v9/scene.js",
        "chess-v1/scene.js",
    ],
)
def test_only_the_files_in_a_declared_folder_are_served(served, project, path):
    assets = served.replace("matches/{}", "static/replay/")
    with httpx.Client(trust_env=False) as client:
        assert client.get(assets + "kuhn-poker-v2/parts/words.js").status_code == 200
        assert client.get(assets + path.format(folder=project["cwd"])).status_code == 404
