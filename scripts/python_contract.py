"""What a release promises to code that is not ours: its plug-in games, and users' pickles.

This uses only what every release has, so any release's Python can run it:
`python scripts/python_contract.py FOLDER` records the plug-ins that lie in FOLDER.
"""

import base64
import hashlib
import json
import os
import pickle
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from arena.games.registry import BUILT_IN, find_game
from arena.protocol.shapes import members
from arena_sdk import DECK, JOKER, Bot, PartnersBot, Turn
from arena_sdk.learn import Encoder
from arena_sdk.testing import play_match

PICKLES = "pickles.jsonl"
PLAYED = "played.json"

_TOURNAMENT = "--matches 12 --seed 1 --workers 1 --move-time 30s --start-time 120s"
_ENCODED_TURNS = 12
_MOST_MATCHES = 100


def record(folder: Path) -> None:
    lines = [
        {"name": name, "reads": reading(value), "pickle": _as_text(value)}
        for name, value in _pickled_by_users()
    ]
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    (folder / PICKLES).write_text(text, "utf-8")
    played = {file.parent.name: play(file.parent) for file in folder.glob("*/pyproject.toml")}
    (folder / PLAYED).write_text(json.dumps(played, indent=1, sort_keys=True) + "\n", "utf-8")


def play(project: Path) -> list[str]:
    """Check a plug-in's game, hold a tournament of it, and return how each match ended."""
    settings = tomllib.loads((project / "pyproject.toml").read_text("utf-8"))
    [(game, target)] = settings["project"]["entry-points"]["arena.games"].items()
    bots = [str(file) for file in project.glob("*.py") if file.stem != target.partition(":")[0]]
    with tempfile.TemporaryDirectory() as scratch:
        metadata = Path(scratch, "site", "plugin-1.dist-info")
        metadata.mkdir(parents=True)
        (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: plugin\nVersion: 1\n")
        (metadata / "entry_points.txt").write_text(f"[arena.games]\n{game} = {target}\n")
        path = os.pathsep.join([str(metadata.parent), str(project)])
        env = os.environ | {"PYTHONPATH": path, "ARENA_DB": str(Path(scratch, "arena.db"))}

        def arena(*words: str) -> bytes:
            command = [sys.executable, "-m", "arena", *words, "--json"]
            return subprocess.check_output(command, cwd=scratch, env=env)

        arena("game", "check", game)
        arena("tournament", "--game", game, *bots, "random", *_TOURNAMENT.split())
        arena("verify")
        matches = [json.loads(line) for line in arena("matches").splitlines()]
    return sorted(
        ", ".join("{bot} {place} {score} {fault}".format(**seat) for seat in match["seats"])
        for match in matches
    )


def reading(value: Any) -> str:
    """Use a value as its owner would, and say what came of it."""
    match value:
        case Random():
            return repr(pickle.loads(pickle.dumps(value)).sample(range(100), 5))
        case {"encoder": encoder, "turns": turns, "events": events}:
            digest = hashlib.sha256()
            for view, legal, seen in turns:
                indexes = [encoder.index(view, action) for action in legal]
                digest.update(repr([encoder.action(view, index) for index in indexes]).encode())
                digest.update(encoder.observe(view, events[:seen]).astype("<f4").tobytes())
                digest.update(encoder.mask(view, legal).tobytes())
            return f"{encoder.name} {encoder.action_count} {digest.hexdigest()[:16]}"
        case Sequence() if is_dataclass(value):
            return f"{value!r}: {len(value)}, up to {value[-1]!r}"
    return repr(value)


def _as_text(value: Any) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def _pickled_by_users() -> Iterator[tuple[str, Any]]:
    found: dict[type, Any] = {}
    bot = PartnersBot()
    bot.players, bot.options = 4, find_game("partners")(4).options
    _collect((DECK[0], DECK[0].rank, DECK[0].suit, bot.rules), found)
    yield "joker", JOKER
    for name in BUILT_IN:
        yield f"{name} encoder", _play_every_kind(name, found)
    yield from ((f"{kind.__module__}.{kind.__name__}", value) for kind, value in found.items())


def _play_every_kind(name: str, found: dict[type, Any]) -> dict[str, Any]:
    """Collect a value of each of the game's classes. Return its encoder, with turns to encode."""
    game = find_game(name)
    encoded: dict[str, Any] = {}

    class Collector(Bot):
        def start(self) -> None:
            self.turns: list[Any] = []
            _collect(self.rng, found)

        def act(self, turn: Turn[Any, Any, Any]) -> Any:
            legal = turn.legal_actions
            _collect((turn.view, legal, legal[0], legal[-1], *turn.new_events), found)
            self.turns.append((turn.view, legal, len(turn.events)))
            if len(self.turns) == _ENCODED_TURNS and not encoded:
                encoded.update(encoder=Encoder(name), turns=self.turns[:], events=[*turn.events])
            return self.rng.choice(legal)

    wanted = {*members(game.action_type), *members(game.event_type), game.view_type}
    for seed, table in enumerate(islice(cycle([game(), *game.variants()]), _MOST_MATCHES)):
        played = play_match(name, [Collector] * table.players, seed=seed, options=table.options)
        _collect((replace(played, events=played.events[:1]), *played.events), found)
        if wanted <= found.keys():
            return encoded
    sys.exit(f"No match of {name} came to {wanted - found.keys()}.")


def _collect(value: Any, found: dict[type, Any]) -> None:
    if isinstance(value, tuple):
        for each in value:
            _collect(each, found)
    if type(value).__module__.startswith("arena"):
        found.setdefault(type(value), value)
        if is_dataclass(value):
            _collect(tuple(getattr(value, field.name) for field in fields(value)), found)


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
