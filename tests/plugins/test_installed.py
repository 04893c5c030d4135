"""The example, installed with pip into a folder of its own and used through the command line."""

import shutil
import subprocess
import sys
from functools import partial

import pytest

from tests.cli.running import arena
from tests.conformance.kuhn import EXAMPLE

BOT = EXAMPLE / "equilibrium.py"
ALL_PLAYED_WITHOUT_A_FAULT = {"equilibrium": (40, 0), "random": (40, 0)}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    target = tmp_path_factory.mktemp("site")
    flags = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, EXAMPLE], check=True)
    return target


@pytest.fixture
def run(site, tmp_path):
    return partial(arena, cwd=tmp_path, env={"PYTHONPATH": str(site)})


def test_the_installed_game_is_listed_and_passes_its_check(run):
    assert "kuhn-poker" in [game["name"] for game in run("games", "--json").json["games"]]
    assert "kuhn-poker passed: 2 variants" in run("game", "check", "kuhn-poker").out


def tournament_rows(run, sandbox):
    flags = ["--matches", 40, "--seed", 1, "--workers", 1, "--sandbox", sandbox]
    clock = ["--move-time", "30s", "--start-time", "120s"]
    return rows(run("tournament", "--game", "kuhn-poker", BOT, *flags, *clock, "--json"))


def rows(outcome):
    return {row["bot"]: (row["matches"], row["faults"]) for row in outcome.json["standings"]}


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
def test_bots_in_the_sandbox_can_play_the_installed_game(run):
    assert tournament_rows(run, "on") == ALL_PLAYED_WITHOUT_A_FAULT


def test_a_tournament_of_the_installed_game_gives_a_ladder_and_replays(run):
    assert tournament_rows(run, "off") == ALL_PLAYED_WITHOUT_A_FAULT
    assert rows(run("leaderboard", "--game", "kuhn-poker", "--json")) == ALL_PLAYED_WITHOUT_A_FAULT

    match = run("matches", "--json").json_lines[0]
    first, second = (seat["bot"] for seat in match["seats"])
    story = run("replay", match["id"], "--seat", 0).out
    assert f"{first} is dealt " in story
    assert f"{second} is dealt a card." in story
    assert "is dealt a card" not in run("replay", match["id"]).out
