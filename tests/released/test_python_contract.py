"""Each release's plug-in games and pickles, as `make release` recorded them in python/."""

import base64
import json
import pickle
from pathlib import Path

import pytest

from scripts.python_contract import PICKLES, PLAYED, play, reading

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob(f"python/*/{PICKLES}"))
PLUG_INS = sorted(path.parent for path in HERE.glob("python/*/*/pyproject.toml"))


def test_every_release_has_its_pickles_and_a_plug_in():
    versions = {path.parent.name for path in HERE.glob("*/surface.txt")}
    assert {path.name for path in RELEASES} == {path.parent.name for path in PLUG_INS} == versions


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_what_users_pickled_still_loads_and_reads_as_it_did(release):
    lines = [json.loads(line) for line in (release / PICKLES).read_text("utf-8").splitlines()]
    now = {line["name"]: reading(pickle.loads(base64.b64decode(line["pickle"]))) for line in lines}
    assert "arena.games.cards.Card" in now
    assert now == {line["name"]: line["reads"] for line in lines}


@pytest.mark.parametrize("project", PLUG_INS, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_a_plug_in_as_it_was_written_passes_its_check_and_plays_the_same_matches(project):
    assert play(project) == json.loads((project.parent / PLAYED).read_text("utf-8"))[project.name]
