"""Each language's starter is built in the sandbox, and plays there under the default limits."""

import shutil

import pytest

from arena.authoring.starter import LANGUAGES
from arena.games.registry import BUILT_IN
from tests.cli.running import arena
from tests.hosting.competitions import needs_sandbox
from tests.plugins.offering import offer

COMPILED = [name for name, language in LANGUAGES.items() if language.needs]
TABLES = {
    "perudo": ["--players", 2, "--matches", 40],
    "partners": ["--matches", 24],
    "ship-treasure": ["--players", 2, "--matches", 24],
}

# Every kind of field that a plug-in may have, in an action, which must be read and written back.
AWKWARD = r'''
from dataclasses import dataclass
from enum import Enum
from typing import Literal
from arena_sdk import Card, cards
from arena_sdk.plugin import Game, Result, State

class Mood(Enum):
    NEW = 1
    VERY_CALM = 2

@dataclass(frozen=True)
class Turn:
    """Ends a comment */ or a line \\\\"""
    default: bool

@dataclass(frozen=True)
class String: ...

@dataclass(frozen=True)
class Say:
    text: str
    double: float
    mood: Mood | None
    hands: tuple[tuple[Card, ...], ...]
    gaps: tuple[int | None, ...]
    pair: tuple[int, str]
    word: Literal["a", "b"]
    inner: Turn | String

@dataclass(frozen=True)
class View:
    seat: int
    left: int

TEXT = 'q"\\n\n\t,:]}é♥\U0001f0a1'
SAYS = [
    Say(TEXT, 1e-9, Mood.VERY_CALM, (cards("10h As joker"), ()), (-1, None), (1, "]"), "a",
        Turn(True)),
    Say("", -2.5, None, (), (), (0, ""), "b", String()),
]

class Talk(State):
    left = 12
    def view(self, seat): return View(seat, self.left)
    def legal_actions(self): return [*SAYS, String()]
    def default_action(self): return String()
    def all_cards(self): return []
    def _advance(self, action):
        self.announce(action)
        self.left, self.to_move = self.left - 1, 1 - self.to_move
        self.result = None if self.left else Result.from_scores([0, 0])

class Offered(Game):
    name = title = summary = "awkward"
    table_sizes, default_players = range(2, 3), 2
    view_type, action_type, event_type = View, Say | String, Say | String
    def start(self, chance): return Talk()
    def sample_state(self, *known): return Talk()
    def twin(self, script, seat, rng): return script
'''


def new_bots(folder, game, languages, env=None):
    needs_sandbox()
    for language in languages:
        if not shutil.which(LANGUAGES[language].needs):
            pytest.skip(f"This needs {LANGUAGES[language].needs}.")
        arena("bot", "new", language, "--game", game, "--lang", language, cwd=folder, env=env)


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("language", COMPILED)
def test_a_starter_beats_random(tmp_path, language, game):
    new_bots(tmp_path, game, [language])
    words = ("--game", game, language, "random", "--no-samples", "--sandbox", "on", "--seed", 1)
    found = arena("tournament", *words, *TABLES[game], "--workers", 1, "--json", cwd=tmp_path).json
    best, random = found["standings"]
    assert found["faults"] == [] and best["bot"] == language
    assert best["elo"] > random["elo"] + 100


@pytest.mark.parametrize("game", ["awkward", "kuhn-poker"])
def test_a_plug_ins_types_are_read_and_written_back_in_every_language(tmp_path, game):
    kuhn = "from tests.conformance.kuhn import kuhn_poker\nclass Offered(kuhn_poker.KuhnPoker): ..."
    env = offer(tmp_path, {game: AWKWARD if game == "awkward" else kuhn})
    new_bots(tmp_path, game, COMPILED, env)
    words = ("--game", game, *COMPILED, "--matches", 20, "--workers", 1, "--sandbox", "on")
    found = arena("tournament", *words, "--json", cwd=tmp_path, env=env).json
    assert found["faults"] == [] and len(found["standings"]) == len(COMPILED)


def test_a_bot_on_lines_goes_through_every_command(tmp_path):
    new_bots(tmp_path, "perudo", ["javascript"])
    file, table = tmp_path / "javascript/bot.mjs", ("--game", "perudo", "--players", 2)
    source = file.read_text().replace("+ 0.5", "+ (turn.params.slack ?? 0.5)")
    file.write_text(
        source.replace("    const bid =", "    console.log('turn', turn.turn);\n    const bid =")
    )

    def run(*words, **options):
        return arena(*words, cwd=tmp_path, **options)

    assert run("bot", "check", "javascript", *table, "--json").json["deterministic"]
    compared = run(
        "compare", *table, "javascript", "javascript:slack=-9", "--seed", 1, "--json"
    ).json
    assert compared["verdict"] == "better"
    tuning = ("javascript", "--param", "slack=0.0..9.0", "--max-matches", 64, "--json")
    assert run("tune", *table, *tuning).json["search_faults"] == 0
    assert "javascript bids" in run("play", *table, "javascript", "--seat", 1, typed="quit\n").out

    again = run("bot", "debug", "javascript:slack=0.5", 1, "--seat", 0).out
    assert again.startswith("Match 1") and "turn 1\nmove 1 " in again
    file.write_text(source.replace("const bid =", "throw new Error('oops');\nconst bid ="))
    crash = run("bot", "debug", "javascript", 1, "--seat", 0, status=1).out
    assert "Error: oops" in crash and "At move 1, javascript exited with status 1." in crash
