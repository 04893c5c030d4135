import pytest

from arena.bots.inspection import inspect_bots
from arena.bots.sandbox.limits import Limits
from arena.bots.source.samples import default_samples
from arena.bots.source.snapshot import Program
from arena.errors import InputError
from tests.bots.projects import BOT, snapshot_of


def inspect(*bots, start_time_s=60, sandbox=False):
    programs = [Program(f"team-{n}", snapshot_of(files)) for n, files in enumerate(bots, start=1)]
    return inspect_bots(programs, "perudo", Limits(sandbox=sandbox), start_time_s)


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"bot.py": "x = 1\ndef act(:"}, r'(?s)syntax error.*"bot.py", line 2.*def act\(:'),
        ({"bot.py": "def f():\n  from a import b", "a/b.py": "if"}, '"a/b.py", line 1'),
        ({"bot.py": "import odds", "odds.py": "return"}, r'(?s)syntax error.*"odds.py", line 1'),
        ({"bot.py": BOT.encode("utf-16")}, "Save it as UTF-8"),
        ({"bot.py": "x = 'é'".encode("cp1252")}, "as UTF-8"),
        ({"bot.py": "(" * 1000}, "syntax error"),
        ({"bot.py": "print('x' * 100_000)"}, "has no bot in it"),
        ({"bot.py": BOT.replace("def act", "def play")}, "Mine needs a method act"),
        (
            {"bot.py": "from arena_sdk.learn import PolicyBot\nclass Mine(PolicyBot): pass"},
            "Mine needs a method policy",
        ),
        ({"bot.py": BOT + "class Other(Bot): pass"}, "2 bots in it: Mine and Other"),
        ({"bot.py": BOT + "    game = 'partners'"}, "bot for partners, not perudo"),
        ({"bot.toml": "command = 'sh'\ngame = 'Perudo'"}, "Did you mean perudo"),
    ],
)
def test_bad_input_names_the_bot_and_the_cause(files, complaint):
    with pytest.raises(InputError, match=complaint) as raised:
        inspect(files)
    assert str(raised.value).startswith("team-1 cannot play.")


def test_the_faulty_bot_is_named_among_bots_that_crash_or_are_sound(mode):
    crashing = {"bot.py": "import os; os.abort()"}
    with pytest.raises(InputError, match="team-3 cannot play"):
        inspect(
            {"bot.py": BOT, "stray.py": "if"}, crashing, {"bot.py": ""}, sandbox=mode == "sandbox"
        )


def test_a_bot_that_crashes_on_import_passes_with_a_notice():
    missing, gone = inspect(
        {"bot.py": BOT}, {"bot.py": "import absent"}, {"bot.py": "import os; os._exit(3)"}
    )
    assert missing.startswith("team-2 failed on import (ModuleNotFoundError: No module named")
    assert gone.startswith("team-3 failed on import (it exited with status 3)")


def test_a_bot_that_hangs_on_import_is_not_bad_input(tmp_path):
    late = f"import time; time.sleep(200); open({str(tmp_path / 'woke')!r}, 'w')"
    [notice] = inspect({"bot.py": late}, start_time_s=0.3)
    assert "it took over 300 ms" in notice
    assert not any(tmp_path.iterdir())


def test_inspection_is_sandboxed(needs_sandbox, tmp_path):
    writing = {"bot.py": f"open({str(tmp_path / 'mark')!r}, 'w')" + BOT}
    inspect(writing, sandbox=True)
    assert not any(tmp_path.iterdir())
    inspect(writing, sandbox=False)
    assert any(tmp_path.iterdir())


def test_samples_are_not_even_unpacked(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path))
    inspect_bots(default_samples("perudo"), "perudo", Limits(), 10)
    assert not any(tmp_path.iterdir())
