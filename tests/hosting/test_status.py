from concurrent.futures import ThreadPoolExecutor

from arena.hosting import overview
from arena.store.competition.submissions import SubmissionStatus, settle_submission
from tests.hosting.competitions import GAME, enter, in_hours

CRASH = "In trial match {0}, at move 3, it raised KeyError: {0} (crash).\n\nTraceback"


def fail(database, team, report):
    sent = enter(database, team, report[:5], SubmissionStatus.PENDING)
    settle_submission(database, sent, SubmissionStatus.REJECTED, report)


def fill(venue, database):
    venue.issue("silent")
    for team in ("slipped", "fine", "queued", "gone"):
        enter(database, team, at=in_hours(-1))
    fail(database, "stuck", CRASH.format(1))
    fail(database, "slipped", CRASH.format(2))
    enter(database, "queued", "new", SubmissionStatus.PENDING)
    venue.organise("retire", "gone")
    venue.organise("host", "extend", "fine", in_hours(5).isoformat())


def test_a_first_upload_that_comes_while_the_table_is_read_is_not_called_too_late(
    venue, stored, monkeypatch
):
    def with_an_upload_before(*arguments, read=overview.latest_submissions):
        with ThreadPoolExecutor() as server:
            server.submit(enter, stored, "silent", "new", SubmissionStatus.PENDING).result()
        return read(*arguments)

    venue.issue("silent")
    monkeypatch.setattr(overview, "latest_submissions", with_an_upload_before)
    tables = [venue.organise("host", "status", "--json").json for _ in range(2)]
    assert [each["teams"][0]["state"] for each in tables] == ["never-submitted", "waiting"]


def test_every_kind_of_team_is_told_apart_and_those_in_need_come_first(venue, stored):
    fill(venue, stored)
    found = venue.organise("host", "status", "--json").json
    assert [(each["team"], each["state"]) for each in found["teams"]] == [
        *(("stuck", "failing"), ("silent", "never-submitted"), ("slipped", "latest-failed")),
        *(("queued", "waiting"), ("fine", "playing"), ("gone", "retired")),
    ]
    assert found["reasons"] == [{"reason": "Raised KeyError: 2 (crash).", "teams": 2}]
    assert found["pending"] == 1 and found["teams"][2]["games"][GAME]["version"] == 1
    assert [each["team"] for each in found["teams"] if each["extended_to"]] == ["fine"]
    lines = venue.organise("host", "status").out.splitlines()
    assert "All trials fail" in lines[5] and lines[5].endswith("Raised KeyError: 1 (crash).")
