from collections import defaultdict

import pytest

from arena.errors import InputError
from arena.hosting.closing.grades import Grader, check_baselines
from arena.hosting.closing.sheets import keep_sheet, team_rows
from arena.hosting.config import read_competition
from arena.store.competition.submissions import SubmissionStatus
from arena.store.deals import deal_is_sealed
from arena.store.matches import MatchFilter, stream_whole_matches
from arena.store.tournaments import list_tournaments
from tests.hosting.competitions import GAME, enter, in_hours
from tests.tournament.instant_workers import InstantWorkers


@pytest.fixture
def grade(venue, stored):
    table = "players = 3\noptions = { lives = 1 }\nbaselines = ['random', 'bluffer']"
    venue.configure(game=table)

    def sheet(workers=None, matches=30, **asked):
        competition = read_competition(venue.config)
        grader = Grader(stored, competition, competition.game_config(GAME), matches, **asked)
        grades = grader.grades(workers or InstantWorkers(2), lambda *_: None, sheet.said.append)
        rows = team_rows(stored, competition, GAME, grader.entries, grades)
        sheet.said += keep_sheet(stored, rows, "boss")[1]
        return {row["team"]: row for row in rows}

    sheet.said = []
    return sheet


def test_every_entry_meets_the_same_baselines_in_the_same_seats_on_the_same_deals(stored, grade):
    for team, slips in (("a", 0.5), ("b", 0.5), ("c", 0.0)):
        enter(stored, team, slips=slips)
    sheet = grade()
    faced, beaten = defaultdict(set), defaultdict(float)
    for match in stream_whole_matches(stored, MatchFilter()):
        versions = match.summary.versions
        [seat] = [seat for seat, version in enumerate(versions) if not version.sample]
        others = tuple(version.name if version.sample else "" for version in versions)
        assert set(others) == {"", "random", "bluffer"}
        faced[versions[seat].name].add((match.record.seed, others))
        places = [each.place for each in match.record.seats]
        own = places.pop(seat)
        beaten[versions[seat].name] += sum(own < place for place in places) + places.count(own) / 2
    assert faced["a"] == faced["b"] == faced["c"] and len(faced["a"]) == 30
    assert sheet["a"]["score"] == sheet["b"]["score"]
    for team, row in sheet.items():
        assert row["low"] < row["score"] == round(beaten[team] / 60, 4) < row["high"]
        assert (row["members"], row["matches"], row["faults"]) == (f"of {team}", 30, 0)


def test_a_deal_is_sealed_until_the_last_entry_has_played_it_and_a_rerun_resumes(stored, grade):
    enter(stored, "a")
    enter(stored, "b")
    with pytest.raises(KeyboardInterrupt):
        grade(InstantWorkers(interrupt_after=30))
    assert deal_is_sealed(stored, 1)
    rest, none = InstantWorkers(), InstantWorkers()
    assert grade(rest) == grade(none, matches=None)
    assert (len(rest.delivered), len(none.delivered)) == (30, 0)
    assert not deal_is_sealed(stored, 1)


def test_until_a_grading_has_ended_a_changed_entry_means_new_deals_for_everyone(stored, grade):
    enter(stored, "a")
    enter(stored, "b")
    with pytest.raises(KeyboardInterrupt):
        grade(InstantWorkers(interrupt_after=3))
    enter(stored, "b", "better")
    assert grade()["b"]["version"] == 2
    new, old = list_tournaments(stored)
    assert new.seed != old.seed and new.matches == 60
    assert not deal_is_sealed(stored, 1)


def test_a_late_entry_is_graded_alone_on_new_deals_against_the_first_baselines(
    venue, stored, grade
):
    enter(stored, "a", slips=0.5)
    enter(stored, "b")
    before = grade()
    enter(stored, "b", "better", slips=0.9)
    venue.configure(game="players = 2\nbaselines = ['random']")
    after = grade(matches=None)
    late, first = list_tournaments(stored)
    assert after["a"] == before["a"] and after["b"]["version"] == 2
    assert late.seed != first.seed and late.matches == 30 and late.ladder.id == first.ladder.id
    assert late.settings["baselines"] == first.settings["baselines"]
    assert "unless you give --regrade" in grade.said[0] and "b goes from" in grade.said[1]
    assert grade(matches=None) == after and len(list_tournaments(stored)) == 2
    printed = venue.organise("host", "grades", "--sheet", 1, "--json").json["grades"]
    assert printed == list(before.values())
    assert "2 sheets so far" in venue.organise("host", "grades", "--sheet", 3, status=2).err
    grade(regrade=True)
    assert (
        list_tournaments(stored)[0].matches == 60
        and list_tournaments(stored)[0].ladder.players == 2
    )


def test_a_row_without_a_score_says_why(venue, stored, grade):
    venue.issue("silent")
    enter(stored, "gone")
    enter(stored, "broken", status=SubmissionStatus.REJECTED)
    enter(stored, "late", at=in_hours(2))
    venue.organise("retire", "gone")
    assert {team: row["status"] for team, row in grade().items()} == {
        "silent": "never submitted",
        "gone": "retired",
        "broken": "no upload passed",
        "late": "too late",
    }


def test_by_member_each_row_begins_with_the_class_lists_own_cells(venue, stored, grade):
    text = 'Student,ID,SIS Login ID,Quiz,Team\n"Alpha, One",007,s1,9,a\n"=Two",8,s2,1,b\n'
    (venue.folder / "class.csv").write_text(text)
    venue.organise("host", "tokens", "import", "class.csv")
    enter(stored, "a")
    score = grade()["a"]["score"]
    assert venue.organise("host", "grades", "--sheet", 1, "--by-member").out.splitlines() == [
        "Student,ID,SIS Login ID,member,team,score,status",
        f'"Alpha, One",007,s1,s1,a,{score},graded',
        "'=Two,8,s2,s2,b,,never submitted",
        f",,,of a,a,{score},graded",
    ]


def test_a_misspelt_baseline_is_refused_at_the_start_and_a_missing_file_is_warned_of(venue, stored):
    said = []
    with pytest.raises(InputError, match="Did you mean random"):
        check_baselines(stored, venue.configure(game="baselines = ['randon']"), said.append)
    check_baselines(stored, venue.configure(game="baselines = ['secret.py']"), said.append)
    assert len(said) == 1 and "secret.py" in said[0]


def test_a_regrading_that_was_broken_off_changes_no_grade(stored, grade):
    enter(stored, "a", slips=0.5)
    before = grade()
    with pytest.raises(KeyboardInterrupt):
        grade(InstantWorkers(interrupt_after=3), regrade=True)
    assert grade(matches=None) == before
