import re

import pytest

from arena.errors import InputError
from arena.referee.job import Clock
from arena.tournament.request import read_options, read_request

EVENT = """\
# Coupe d'été
game = "perudo"
bots = ["a.py", "b.py"]
matches = "100"
seed = 7
move-time = "250ms"
bank = 2

[options]
lives = 2
exact = false
"""


@pytest.fixture
def config(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "event.toml").write_bytes(text.encode(encoding))
        return tmp_path / "event.toml"

    return write


def test_a_config_file_holds_a_whole_tournament(config, tmp_path):
    request = read_request({}, config(EVENT))
    assert (request.bots, request.folder) == (("a.py", "b.py"), tmp_path)
    assert (request.matches, request.seed, request.clock) == (100, "7", Clock(0.25, 2))
    assert request.rules().options["lives"] == 2


def test_flags_override_the_file_and_options_do_so_one_by_one(config):
    flags = {"matches": 8, "options": {"lives": "3"}, "bank": "0", "seed": None}
    request = read_request(flags, config(EVENT))
    assert (request.matches, request.bank_s, request.seed) == (8, 0, "7")
    assert request.options == {"lives": "3", "exact": False}


def test_bots_on_the_command_line_replace_those_of_the_file_and_start_from_here(config):
    request = read_request({"bots": ["c.py"]}, config(EVENT))
    assert (request.bots, request.folder) == (("c.py",), None)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_windows_saves_it_reads_like_a_clean_one(config, encoding):
    clean = read_request({}, config(EVENT))
    assert read_request({}, config(EVENT.replace("\n", "\r\n"), encoding)) == clean


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("move_time = 1", "Did you mean move-time?"),
        ("matches = true", "matches cannot be True"),
        ("matches = 1000000000000", "from 1 to 100,000,000"),
        ("players = 2.5", "Give a whole number"),
        ("matches = 1.000", "Give a whole number"),
        ('bots = "a.py"', "Give a list"),
        ('unrated = "yes"', "true or false"),
        ('schedule = "swis"', "Did you mean swiss?"),
        ("sandbox = []", "Choose auto, on or off"),
        ("bank = nan", "bank cannot be nan"),
        ('seed = ""', "Give some text"),
        ('folder = "."', "unknown key 'folder'"),
        ("move_time_s = 1", "unknown key 'move_time_s'"),
        ("bots = [1]", "bots cannot be [1]. Give a list"),
        ("workers = 0", "from 1 to 256"),
        ("options = 3", "an [options] table"),
    ],
)
def test_a_mistake_in_the_file_is_named_with_its_fix(config, line, complaint):
    with pytest.raises(InputError, match=rf"event\.toml.*{re.escape(complaint)}"):
        read_request({}, config(line))


def test_a_file_name_that_is_not_unicode_stays_as_it_was_typed():
    request = read_request({"bots": ["caf\udce9.py"], "seed": "\udce9"})
    assert (request.bots, request.seed) == (("caf\udce9.py",), "\udce9")


def test_a_request_without_a_game_lists_the_games():
    with pytest.raises(InputError, match="--game: ship-treasure, perudo"):
        read_request({}).rules()


@pytest.mark.parametrize("pairs", [["lives"], ["=2"], ["lives=2", "lives=3"]])
def test_an_option_needs_a_key_and_one_value(pairs):
    with pytest.raises(InputError):
        read_options(pairs)
