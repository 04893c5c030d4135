"""What `arena game check` says of a game whose rules are sound, but not what it offers."""

import sys
from dataclasses import replace

import pytest

from arena.authoring.game_check import check_game
from arena.bots.source import samples
from arena.conformance.findings import Check
from arena.games import registry
from arena_sdk.plugin import Capabilities
from tests.conformance.kuhn import kuhn_poker

PARTS = """
from kuhn_poker.encoding import ACTIONS, KuhnEncoding

class TooLarge(KuhnEncoding):
    def fill(self, parts, view):
        parts["seat"][0] = 2

class Misnumbered(KuhnEncoding):
    def action(self, view, index):
        return ACTIONS[index - 1]

class Permissive(KuhnEncoding):
    def legal(self, view, choices):
        return range(self.action_count)

def misplaced(events):
    yield "Calls", 2, True

class Crashing(KuhnEncoding):
    def note(self, event):
        raise RuntimeError("deaf")
"""
FILES = {
    "__init__.py": PARTS,
    "unlisted/bold.py": "",
    "mislisted/samples.toml": 'default = ["bold"]',
    "garbled/samples.toml": "default = [",
    "namesake/random.py": "",
    "untested/bot.py.txt": "",
    "unstyled/scene.js": "",
}
BROKEN = [
    ("samples", "parts", "write it as text"),
    ("samples", "parts:absent", "there is no absent in the package parts"),
    ("samples", "parts:unlisted", "its samples.toml cannot be read"),
    ("samples", "parts:garbled", "its samples.toml cannot be read"),
    ("samples", "parts:mislisted", "`default` in its samples.toml must list some of random and"),
    ("samples", "parts:namesake", "every game has random already"),
    ("starter", "parts:untested", "needs bot.py.txt and test_bot.py.txt"),
    ("rules_page", "absent:rules.md", "No module named 'absent'"),
    ("default_matches", 0, "a whole number above 0"),
    ("bot", "parts:TooLarge", "not a subclass of Bot"),
    ("bot", "arena_sdk:PerudoBot", "a bot for another game"),
    ("positions", "parts:ACTIONS", "neither a function nor a class"),
    ("terminal", "parts:Absent", "has no attribute 'Absent'"),
    ("measures", "builtins:len", "TypeError"),
    ("measures", "parts:misplaced", "not a name, a seat and a bool"),
    ("scene", "parts:unstyled", "scene.css"),
    ("encoding", "arena_sdk:Bot", "not a subclass of Encoding"),
    ("encoding", "parts:TooLarge", "a number that is not from 0 to 1"),
    ("encoding", "parts:Misnumbered", "stands for another action"),
    ("encoding", "parts:Permissive", "does not allow exactly the legal actions"),
    ("encoding", "parts:Crashing", "raised RuntimeError: deaf"),
]


@pytest.fixture
def check(tmp_path, monkeypatch):
    """Check Kuhn poker, registered with some of its capabilities replaced."""
    for name, text in FILES.items():
        (tmp_path / "parts" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "parts" / name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(registry.BUILT_IN, "kuhn-poker", ("kuhn_poker:KuhnPoker",))

    def checked(**changes):
        game = kuhn_poker.KuhnPoker
        monkeypatch.setattr(game, "capabilities", replace(game.capabilities, **changes))
        return check_game(game, 50, "0")

    yield checked
    sys.modules.pop("parts", None)
    registry.game_versions.cache_clear()
    samples._files.cache_clear()


def test_the_examples_own_capabilities_pass(check):
    assert check().outcome(Check.CAPABILITIES) == "passed"


@pytest.mark.parametrize(("capability", "value", "complaint"), BROKEN)
def test_a_broken_capability_is_the_one_finding(check, capability, value, complaint):
    [finding] = check(**{capability: value}).findings
    assert finding.check is Check.CAPABILITIES
    assert complaint in finding.message


def test_another_version_inherits_only_what_does_not_rest_on_the_types():
    class Second(kuhn_poker.KuhnPoker):
        version = 2

    inherited = Second.capabilities
    assert (inherited.encoding, inherited.positions) == (None, None)
    assert inherited.samples == "kuhn_poker:samples"


def test_another_game_inherits_nothing():
    class Other(kuhn_poker.KuhnPoker):
        name = "other"

    assert Other.capabilities == Capabilities()
