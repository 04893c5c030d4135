"""Settings for the whole suite."""

import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.cli.in_process", "tests.store.databases"]

settings.register_profile("arena", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("arena")


@pytest.fixture(autouse=True, scope="session")
def no_outside_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARENA_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def no_outside_database(monkeypatch):
    monkeypatch.delenv("ARENA_DB", raising=False)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _failed_if_skipped_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _failed_if_skipped_in_ci((yield))


def _failed_if_skipped_in_ci(report):
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report
