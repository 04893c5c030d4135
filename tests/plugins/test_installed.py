"""The example, installed with pip into a folder of its own and used through the command line."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial

import numpy as np
import pytest

from tests.cli.running import arena
from tests.conformance.kuhn import EXAMPLE

CLOCK = ("--move-time", "30s", "--start-time", "120s")
ALL_PLAYED_WITHOUT_A_FAULT = {"equilibrium": (40, 0), "random": (40, 0)}
POLICY = """
from arena_sdk.learn import PolicyBot

class Policy(PolicyBot):
    encoding = "kuhn-poker-2p-v1"

    def policy(self, observation, mask):
        return mask
"""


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


def tournament_rows(run, sandbox, *bots):
    flags = ["--matches", 40, "--seed", 1, "--workers", 1, "--sandbox", sandbox]
    return rows(run("tournament", "--game", "kuhn-poker", *bots, *flags, *CLOCK, "--json"))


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


def test_its_matches_are_exported_in_its_own_encoding(run, tmp_path):
    tournament_rows(run, "off")
    run("export", "x.npz")
    run("export", "x.jsonl")
    lines = map(json.loads, (tmp_path / "x.jsonl").read_text("utf-8").splitlines())
    decisions = [(line["view"]["card"], line["action"]) for line in lines]
    with np.load(tmp_path / "x.npz") as arrays:
        assert arrays["encoding"] == "kuhn-poker-2p-v1"
        cards = np.array(["J♠", "Q♠", "K♠"])[arrays["observation"][:, :3].argmax(axis=1)]
        actions = np.array(["check", "bet", "fold", "call"])[arrays["action"]]
    assert list(zip(cards, actions, strict=True)) == decisions
    assert len(decisions) >= 80


def test_its_starter_passes_its_test_and_plays_against_its_sample(run, site, tmp_path):
    run("bot", "new", "mybot", "--game", "kuhn-poker")
    tested = subprocess.run(
        [sys.executable, "-m", "pytest", "--verbose"],
        cwd=tmp_path / "mybot",
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    assert "test_it_calls_a_bet_with_the_king PASSED" in tested.stdout
    assert tournament_rows(run, "off", "mybot") == {"mybot": (40, 0), "equilibrium": (40, 0)}


@pytest.mark.skipif(not shutil.which("bwrap"), reason="bubblewrap is not installed")
def test_a_policy_in_the_sandbox_finds_its_encoding(run, tmp_path):
    (tmp_path / "policy.py").write_text(POLICY)
    assert tournament_rows(run, "on", "policy.py") == {"policy": (40, 0), "equilibrium": (40, 0)}


def test_its_wheel_carries_its_terminal_play_and_its_scene(run, tmp_path):
    assert "Check or bet?" in run("play", "--game", "kuhn-poker", "--seat", 0, *CLOCK).out
    tournament_rows(run, "off")
    run("site", "public", "--replays", 1)
    copied = tmp_path / "public/static/replay/kuhn-poker-v1/scene.js"
    assert copied.read_bytes() == (EXAMPLE / "kuhn_poker/scene/scene.js").read_bytes()


def test_no_team_may_take_its_samples_name(run):
    refusal = run("host", "tokens", "issue", "member-1", "--team", "Equilibrium", status=2).err
    assert "Equilibrium is the name of a sample bot" in refusal
