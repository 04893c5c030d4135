"""Whole matches by clicking, in both browsers, at a desk and on a phone."""

from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from arena.games.registry import BUILT_IN
from tests.cli.running import start_arena
from tests.plugins.offering import offer
from tests.web.browser import DESKTOP, PHONE, chromium, firefox, tab
from tests.web.seasons import site_over

SHORT = {
    "perudo": ("3", {"lives": "2"}),
    "partners": ("4", {"deals": "1"}),
    "ship-treasure": ("3", {"max_rounds": "4"}),
}
ENABLED = ":not([aria-disabled])"


@pytest.fixture(scope="module", params=[chromium, firefox], ids=["chromium", "firefox"])
def any_browser(request):
    with request.param() as running:
        yield running


@pytest.fixture
def page(any_browser):
    errors = []
    with tab(any_browser, viewport=DESKTOP) as page:
        page.on("pageerror", lambda error: errors.append(error.message))
        yield page
    assert errors == []


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with site_over(tmp_path_factory.mktemp("play") / "none.db") as client:
        yield str(client.base_url)


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """One deal of Ship & Treasure in a hundred is won before anyone is asked."""
    seeded = SimpleNamespace(token_bytes=Random(0).randbytes)
    monkeypatch.setattr("arena.web.play.menu.secrets", seeded)
    monkeypatch.setattr("arena.tournament.seating.secrets", seeded)


def sit_down(page, url, game, pace="No waiting"):
    players, options = SHORT[game]
    page.goto(f"{url}play?game={game}")
    page.get_by_label("Players").first.select_option(players)
    page.get_by_text("Options", exact=True).click()
    for name, value in options.items():
        page.locator(f"[name=option-{name}]").fill(value)
    page.get_by_role("button", name="Deal the cards").click()
    page.get_by_label("The bots' pace").select_option(label=pace)


def is_asked(page):
    viewer = page.locator(".viewer:is([data-phase=asking], [data-phase=over])")
    return viewer.get_attribute("data-phase") == "asking"


def move(page):
    """Pick cards until they make a move, and make the last of the moves on offer."""
    moves, picks = (
        page.locator(f".seat-picker {each}{ENABLED}") for each in ("[data-move]", ".pick")
    )
    unpicked = picks.and_(page.locator("[aria-pressed=false]"))
    while unpicked.count() and (
        not moves.count() or not page.locator("[aria-pressed=true]").count()
    ):
        unpicked.first.click()
    moves.last.click()


def leave(page):
    assert is_asked(page)  # Until then the panel is being filled, and its buttons may move.
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="Deal the cards").wait_for()


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("game", BUILT_IN)
def test_a_whole_match_then_its_replay_and_a_rematch(page, url, game, size):
    page.set_viewport_size(size)
    sit_down(page, url, game)
    table = page.url
    while is_asked(page):
        expect(page.locator(".seat-question b")).not_to_be_empty()
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
        move(page)
    expect(page.locator(".result-sheet li")).to_have_count(int(SHORT[game][0]))
    expect(page.locator(".result-sheet .fault")).to_have_count(0)
    page.get_by_role("link", name="Replay with every hand").click()
    expect(page.locator(".viewer-felt .seat .card").first).to_be_visible()
    expect(page.locator(".viewer-felt .seat .card.back")).to_have_count(0)
    page.get_by_role("button", name="Rematch").click()
    page.get_by_role("button", name="Leave").wait_for()
    assert page.url != table
    leave(page)


def test_a_reload_comes_back_a_double_click_moves_once_and_keys_alone_can_play(page, url):
    sit_down(page, url, "ship-treasure")
    viewer, hint = page.locator(".viewer"), page.locator(".seat-hint")
    assert is_asked(page)
    page.get_by_role("button", name="Hint").focus()
    page.keyboard.press("Enter")
    expect(hint).to_contain_text("navigator suggests: show")
    page.keyboard.press("Enter")
    expect(page.locator(".seat-question b")).to_contain_text("Hide one card")
    asked, hand = viewer.get_attribute("data-move"), page.locator(".pick").first.inner_html()
    page.keyboard.press("Tab")
    expect(page.locator(".pick").first).to_be_focused()

    page.reload()
    expect(viewer).to_have_attribute("data-move", asked)
    assert page.locator(".pick").first.inner_html() == hand
    page.locator(".viewer-felt .card[data-offered]").last.dblclick()
    expect(viewer).not_to_have_attribute("data-move", asked)
    steps = page.evaluate("fetch(`${location.href}/state`).then((r) => r.json())")["replay"][
        "steps"
    ]
    assert sum(bool(step.get("ms")) for step in steps) == 2
    leave(page)


def test_the_bots_moves_can_be_skipped_and_a_lost_connection_is_waited_out(page, url):
    sit_down(page, url, "partners", pace="Slow")
    page.evaluate("window.real = fetch")
    page.locator(".viewer:is([data-phase=asking], [data-phase=watching])").wait_for()
    page.keyboard.press("Tab")
    page.keyboard.press("s")
    assert is_asked(page)
    page.evaluate("void (window.fetch = () => Promise.reject(new Error('down')))")
    move(page)
    expect(page.locator(".viewer-notice").first).to_contain_text("The connection is lost")
    page.evaluate("void (window.fetch = window.real)")
    page.get_by_role("button", name="Skip").click()
    leave(page)


def test_a_plug_in_is_played_with_buttons_from_an_empty_folder(page, tmp_path):
    source = (
        "from arena_sdk.plugin import Capabilities\nfrom tests.conformance.kuhn import kuhn_poker\n"
        "class Offered(kuhn_poker.KuhnPoker):\n    capabilities = Capabilities()"
    )
    env = offer(tmp_path, {"kuhn-poker": source}) | {"BROWSER": "true"}
    words = ("play", "--web", "--game", "kuhn-poker", "--seat", 0, "--start-time", 60)
    with start_arena(*words, cwd=tmp_path, env=env) as process:
        try:
            page.goto(process.stdout.readline().split()[-1])
            expect(page.locator("[data-move].button")).to_have_text(["Check", "Bet"])
            expect(page.locator(".seat")).to_have_count(2)
            expect(page.locator(".seat li .badge")).to_have_text(["0", "1"])
            page.get_by_role("button", name="Bet", exact=True).click()
            expect(page.locator(".bubble")).to_have_text("bet")
            expect(page.get_by_role("button", name="Rematch")).to_be_visible()
        finally:
            process.terminate()
    assert process.returncode == 0 and not (tmp_path / "arena.db").exists()
