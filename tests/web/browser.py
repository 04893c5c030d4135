"""Fixtures that drive the system's browsers: import `browser` and `page` into a test module."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 60_000


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if path is None:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@contextmanager
def firefox():
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        pytest.skip("Firefox is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # This channel speaks WebDriver BiDi, which an unpatched Firefox understands.
        running = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        try:
            yield running
        finally:
            running.close()


@contextmanager
def tab(browser, **settings):
    """A page with cookies and storage of its own."""
    with browser.new_context(**settings) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        try:
            yield page
        finally:
            # Chromium can lose a request to close a page that has only just arrived, and
            # Playwright then waits for ever.
            page.wait_for_load_state()


# Playwright keeps an event loop running in this thread, so it must not outlive the module.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    """A desktop page without motion. The test fails on whatever is left in `page.errors`."""
    with tab(browser, viewport=DESKTOP, reduced_motion="reduce") as page:
        errors = page.errors = []
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        yield page
    assert errors == []
