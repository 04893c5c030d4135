"""The SDK's loader, in this process as `arena bot debug` uses it."""

import builtins
import pickle
import sys

import pytest

from arena.bots.source.collecting import snapshot_path
from arena.bots.source.snapshot import unpack
from arena_sdk import _loader
from arena_sdk._loader import NotABot, explain, load_bot
from tests.bots.projects import BOT, write


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    before = builtins.__import__, list(sys.path)
    folders = (tmp_path / f"my bôt {number}" for number in range(9))
    yield lambda files, main="bot.py": load_bot(write(next(folders), files) / main)
    _loader.project.close()
    assert (builtins.__import__, sys.path) == before


def test_a_project_imports_its_modules_and_opens_data_by_relative_path(load):
    files = {
        "bot.py": "from brain.odds import ODDS" + BOT + "    odds = ODDS",
        "brain/__init__.py": "",
        "brain/odds.py": "from . import store\nODDS = store.read()",
        "brain/store.py": "from pathlib import Path\nread = Path('data/odds.txt').read_text",
        "data/odds.txt": "3 to 1",
    }
    assert load(files).odds == "3 to 1"


@pytest.mark.parametrize("name", ["random", "arena", "grpc", "types", "arena_sdk", "my-bot.v2"])
def test_a_bot_may_have_any_name_and_still_import_its_namesake(load, name):
    source = "import random, types, grpc\nfrom dataclasses import dataclass\n@dataclass\n"
    source += "class Plan:\n    depth: 'int'\n" + BOT
    source += "    seen = random.choice([types.SimpleNamespace]), grpc.Channel"
    assert load({f"{name}.py": source}, f"{name}.py").seen[0].__name__ == "SimpleNamespace"


@pytest.mark.parametrize("name", ["random", "arena", "grpc", "types", "cards", "colorsys", "numpy"])
def test_a_helper_may_be_named_like_a_library_which_others_still_get(load, name):
    library = sys.modules.get(name)
    files = {
        "bot.py": f"import {name}, other" + BOT + f"    seen = {name}.MINE, other.MINE",
        "other.py": f"from {name} import MINE",
        f"{name}.py": "MINE = 7",
    }
    assert load(files).seen == (7, 7)
    if library is not None:
        assert __import__(name) is library


def test_a_package_may_be_named_like_a_library(load):
    files = {
        "bot.py": "import arena.games" + BOT + "    seen = arena.games.MINE",
        "arena/__init__.py": "",
        "arena/games.py": "from arena.base import MINE",
        "arena/base.py": "MINE = 7",
    }
    assert load(files).seen == 7


def test_what_a_namesake_lacks_comes_from_the_library(load):
    files = {"bot.py": "from math import pi, odds" + BOT + "    seen = odds, pi"}
    files["math.py"] = "import math\nodds = math.floor(2.5)"
    assert load(files).seen == (2, pytest.approx(3.14159))


def test_a_pickle_finds_a_helpers_class_under_its_plain_name(load):
    bot = load({"bot.py": "import net" + BOT + "    model = net.Net()", "net.py": "class Net: ..."})
    assert type(pickle.loads(b"cnet\nNet\n)R.")) is type(bot.model)


def test_two_versions_of_a_bot_each_get_their_own_helpers(load):
    source = "from odds import N" + BOT + "    n = N"
    assert [load({"bot.py": source, "odds.py": f"N = {n}"}).n for n in (1, 2)] == [1, 2]


def test_source_saved_on_windows_loads(load):
    assert load({"bot.py": BOT.replace("\n", "\r\n").encode("utf-8-sig")}).__name__ == "Mine"


@pytest.mark.parametrize(
    ("files", "chosen"),
    [
        ({"bot.py": "from arena_sdk import PerudoBot" + BOT}, "Mine"),
        ({"bot.py": BOT + "class Better(Mine): pass\nAlias = Better"}, "Better"),
        ({"bot.py": "from old import *\nclass New(Bot): pass", "old.py": BOT}, "New"),
        ({"bot.py": "from brain import Mine", "brain.py": BOT}, "Mine"),
    ],
)
def test_bases_and_imported_bots_do_not_count_as_second_bots(load, files, chosen):
    assert load(files).__name__ == chosen


def test_a_base_class_from_the_sdk_is_not_the_authors_bot(load):
    with pytest.raises(NotABot, match=r"bot\.py has no bot in it"):
        load({"bot.py": "from arena_sdk import Bot, PerudoBot"})


def test_a_traceback_shows_the_bots_frames_and_their_cause(load):
    helper = "try:\n    {}['x']\nexcept KeyError as error:\n    raise ValueError('no') from error"
    with pytest.raises(ValueError, match="no") as raised:
        load({"bot.py": "import types", "types.py": helper})
    files = [line.split('"')[1] for line in explain(raised.value).splitlines() if 'File "' in line]
    assert [file for file in files if file != __file__] == ["types.py", "bot.py", "types.py"]


@pytest.mark.parametrize(
    ("others", "hint"), [({}, "put them in a folder"), ({"other.bin": ""}, "arenaignore")]
)
def test_a_missing_data_file_comes_with_advice(load, others, hint):
    with pytest.raises(FileNotFoundError) as raised:
        load({"bot.py": "open('weights.bin')", **others})
    assert hint in explain(raised.value)


def test_a_pickle_that_the_bots_own_script_wrote_loads(load):
    written = b"c__main__\nTable\n)\x81."
    source = "import pickle\nclass Table: pass\ntable = pickle.load(open('t.pkl', 'rb'))"
    bot = load({"bot.py": source + BOT + "    seen = type(table) is Table", "t.pkl": written})
    assert bot.seen
    with pytest.raises(AttributeError) as failure:
        load({"bot.py": source.replace("Table", "Other") + BOT, "t.pkl": written})
    assert "A pickle needs a class" in explain(failure.value)


def test_relative_imports_at_the_top_get_the_same_modules_as_plain_ones(load, tmp_path):
    files = {
        "bot.py": "from .helper import K\nfrom . import other\nimport helper"
        + BOT
        + "    seen = K is helper.K is other.K",
        "helper.py": "K = object()",
        "other.py": "from .helper import K",
    }
    assert load(files).seen
    lone = write(tmp_path / "lone", files | {"bot.py": "from . import other"}) / "bot.py"
    assert unpack(snapshot_path(lone).snapshot.archive).keys() == files.keys()


def test_a_script_that_reads_its_arguments_finds_none(load):
    source = "import argparse\ngiven = argparse.ArgumentParser().parse_args()"
    assert vars(load({"bot.py": source + BOT + "    given = given"}).given) == {}
