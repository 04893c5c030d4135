import pytest

from arena.cli.render.tournament import resume_command
from arena.errors import InputError
from arena.hosting.closing.deadlines import left_out, require_close
from arena.hosting.closing.final import find_or_store_final
from arena.store.bots import find_version
from arena.store.competition.submissions import SubmissionStatus, list_entries
from arena.store.matches import MatchFilter, stream_matches
from arena.store.tournaments import list_tournaments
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


def test_an_extension_ends_with_its_work_kept_and_is_taken_back_only_on_purpose(
    venue, stored, closed
):
    def entry():
        [found] = list_entries(stored, GAME, closed.closes)
        assert find_version(stored, "a") == found.version
        return found.version.number

    enter(stored, "a", at=in_hours(-2))
    venue.organise("host", "extend", "a", in_hours(1).isoformat())
    enter(stored, "a", "late work")
    with pytest.raises(InputError, match="arena host extend TEAM now"):
        require_close(stored, closed)
    past = venue.organise("host", "extend", "a", in_hours(-0.5).isoformat(), status=2)
    refusal = venue.organise("host", "extend", "a", "--cancel", status=2)
    assert "is past" in past.err and "a@2 stops counting, and a@1 takes" in refusal.err
    venue.organise("host", "extend", "a", "now")
    require_close(stored, closed)
    assert entry() == 2
    venue.organise("host", "extend", "a", "--cancel", "--yes")
    assert entry() == 1 and "not counted: a@2" in left_out(stored, closed, GAME)[0]
    changes = venue.organise("host", "log", "--json").json["changes"]
    assert [each["what"][:7] for each in changes] == ["Extend ", "End the", "Shorten"]


@pytest.mark.slow
def test_a_game_with_too_few_entries_does_not_keep_the_next_from_its_final(venue, stored):
    needs_sandbox()
    venue.configure(in_hours(-1), game="[games.ship-treasure]\nplayers = 2\noptions={max_rounds=1}")
    enter_in_time(stored, 2, game="ship-treasure")
    ended = venue.organise("host", "final", "--matches", 2, "--json")
    assert "perudo has 0" in ended.err
    [played] = list_tournaments(stored)
    assert played.finished_at and resume_command(played, None, None) == "arena host final"
