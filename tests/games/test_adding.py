"""A built-in game, or a new version of one, takes new files and one line of the registry.

Each test makes that change to a copy of Arena, and plays with real bots over gRPC.
"""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from tests.cli.running import arena
from tests.conformance.kuhn import EXAMPLE

ROOT = Path(__file__).parents[2]
FLAGS = ("--seed", 1, "--workers", 1, "--move-time", "30s", "--start-time", "120s", "--json")
PERUDO = ("--game", "perudo", "--players", 2, "--option", "lives=2", "--matches", 2, *FLAGS)
FIRST = '"arena.games.perudo.game:Perudo",'
SECOND = """
from dataclasses import dataclass, fields, replace

from arena.games.perudo.game import Perudo
from arena.games.perudo.state import PerudoState
from arena.games.perudo.view import PerudoView

@dataclass(frozen=True, slots=True)
class CountingView(PerudoView):
    lives_left: int

class CountingState(PerudoState):
    def view(self, seat):
        view = super().view(seat)
        return CountingView(*(getattr(view, each.name) for each in fields(view)), sum(view.lives))

class Second(Perudo):
    version = 2
    view_type = CountingView

    def start(self, chance):
        state = CountingState(self._rules, chance, self._lives)
        state.start_round(opener=0)
        return state
"""
OWN_MESSAGES = """
    capabilities = replace(Perudo.capabilities, messages="arena.protocol.v1.second_pb2:Perudo")
"""
READER = """
from arena_sdk import PerudoBot

class Reader(PerudoBot):
    def act(self, turn):
        print(turn.view.lives_left == sum(turn.view.lives), turn._message.view[:1] == b"{")
        return super().act(turn)
"""


@pytest.fixture
def copy(tmp_path):
    folder = tmp_path / "copy"
    for part in ("arena", "sdk", "sample_bots", "proto", "scripts"):
        shutil.copytree(ROOT / part, folder / part)
    return folder


@pytest.fixture
def run(copy, tmp_path):
    path = os.pathsep.join([str(copy), str(copy / "sdk")])
    return partial(arena, cwd=tmp_path, env={"PYTHONPATH": path})


def register(copy, after, addition):
    registry = copy / "arena" / "games" / "registry.py"
    text = registry.read_text("utf-8")
    assert text.count(after) == 1
    registry.write_text(text.replace(after, after + addition), "utf-8")


def add_messages(copy):
    first = copy / "proto" / "arena" / "protocol" / "v1" / "perudo.proto"
    text = first.read_text("utf-8").replace("protocol.v1;", "protocol.v1.second;")
    text = text.replace("message PerudoView {", "message PerudoView { uint32 lives_left = 100;")
    first.with_stem("second").write_text(text, "utf-8")
    subprocess.run([sys.executable, copy / "scripts" / "stubs.py"], check=True)


def faults(tournament):
    return {row["bot"]: row["faults"] for row in tournament.json["standings"]}


@pytest.mark.parametrize("wire", ["json", "protobuf"])
def test_a_version_whose_view_gains_a_field_plays_and_old_matches_replay(copy, run, tmp_path, wire):
    run("tournament", "actuary", "bluffer", *PERUDO)
    story = run("replay", 1, "--json").json

    source = SECOND + (OWN_MESSAGES if wire == "protobuf" else "")
    (copy / "arena" / "games" / "perudo" / "second.py").write_text(source)
    if wire == "protobuf":
        add_messages(copy)
    register(copy, FIRST, '"arena.games.perudo.second:Second",')
    (tmp_path / "reader.py").write_text(READER)

    assert faults(run("tournament", "reader.py", "actuary", *PERUDO)) == {"reader": 0, "actuary": 0}
    matches = run("matches", "--logs", "--bot", "reader", "--json").json_lines
    logs = [seat["log"] for match in matches for seat in match["seats"] if seat["bot"] == "reader"]
    assert set("".join(logs).splitlines()) == {f"True {wire == 'json'}"}
    assert run("replay", 1, "--json").json == story
    assert run("verify", "--json").json == {"matches": 4, "failed": 0, "problems": []}


def test_a_new_game_plays_with_its_samples_starter_and_encoding(copy, run, tmp_path):
    for file in (EXAMPLE / "kuhn_poker").rglob("*.*"):
        if file.suffix != ".pyc":
            target = copy / "arena" / "games" / file.relative_to(EXAMPLE)
            target.parent.mkdir(parents=True, exist_ok=True)
            text = file.read_text("utf-8").replace("kuhn_poker", "arena.games.kuhn_poker")
            target.write_text(text, "utf-8")
    register(copy, "BUILT_IN = {", '"kuhn-poker": ("arena.games.kuhn_poker:KuhnPoker",),')

    run("bot", "new", "mybot", "--game", "kuhn-poker")
    played = run("tournament", "--game", "kuhn-poker", "mybot", "--matches", 4, *FLAGS)
    assert faults(played) == {"mybot": 0, "equilibrium": 0}
    assert run("export", "x.npz", "--json").json["encoding"] == "kuhn-poker-2p-v1"
