from playwright.sync_api import expect

from arena.store.competition.submissions import (
    SubmissionStatus,
    pending_submissions,
    settle_submission,
)
from tests.hosting.competitions import enter, good, in_hours
from tests.web.browser import browser, page  # noqa: F401


def test_an_entrant_signs_in_uploads_sees_the_trial_and_goes_back(venue, open_site, page):  # noqa: F811
    site, [token] = open_site(), venue.issue("<b>a")
    enter(site.database, "<b>a", "1")
    enter(site.database, "<b>a", "2")
    page.goto(site.url)
    expect(page.locator(".steps")).to_contain_text(f"arena login {site.url}")
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("token").fill(f" {token} ")
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>a")

    upload = {"name": "mybot.py", "mimeType": "text/x-python", "buffer": good()}
    page.locator("input[type=file]").set_input_files(upload)
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_text("On trial")).to_be_visible()
    [pending] = pending_submissions(site.database)
    settle_submission(site.database, pending, SubmissionStatus.REJECTED, "raised <script>")
    expect(page.locator("pre.report")).to_have_text("raised <script>")

    page.get_by_role("button", name="Go back to 1").click()
    expect(page.get_by_text("Version 1 is the entry")).to_be_visible()
    venue.organise("host", "tokens", "revoke", "of <b>a")
    page.reload()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_an_open_page_loses_its_form_at_the_deadline(venue, open_site, page):  # noqa: F811
    site, [token] = open_site(), venue.issue("a")
    enter(site.database, "a", status=SubmissionStatus.PENDING)
    page.goto(f"{site.url}/team")
    page.get_by_label("token").fill(token)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Submit")).to_be_visible()
    venue.configure(in_hours(-1))
    expect(page.get_by_text("Entries closed on")).to_be_visible(timeout=60_000)
    expect(page.get_by_role("button", name="Submit")).to_have_count(0)
