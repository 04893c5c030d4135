import pytest

from arena.errors import InputError
from arena.hosting.closing.deadlines import require_close
from arena.hosting.closing.final import find_or_store_final
from arena.store.competition.submissions import SubmissionStatus
from arena.store.matches import MatchFilter, stream_matches
from arena.tournament.scheduled import ScheduledRun
from tests.hosting.competitions import GAME, enter, in_hours, needs_sandbox
from tests.tournament.instant_workers import InstantWorkers


@pytest.fixture
def closed(venue):
    return venue.configure(in_hours(-1), game="players = 4\noptions = { lives = 1 }")


def enter_in_time(database, teams, **how):
    return [enter(database, f"team-{n}", at=in_hours(-2), **how) for n in range(teams)]


def final(database, competition, schedule=None, matches=None):
    return find_or_store_final(
        database, competition, competition.game_config(GAME), schedule, matches
    )


@pytest.mark.parametrize("teams", [2, 5])
@pytest.mark.parametrize("schedule", ["round-robin", "gauntlet", "swiss", "knockout"])
@pytest.mark.slow
def test_on_no_schedule_does_a_team_sit_beside_itself(stored, closed, schedule, teams):
    entered = {each.version.id for each in enter_in_time(stored, teams)}
    setup = closed.game_config(GAME).setup
    ended = ScheduledRun(stored, final(stored, closed, schedule, 24), setup).play(InstantWorkers())
    assert ended.finished_at and ended.matches == ended.planned
    assert ended.conclusion.get("champion", min(entered)) in entered
    for match in stream_matches(stored, MatchFilter()):
        seated = [version.name for version in match.versions if not version.sample]
        assert len(set(seated)) == len(seated) >= 2


def test_the_same_command_resumes_and_other_settings_begin_anew(stored, closed):
    enter_in_time(stored, 4)
    begun, setup = final(stored, closed, "swiss", 30), closed.game_config(GAME).setup
    with pytest.raises(KeyboardInterrupt):
        ScheduledRun(stored, begun, setup).play(InstantWorkers(interrupt_after=6))
    resumed = final(stored, closed, "swiss", 30)
    assert resumed.id == begun.id == final(stored, closed).id and 0 < resumed.matches < 30
    assert ScheduledRun(stored, resumed, setup).play(InstantWorkers()).matches == begun.planned
    assert final(stored, closed, "knockout").id != begun.id


def test_the_final_waits_for_an_extension_and_for_every_trial(venue, stored, closed):
    enter_in_time(stored, 2, status=SubmissionStatus.PENDING)
    with pytest.raises(InputError, match="The trials of 2 submissions"):
        final(stored, closed)
    assert (
        "Give a later time"
        in venue.organise("host", "extend", "team-1", "2020-01-01 10:00", status=2).err
    )
    venue.organise("host", "extend", "TEAM-1", in_hours(1).isoformat())
    with pytest.raises(InputError, match="team-1 may still submit"):
        require_close(stored, closed)
    venue.organise("host", "extend", "team-1", "--cancel")
    require_close(stored, closed)


def test_grades_name_a_team_with_time_left_unless_it_is_retired(venue, stored, closed):
    needs_sandbox()
    venue.issue("team-1")
    venue.organise("host", "extend", "team-1", in_hours(1).isoformat())
    assert "team-1 may still submit" in venue.organise("host", "grades").err
    assert "has not submitted" in venue.organise("matches", "--bot", "team-1", status=2).err
    venue.organise("retire", "team-1")
    assert "may still submit" not in venue.organise("host", "grades").err
    require_close(stored, closed)
