"""A plug-in that the command can load and its workers cannot is named as the cause."""

import pytest

from tests.cli.running import arena
from tests.plugins.offering import offer

FAILS_THE_SECOND_TIME = """
import pathlib
from tests.games.tally import Tally

loaded = pathlib.Path(__file__).with_name("loaded")
if loaded.exists():
    {trouble}
loaded.touch()

class Offered(Tally):
    pass
"""
TROUBLES = {
    "import absent": "ModuleNotFoundError: No module named 'absent'",
    "raise SystemExit('no licence')": "SystemExit: no licence",
    "input()": "EOFError: EOF when reading a line",
}
TOURNAMENT = ("tournament", "--game", "tally", "random", "--matches", 2, "--unrated")


@pytest.mark.parametrize("flags", [(), ("--in-process",)], ids=["default", "in-process"])
@pytest.mark.parametrize("trouble", TROUBLES)
def test_the_error_is_the_one_that_the_worker_met(tmp_path, trouble, flags):
    env = offer(tmp_path, {"tally": FAILS_THE_SECOND_TIME.format(trouble=trouble)})
    said = " ".join(arena(*TOURNAMENT, *flags, cwd=tmp_path, env=env, status=1).err.split())
    assert f"A worker process cannot load the game or its job: {TROUBLES[trouble]}." in said
    assert "Traceback" not in said
