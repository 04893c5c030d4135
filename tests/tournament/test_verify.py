import sqlite3
from contextlib import closing

import pytest

from arena.store.opening import open_database
from arena.tournament.plan import plan_tournament, store_plan
from arena.tournament.request import read_request
from arena.tournament.resolve import resolve
from arena.tournament.scheduled import ScheduledRun
from arena.tournament.verify import verify_matches
from tests.tournament.instant_workers import QUICK_GAME, InstantWorkers


def problems_after(tmp_path, damage):
    plan = plan_tournament(resolve(read_request(QUICK_GAME | {"matches": 6, "seed": "s"})))
    with open_database(tmp_path / "arena.db", create=True) as database:
        stored = store_plan(database, plan)
        ScheduledRun(database, stored, plan.asked.conditions.setup).play(InstantWorkers())
        with closing(sqlite3.connect(tmp_path / "arena.db")) as connection:
            connection.executescript(damage)
        found = list(verify_matches(database))
    assert [match_id for match_id, _ in found] == [1, 2, 3, 4, 5, 6]
    return {match_id: problem for match_id, problem in found if problem}


def test_sound_matches_all_replay(tmp_path):
    assert problems_after(tmp_path, "") == {}


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ("UPDATE seats SET place = 3 - place WHERE match_id = 3", "recorded with the places"),
        ("UPDATE seats SET score = 99 WHERE match_id = 3", "recorded with the scores"),
        ("UPDATE matches SET moves = 999 WHERE id = 3", "recorded with the moves 999"),
        ("UPDATE replays SET replay = x'00' WHERE match_id = 3", "cannot be replayed"),
        ("UPDATE replays SET replay = x'789c030000000001' WHERE match_id = 3", "is not over"),
        ("DELETE FROM replays WHERE match_id = 3", "cannot be read"),
        ("UPDATE seats SET fault = 'odd' WHERE match_id = 3", "cannot be read"),
    ],
)
def test_a_damaged_match_is_reported_and_the_others_still_checked(tmp_path, damage, complaint):
    ((match_id, problem),) = problems_after(tmp_path, damage).items()
    assert match_id == 3 and complaint in problem


def test_matches_of_rules_that_are_not_installed_say_so(tmp_path):
    problems = problems_after(tmp_path, "UPDATE ladders SET rules_version = 9")
    assert len(problems) == 6 and "Version 9 of the rules of perudo" in problems[1]
