"""`arena bot new`."""

import os
import subprocess
import sys

import pytest

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.snapshot import unpack
from arena.errors import InputError
from arena.games.registry import BUILT_IN
from tests.cli.running import arena
from tests.plugins.offering import offer

KUHN = """
from arena_sdk.plugin import Capabilities
from tests.conformance.kuhn import kuhn_poker

class Offered(kuhn_poker.KuhnPoker):
    capabilities = Capabilities()
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run_tests(folder, env=None):
    """Run a starter's tests as pytest would, without its start-up time; return how many ran."""
    script = (
        "import test_bot as t; print(len([f() for n, f in vars(t).items() if n[:5] == 'test_']))"
    )
    environment = os.environ | (env or {})
    return int(subprocess.check_output([sys.executable, "-c", script], cwd=folder, env=environment))


@pytest.mark.parametrize("game", BUILT_IN)
def test_a_new_bot_passes_its_tests_which_stay_out_of_its_snapshot(report, tmp_path, game):
    out = report("bot", "new", "my bot", "--game", game).out
    assert f"arena tournament --game {game} 'my bot'" in out
    assert (
        run_tests("my bot")
        == (tmp_path / "my bot" / "test_bot.py").read_text().count("def test_")
        > 0
    )
    files = unpack(snapshot_path(tmp_path / "my bot").snapshot.archive)
    assert {"bot.py", "test_bot.py"} & files.keys() == {"bot.py"}


def test_a_game_with_no_starter_gets_a_bot_too_and_its_kinds_of_move_are_its_actions(tmp_path):
    env = offer(tmp_path, {"kuhn-poker": KUHN})
    arena("bot", "new", "mybot", "--game", "kuhn-poker", cwd=tmp_path, env=env)
    assert run_tests("mybot", env) == 1
    words = ("bot", "check", "mybot", "-g", "kuhn-poker", "--sandbox", "off", "--start-time", "60")
    found = arena(*words, "--json", cwd=tmp_path, env=env).json
    assert list(found["kinds"]) == ["check", "bet", "fold", "call"]
    assert (found["passed"], found["unreached"], found["deterministic"]) == (True, [], True)
    assert not (tmp_path / "arena.db").exists()


def test_it_never_overwrites(report, tmp_path):
    (tmp_path / "mybot").mkdir()
    (tmp_path / "mybot" / "bot.py").write_text("mine")
    with pytest.raises(InputError, match="already exists"):
        report("bot", "new", "mybot", "--game", "perudo")
    assert [file.read_text() for file in (tmp_path / "mybot").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("name", "game", "reason"),
    [
        ("mybot", "perudoo", "Did you mean perudo"),
        ("Random", "perudo", "name of a sample bot"),
        ("mybot.py", "perudo", "Try mybot"),
        ("a@b", "perudo", "cannot be called"),
        ("", "perudo", "cannot be called"),
    ],
)
def test_a_bad_name_or_game_writes_nothing(report, tmp_path, name, game, reason):
    with pytest.raises(InputError, match=reason):
        report("bot", "new", name, "--game", game)
    assert list(tmp_path.iterdir()) == []


def test_its_tests_find_its_data_from_any_folder(report, tmp_path):
    report("bot", "new", "mybot", "--game", "perudo")
    with (tmp_path / "mybot" / "bot.py").open("a") as source:
        for hook in ("load(cls)", "start(self)", "end(self, result)"):
            source.write("    @classmethod\n" * ("cls" in hook))
            source.write(f"    def {hook}: open('odds.txt').close()\n")
    (tmp_path / "mybot" / "odds.txt").touch()
    assert run_tests(tmp_path, {"PYTHONPATH": str(tmp_path / "mybot")}) == 2


def test_an_unknown_language_is_refused_and_the_nearest_is_named(report, tmp_path):
    with pytest.raises(InputError, match=r"no starter in 'pyton', only in .*Did you mean python\?"):
        report("bot", "new", "mybot", "--game", "perudo", "--lang", "pyton")
    assert not (tmp_path / "mybot").exists()
