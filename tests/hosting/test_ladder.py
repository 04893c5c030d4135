import threading
import time
from contextlib import contextmanager, nullcontext

from arena.bots.source.snapshot import Program, pack
from arena.errors import ArenaError
from arena.hosting.ladder.lanes import Lane
from arena.hosting.ladder.loop import LadderLoop
from arena.store.competition.submissions import (
    Sender,
    SubmissionStatus,
    add_submission,
    settle_submission,
)
from arena.store.competition.teams import set_extension
from arena.store.deals import deal_is_sealed
from arena.store.matches import MatchFilter, stream_matches
from arena.store.tournaments import Status, list_tournaments
from arena.workers.local import LocalWorkers
from tests.hosting.competitions import GAME, enter, eventually, in_hours, needs_sandbox
from tests.tournament.instant_workers import InstantWorkers

TABLE = "players = 3\noptions = { lives = 1 }"


class PatientWorkers(InstantWorkers):
    """They can be asked when they have no job, and can break down in the middle of one."""

    def __init__(self, breaks_at=None):
        super().__init__(2)
        self._breaks_at = breaks_at

    def wait(self, timeout_s):
        time.sleep(0.01)
        if self._breaks_at and len(self.delivered) >= self._breaks_at:
            raise ArenaError("The disk is full.")
        return super().wait(timeout_s)[:1] if self._unplayed else []


@contextmanager
def ladder(database, competition, open_workers=lambda: nullcontext(PatientWorkers()), **more):
    stop = threading.Event()
    loop = LadderLoop(database, competition, open_workers, stop, **more)
    thread = threading.Thread(target=loop.run)
    thread.start()
    try:
        yield loop
    finally:
        stop.set()
        thread.join()


def tables(database):
    return [[str(v) for v in match.versions] for match in stream_matches(database, MatchFilter())]


def played(database, version):
    return sum(version in table for table in tables(database))


def test_a_new_version_takes_over_and_a_restart_goes_on_with_the_same_ladder(venue, database):
    competition = venue.configure(game=TABLE, first=24)
    enter(database, "a")
    enter(database, "b")
    with ladder(database, competition):
        eventually(lambda: played(database, "a@1") >= 24)
    before = tables(database)
    enter(database, "a", "better")
    with ladder(database, competition):
        eventually(lambda: played(database, "a@2") >= 24)
    after = tables(database)
    assert after[: len(before)] == before and all(len(set(table)) == 3 for table in after)
    assert not any("a@1" in table for table in after[len(before) :])
    assert len(after) < 2 * 24 + 30, "Beyond first matches, the pace is one match an hour."
    assert [each.status for each in list_tournaments(database)] == [Status.INTERRUPTED]


def test_a_failure_is_logged_and_retried_and_leaves_no_deal_sealed(venue, stored, caplog):
    enter(stored, "a")
    shifts = iter([PatientWorkers(breaks_at=9), PatientWorkers()])
    competition = venue.configure(game=TABLE, pace=100_000, first=48)
    with ladder(stored, competition, lambda: nullcontext(next(shifts))) as loop:
        eventually(lambda: played(stored, "a@1") > 60 and not loop.backoff.is_failing)
    assert "The ladder failed, and tries again in 1 s: The disk is full." in caplog.text
    matches = list(stream_matches(stored, MatchFilter()))
    assert not any(deal_is_sealed(stored, match.id) for match in matches)


def test_the_ladder_plays_from_the_opening_to_the_last_extension(venue, stored):
    team = enter(stored, "a", at=in_hours(-2)).team
    early = venue.configure(in_hours(2), f"opens = {in_hours(1).isoformat()}", TABLE)
    with ladder(stored, early):
        time.sleep(0.3)
    assert list_tournaments(stored) == []
    set_extension(stored, team.id, in_hours(1))
    with ladder(stored, venue.configure(in_hours(-1), game=TABLE)):
        eventually(lambda: played(stored, "a@1"))
        set_extension(stored, team.id, None)
        eventually(lambda: list_tournaments(stored)[0].status is Status.FINISHED)


def test_an_entry_that_cannot_be_made_ready_sits_out_while_the_rest_play(venue, stored, caplog):
    needs_sandbox()
    sender = Sender(enter(stored, "a").team, "m", GAME, in_hours(0))
    files = {"bot.toml": b'command = ["a-program-since-removed"]'}
    add_submission(stored, sender, Program("a", pack(files)), SubmissionStatus.ACCEPTED)
    enter(stored, "b")
    with ladder(stored, venue.configure(), lambda: LocalWorkers(1)):
        eventually(lambda: played(stored, "b@1"))
    assert "a sits out for now" in caplog.text and not played(stored, "a@2")


def test_a_slow_entry_plays_in_a_lane_of_its_own_against_the_quick_ones(venue, stored):
    competition = venue.configure(game=TABLE, first=12)
    enter(stored, "quick")
    slow = enter(stored, "slow", status=SubmissionStatus.PENDING)
    settle_submission(stored, slow, SubmissionStatus.ACCEPTED, "", match_s=20.0)
    with ladder(stored, competition):
        eventually(lambda: played(stored, "quick@1") >= 12)
    assert not played(stored, "slow@1")
    with ladder(stored, competition, lane=Lane.SLOW):
        eventually(lambda: any({"slow@1", "quick@1"} < set(table) for table in tables(stored)))


def test_the_ladder_begins_nothing_while_trials_wait(venue, stored):
    enter(stored, "a")
    asked = []
    with ladder(stored, venue.configure(game=TABLE), must_yield=lambda: not asked.append(1)):
        eventually(lambda: len(asked) > 20)
    assert tables(stored) == []
