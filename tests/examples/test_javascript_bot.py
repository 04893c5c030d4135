import shutil
import subprocess
from pathlib import Path

import pytest

from tests.cli.running import arena

EXAMPLE = Path(__file__).parents[2] / "examples" / "javascript-bot"


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not installed")
def test_it_installs_as_the_guide_says_and_beats_random(against_random, tmp_path):
    ignored = shutil.ignore_patterns("node_modules", "proto")
    folder = shutil.copytree(EXAMPLE, tmp_path / EXAMPLE.name, ignore=ignored)
    install = ["npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund"]
    subprocess.run(install, cwd=folder, check=True)
    arena("protos", "proto", cwd=folder)
    # With three seats it is asked to interject too. The rate is for each seat that it takes, which
    # is two in half of the matches: an equal would get 1/3, and winning them all gives 2/3.
    assert against_random(EXAMPLE.name, players=3, matches=30)["win_rate"] > 0.6


def test_the_lock_file_is_tied_to_no_registry():
    assert '"resolved"' not in (EXAMPLE / "package-lock.json").read_text(encoding="utf-8")
