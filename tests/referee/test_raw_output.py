"""Where a bot's output goes when it bypasses Python's streams."""

import re
import sys

import pytest

from tests.referee.harness import job, play_job, program, seat_of
from tests.workers.test_in_process import play as play_in_process

WRITERS = {
    "os": "os.write(1, line.encode())",
    "c": "ctypes.CDLL(None).printf(line.encode())",
}


def logs(tmp_path, play, tables, writer):
    """Each log entry of a bot that writes one tag in two ways at each move."""
    if writer == "c" and sys.platform == "win32":
        pytest.skip("Windows has no C library of the process's own")
    body = f"""
        max_tables = {tables}

        def act(self, turn):
            tag = self.rng.getrandbits(64)
            line = f"raw {{tag}}\\n"
            print("printed", tag)
            {WRITERS[writer]}
            return self.rng.choice(turn.legal_actions)
    """
    bots = [program(tmp_path, "writer", body, "import ctypes"), program(tmp_path, "sound")]
    return [entry.text for each in play(job(bots, blocks=24)) for entry in seat_of(each, 0).log]


@pytest.mark.parametrize("writer", WRITERS)
@pytest.mark.parametrize(("play", "tables"), [(play_job, 1), (play_in_process, 256)])
def test_with_one_match_at_a_time_it_lands_under_its_own_move(tmp_path, play, tables, writer):
    texts = logs(tmp_path, play, tables, writer)
    assert len(texts) > 24
    assert [text for text in texts if not re.fullmatch(r"printed (\d+)\nraw \1\n", text)] == []


def test_among_several_matches_none_is_lost_and_what_may_be_anothers_is_marked(tmp_path):
    texts = logs(tmp_path, play_job, 256, "os")
    printed, raw = (re.findall(rf"{way} (\d+)", "".join(texts)) for way in ("printed", "raw"))
    assert sorted(raw) == sorted(printed)
    mixed = [text for text in texts if text.count("raw") > 1]
    assert mixed
    for text in mixed:
        assert f"[Written during any of {text.count('raw')} matches:]\nraw" in text
