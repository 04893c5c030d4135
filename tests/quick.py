"""`pytest --quick`, which `make check` runs: only the tests that stay inside this process.

Bots, browsers and servers all need a process or a socket. A test is skipped at the moment that it
asks for either, so that few need to be listed. Only the main thread can skip a test: one that asks
from another thread fails instead, until it is marked `slow`.
"""

import sys
import threading

import pytest

NOT_COLLECTED = (
    # Nearly every test in these needs a process, so importing them would be wasted.
    "tests/api",
    "tests/authoring/test_starters.py",
    "tests/bots/process",
    "tests/examples",
    "tests/hosting/test_ladder.py",
    "tests/hosting/test_trials.py",
    "tests/prompts/test_runs.py",
    "tests/referee/test_faults.py",
    "tests/referee/test_guests.py",
    "tests/referee/test_params_read.py",
    "tests/referee/test_raw_output.py",
    "tests/web/competition",
    "tests/web/play",
    "tests/web/test_in_browser.py",
    "tests/web/test_replay_viewer.py",
    "tests/web/test_scenes.py",
    "tests/workers",
)
_LEAVING = {"subprocess.Popen", "os.fork", "os.posix_spawn", "os.system", "socket.bind"}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only quick tests that need no process")


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: takes seconds, so --quick leaves it out")
    if config.getoption("quick"):
        config.pluginmanager.register(_Quick())


class _Quick:
    def __init__(self):
        self._testing = self._left_from_a_thread = False
        sys.addaudithook(self._audit)

    def _audit(self, event, _):
        if event in _LEAVING and self._testing:
            if threading.current_thread() is threading.main_thread():
                pytest.skip("needs a process or a socket")
            self._left_from_a_thread = True

    def pytest_ignore_collect(self, collection_path, config):
        return any(collection_path == config.rootpath / path for path in NOT_COLLECTED) or None

    def pytest_collection_modifyitems(self, config, items):
        slow = {item for item in items if item.get_closest_marker("slow")}
        config.hook.pytest_deselected(items=list(slow))
        items[:] = [item for item in items if item not in slow]

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self):
        self._testing, self._left_from_a_thread = True, False
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        yield
        if self._left_from_a_thread:
            pytest.fail("A thread of this test needs a process or a socket. Mark the test `slow`.")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self):
        self._testing = False
        return (yield)
