import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.quick import NOT_COLLECTED

ROOT = Path(__file__).parents[1]
SUITE = """
import socket, subprocess, sys, threading, pytest

@pytest.fixture
def server():
    with socket.create_server(("127.0.0.1", 0)):
        yield

def test_pure(): pass
def test_process(): subprocess.run([sys.executable, "-c", ""])
def test_server(server): pass

def test_thread():
    thread = threading.Thread(target=test_process)
    thread.start()
    thread.join()

@pytest.mark.slow
def test_slow(): pass
"""


@pytest.mark.parametrize(
    ("flags", "summary"),
    [([], "5 passed"), (["--quick"], "1 failed, 1 passed, 2 skipped, 1 deselected")],
)
def test_only_a_quick_run_leaves_out_processes_sockets_and_slow_tests(tmp_path, flags, summary):
    (tmp_path / "test_suite.py").write_text(SUITE)
    command = [sys.executable, "-m", "pytest", "-p", "tests.quick", *flags]
    env = os.environ | {"PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, text=True, capture_output=True)
    assert summary in done.stdout


def test_all_that_a_quick_run_leaves_out_by_name_exists():
    assert [path for path in NOT_COLLECTED if not (ROOT / path).exists()] == []
