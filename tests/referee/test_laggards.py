import pytest

from arena.referee.job import Clock
from arena.referee.laggards import HANGS_TRIED
from tests.cli.running import start_arena
from tests.referee.harness import PREAMBLE, acting, job, play_job, seat_of

SHORT = Clock(move_time_s=0.3, bank_s=0, start_time_s=60)


def test_a_bot_that_always_hangs_is_waited_for_only_now_and_then(tmp_path):
    bots = [acting(tmp_path, "stuck", "time.sleep(99)"), acting(tmp_path, "sound", "pass")]
    seats = [seat_of(each, 0) for each in play_job(job(bots, 40, SHORT))]
    assert {seat.fault.kind for seat in seats} == {"timeout"} and len(seats) == 40
    assert HANGS_TRIED < sum(seat.asked for seat in seats) <= HANGS_TRIED + 3
    assert "was not waited for" in seats[-1].fault.reason


def test_one_that_has_finished_a_match_is_always_asked(tmp_path):
    hangs = f"if os.path.exists({str(tmp_path / 'armed')!r}): time.sleep(99)"
    top = f"import pathlib\nBot.end = lambda *_: pathlib.Path({str(tmp_path / 'armed')!r}).touch()"
    bots = [acting(tmp_path, "moody", hangs, top), acting(tmp_path, "sound", "pass")]
    seats = [seat_of(each, 0) for each in play_job(job(bots, 9, SHORT, max_tables=1))]
    assert sum(bool(seat.fault) for seat in seats) > HANGS_TRIED + 1
    assert all(seat.asked for seat in seats)


@pytest.mark.parametrize(
    ("line", "flags", "notice"),
    [
        ("time.sleep(0.9)", (), " a move, and the run waits"),
        ("time.sleep(99)", ("--bank", 0), "ran out"),
    ],
)
def test_such_a_bot_is_named_while_the_run_goes_on(tmp_path, line, flags, notice):
    source = f"class Mine(Bot):\n    def act(self, turn):\n        {line}\n"
    (tmp_path / "mine.py").write_text(f"{PREAMBLE}{source}        return turn.legal_actions[0]\n")
    words = ("tournament", "--game", "partners", "mine.py", "--matches", 10**5, "--workers", 1)
    with start_arena(*words, *flags, cwd=tmp_path) as process:
        said = next(each for each in process.stderr if each.startswith("mine "))
        process.terminate()
        assert notice in said and ("Stopped with 0 " in process.communicate()[1] or flags)
