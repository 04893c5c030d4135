"""Settings for the whole suite."""

import os

import pytest
from hypothesis import settings

pytest_plugins = ["tests.cli.in_process", "tests.quick", "tests.store.databases"]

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
def pytest_runtest_makereport(item):
    return _failed_if_skipped_in_ci((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return _failed_if_skipped_in_ci((yield), collector.config)


def _failed_if_skipped_in_ci(report, config):
    if report.skipped and os.environ.get("CI") and not config.getoption("quick"):
        report.outcome = "failed"
        report.longrepr = f"Nothing may be skipped in CI: {report.longrepr}"
    return report
