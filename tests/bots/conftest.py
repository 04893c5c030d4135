"""Launchers of each kind."""

import sys
from contextlib import ExitStack
from functools import cache

import pytest

from arena.bots.process.launcher import Launcher
from arena.bots.sandbox.limits import Limits
from arena.bots.sandbox.mode import sandbox_obstacle
from tests.bots import projects

_obstacle = cache(sandbox_obstacle)


@pytest.fixture
def needs_sandbox():
    if obstacle := _obstacle():
        pytest.skip(obstacle)


@pytest.fixture(params=["sandbox", "linux", "portable"])
def mode(request, monkeypatch):
    if request.param == "sandbox":
        request.getfixturevalue("needs_sandbox")
    elif request.param == "portable":
        monkeypatch.setenv("ARENA_PORTABLE", "1")
    elif sys.platform != "linux":
        pytest.skip("This needs Linux.")
    return request.param


@pytest.fixture(params=["command", "fork"])
def script(request):
    """Makes a bot of a few lines. What holds for one kind of process must hold for the other."""
    return projects.script if request.param == "command" else projects.forked_script


@pytest.fixture
def open_launcher():
    with ExitStack() as stack:
        yield lambda game="perudo", **limits: stack.enter_context(Launcher(Limits(**limits), game))


@pytest.fixture
def launcher(mode, open_launcher):
    return open_launcher(sandbox=mode == "sandbox")


@pytest.fixture
def sandboxed(needs_sandbox, open_launcher):
    return open_launcher(sandbox=True)
