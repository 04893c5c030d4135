# ruff: noqa: F811
import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from arena.store.opening import open_database
from arena.web.app import create_app
from arena.web.static_site.export import copy_site
from arena.web.static_site.folder import write_site
from tests.cli.running import arena
from tests.store.records import begin, enter, played, record
from tests.web.browser import PHONE, browser, page, tab  # noqa: F401
from tests.web.seasons import HOSTILE, running, season, site, site_over  # noqa: F401

PREFIX = "/club/arena"


def under_a_sub_path(app):
    """What a reverse proxy or a static host does: strip the prefix, and refuse all else."""

    async def proxy(scope, receive, send):
        if scope["type"] == "http" and scope["path"].startswith(f"{PREFIX}/"):
            paths = {key: scope[key][len(PREFIX) :] for key in ("path", "raw_path")}
            await app(scope | paths, receive, send)
        elif scope["type"] == "http":
            await Response(status_code=404)(scope, receive, send)

    return running(proxy)


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def watch_a_replay(page):
    follow(page, re.compile(r"^#\d+ Perudo"))
    expect(page.locator(".viewer-felt .card").first).to_be_visible()


def test_a_visitor_goes_from_the_front_page_to_a_replay_behind_a_proxy(page, season):
    with under_a_sub_path(create_app(season)) as client:
        page.goto(str(client.base_url.join(f"{PREFIX}/")))
        follow(page, re.compile("^Leaderboard( →)?$"))
        expect(page.locator(".interval")).to_have_count(4)
        page.locator("#standings").get_by_role("link", name=HOSTILE).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(HOSTILE)
        page.go_back()
        page.locator('td[title^="alpha@1 against <"] a').click()
        expect(page.get_by_label("Opponent")).to_have_value(f"{HOSTILE}@1")
        expect(page.locator(".match-list > li")).to_have_count(2)
        page.get_by_role("link", name="Clear").click()
        page.get_by_label("Bot", exact=True).fill("alpha")
        page.get_by_label("With a fault").check()
        page.keyboard.press("Enter")
        expect(page.locator(".match-list > li")).to_have_count(1)
        watch_a_replay(page)


def test_the_static_site_plays_a_replay_under_a_sub_path(page, season, tmp_path):
    with ThreadPoolExecutor() as pool:  # Playwright's event loop has this thread.
        write_site(
            tmp_path, pool.submit(copy_site, season, title="Arena", replays=1).result().files
        )
    with under_a_sub_path(StaticFiles(directory=tmp_path, html=True)) as client:
        page.goto(str(client.base_url.join(f"{PREFIX}/")))
        follow(page, "Leaderboards")
        follow(page, "Perudo")
        expect(page.locator(".interval")).to_have_count(4)
        follow(page, "Matches")
        watch_a_replay(page)


def test_no_page_is_wider_than_a_phone(page, site):
    page.set_viewport_size(PHONE)
    paths = ["", "ladders/1", "bots/beta", "tournaments", "tournaments/2", "matches", "matches/13"]
    for path in [*paths, "rules", "rules/perudo", "docs/first-bot", "api"]:
        page.goto(f"{site.base_url}{path}")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


def test_the_keyboard_skips_to_the_content_and_switches_the_theme_for_good(page, site):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    page.goto(f"{site.base_url}rules")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.locator("a.game").first).to_be_focused()
    light = background()
    page.get_by_role("button", name="light and dark").press("Enter")
    dark = background()
    page.reload()
    assert background() == dark != light


def test_a_running_tournament_updates_in_place_and_keeps_the_focus(page, sqlite_db):
    with open_database(sqlite_db) as database, site_over(sqlite_db) as client:
        ids = enter(database, "one", "two")
        record(database, begin(database, ids, planned=4), [played(0, ids)])
        page.goto(f"{client.base_url}tournaments/1")
        link = page.locator("#standings").get_by_role("link", name="two")
        link.focus()
        record(database, 1, [played(1, ids), played(2, ids)])
        expect(page.locator(".progress")).to_contain_text("3 of 4 matches")
        expect(link).to_be_focused()
        page.goto("about:blank")


def test_the_first_tournament_appears_by_itself_when_another_process_plays_it(page, tmp_path):
    with site_over(tmp_path / "arena.db") as client:
        page.goto(f"{client.base_url}tournaments")
        expect(page.get_by_role("heading", level=1)).to_have_text("The table is set")
        table = ("--game", "perudo", "--players", 2, "--schedule", "knockout", "--matches", 2)
        arena("tournament", *table, "bluffer", "random", "--workers", 1, cwd=tmp_path)
        follow(page, "#1 Perudo")
        expect(page.locator(".champion")).to_contain_text(re.compile("bluffer|random"))
        expect(page.locator(".bracket .ahead")).to_have_count(1)
        page.goto("about:blank")


def test_a_list_fills_in_tells_the_readers_time_and_says_when_it_is_stale(browser, sqlite_db):
    with tab(browser, timezone_id="Asia/Kolkata") as page:
        with open_database(sqlite_db) as database, site_over(sqlite_db) as client:
            ids = enter(database, "one", "two")
            begin(database, ids, planned=4)
            page.goto(f"{client.base_url}matches")
            expect(page.get_by_text("No match has ended yet")).to_be_visible()
            record(database, 1, [played(0, ids)])
            expect(page.locator(".match-list time")).to_contain_text("+5:30")
            page.goto(f"{client.base_url}tournaments/1")
        expect(page.locator("#stale")).to_contain_text("The server does not answer")


def test_a_phone_shows_faults_tags_and_the_whole_navigation(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site.base_url}ladders/1")
    expect(page.locator("#standings").get_by_text("1 fault").first).to_be_visible()
    expect(page.locator(".interval-scale text:visible")).to_have_count(1)
    for link in page.locator(".masthead nav a").all():
        expect(link).to_be_in_viewport(ratio=1)
