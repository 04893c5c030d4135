import html
import re

import pytest
from playwright.sync_api import expect

from arena.store.competition.accounts import account_of_token
from arena.store.competition.records import list_changes
from arena.store.competition.teams import find_team
from tests.hosting.competitions import PATIENCE_S, enter, in_hours, needs_sandbox
from tests.hosting.test_status import fill
from tests.web.browser import browser, page  # noqa: F401


def admin_token(venue):
    return venue.organise("host", "tokens", "issue", "teacher", "--admin").out.strip()


def sign_in(page, site, token):  # noqa: F811
    page.goto(f"{site.url}/sign-in")
    page.get_by_label("token").fill(token)
    page.get_by_role("button", name="Sign in").click()


def do(page, button, saying):  # noqa: F811
    page.get_by_role("button", name=button).click()
    expect(page.locator(".effects")).to_contain_text(saying)
    page.get_by_role("button", name="Yes, do it").click()


def test_on_a_phone_the_table_sorts_and_filters_and_shows_the_members(venue, open_site, page):  # noqa: F811
    site = open_site()
    fill(venue, site.database)
    page.set_viewport_size({"width": 360, "height": 720})
    sign_in(page, site, *venue.issue(None))
    names = page.locator(".roster .name")
    expect(names).to_have_text(["stuck", "silent", "slipped", "queued", "fine", "gone"])
    expect(page.get_by_text("of silent")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("link", name="Team", exact=True).click()
    expect(names).to_have_text(["fine", "gone", "queued", "silent", "slipped", "stuck"])
    page.get_by_label("Team or member").fill("OF S")
    page.get_by_role("button", name="Find").click()
    expect(names).to_have_text(["silent", "slipped", "stuck"])
    page.get_by_role("link", name="Never submitted").click()
    expect(names).to_have_text(["silent"])


@pytest.mark.slow
def test_a_class_is_run_from_its_list_to_its_grades(venue, open_site, page):  # noqa: F811
    needs_sandbox()
    site = open_site(closes=in_hours(-1), game="players = 2\noptions = { lives = 1 }")
    sign_in(page, site, admin_token(venue))
    content = b"Email,Which team?\na@x.org,<b>red\nb@x.org,blue\nc@x.org,green\n"
    page.locator("input[type=file]").set_input_files(
        {"name": "class.csv", "mimeType": "text/csv", "buffer": content}
    )
    page.get_by_role("button", name="Check the list").click()
    expect(page.get_by_role("alert")).to_contain_text("Name the column with “Column of teams”")
    assert "422" in page.errors.pop()
    page.get_by_label("Column of teams").fill("Which team?")
    do(page, "Check again", "3 new teams")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download tokens.csv").click()
    token = saved.value.path().read_text().splitlines()[1].split(",")[-1]
    for team in ("<b>red", "blue"):
        enter(site.database, team, at=in_hours(-2))

    page.get_by_role("link", name="All teams").click()
    page.get_by_role("link", name="<b>red").click()
    page.get_by_label("Its own deadline").fill(f"{in_hours(48):%Y-%m-%dT12:00}")
    do(page, "Extend", "may submit until")
    do(page, "End the extension now", "counts as before")
    assert account_of_token(site.database, token)
    do(page, "Replace the token", "stops working")
    assert account_of_token(site.database, page.locator(".tokens code").inner_text())
    assert not account_of_token(site.database, token)
    page.goto(f"{site.url}/team?name=green")
    do(page, "Retire the team", "no score")

    page.get_by_role("link", name="All teams").click()
    do(page, "Play the final", "begins, with 2 entries")
    expect(page.locator(".run .finished")).to_be_visible(timeout=PATIENCE_S * 1000)
    do(page, "Grade the entries", "2 entries will play 400 matches each")
    with page.expect_download(timeout=PATIENCE_S * 1000) as saved:
        page.get_by_role("link", name="Download by member").click(timeout=PATIENCE_S * 1000)
    rows = [line.split(",") for line in saved.value.path().read_text().splitlines()]
    assert [(row[0], row[-1]) for row in rows[2:4]] == [
        ("b@x.org", "graded"),
        ("c@x.org", "retired"),
    ]
    assert {each.who for each in list_changes(site.database)[:-1]} == {"teacher"}


@pytest.mark.parametrize("action", ["import", "token", "extend", "retire", "final", "grades"])
def test_only_an_admins_token_changes_anything(venue, open_site, action):
    site, (member, reader) = open_site(), venue.issue("a", None)
    for token, status in ((None, 401), (member, 403), (reader, 403)):
        assert site.ask(f"/organiser/{action}", token, "POST").status_code == status
        assert site.ask("/organiser/sheets/1", token).status_code == status
    assert site.ask("/organiser", member).status_code == 403
    elsewhere = {"Authorization": f"Bearer {admin_token(venue)}", "Origin": "https://other.example"}
    assert site.ask(f"/organiser/{action}", None, "POST", elsewhere).status_code == 403


def test_a_change_is_not_made_if_it_would_no_longer_do_what_was_said(venue, open_site):
    site, token = open_site(closes=in_hours(-1)), admin_token(venue)
    enter(site.database, "a", at=in_hours(-2))
    venue.organise("host", "extend", "a", in_hours(1).isoformat())
    shown = site.ask("/organiser/extend", token, "POST", data={"team": "a"}).text
    agreed = re.search(r'name="agreed" value="(\w+)"', shown)[1]
    enter(site.database, "a", "sent meanwhile")
    again = site.ask("/organiser/extend", token, "POST", data={"team": "a", "agreed": agreed})
    assert "throws away some of the team's work" in html.unescape(again.text)
    assert find_team(site.database, "a").extended_to
