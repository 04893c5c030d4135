from datetime import timedelta

import pytest

from arena.errors import ArenaError
from arena.store.bots import find_version
from arena.store.competition.accounts import (
    Enrolment,
    account_of_session,
    close_session,
    issue_tokens,
    list_accounts,
    open_session,
    revoke_token,
)
from arena.store.competition.host_lock import host_lock
from arena.store.competition.submissions import (
    Sender,
    SubmissionStatus,
    count_pending,
    list_entries,
    restore_submission,
    settle_submission,
)
from arena.store.competition.teams import set_extension
from arena.store.engine.copying import copy_database
from arena.store.opening import open_database
from arena.store.tables import sessions
from tests.hosting.competitions import GAME, enter, in_hours


def playing(database, closes=None):
    return [str(each.version) for each in list_entries(database, GAME, closes or in_hours(1))]


def test_trials_that_end_out_of_order_leave_the_newest_that_passed(database):
    old, new, newest = (enter(database, "a", code, SubmissionStatus.PENDING) for code in "123")
    assert playing(database) == []
    assert (count_pending(database), count_pending(database, newest)) == (3, 2)
    settle_submission(database, newest, SubmissionStatus.REJECTED, "raised \0")
    settle_submission(database, new, SubmissionStatus.ACCEPTED, "")
    settle_submission(database, old, SubmissionStatus.ACCEPTED, "")
    assert playing(database) == ["a@2"] == [str(find_version(database, "a"))]


def test_going_back_outranks_an_earlier_submission_that_is_still_on_trial(database):
    first = enter(database, "a", "1")
    waiting = enter(database, "a", "2", SubmissionStatus.PENDING)
    restore_submission(database, Sender(first.team, "m", GAME, in_hours(0)), first)
    settle_submission(database, waiting, SubmissionStatus.ACCEPTED, "")
    assert playing(database) == ["a@1"] == [str(find_version(database, "a"))]


def test_entries_freeze_by_the_time_of_submission_and_an_extension_counts(database):
    closes, second = in_hours(-1), timedelta(seconds=1)
    tried_late = enter(database, "a", "1", SubmissionStatus.PENDING, at=closes)
    settle_submission(database, tried_late, SubmissionStatus.ACCEPTED, "")
    enter(database, "a", "2", at=closes + second)
    extended = enter(database, "b", at=closes + second)
    enter(database, "c", at=closes, game="partners")
    assert playing(database, closes) == ["a@1"]
    set_extension(database, extended.team.id, closes + second)
    assert playing(database, closes) == ["a@1", "b@1"]


def test_a_session_ends_by_signing_out_by_age_and_with_its_token(database):
    issue_tokens(database, [Enrolment("m", "a")])
    [account] = list_accounts(database)
    aged = open_session(database, account)
    with database.write() as connection:
        connection.execute(sessions.update(), {"expires_at": in_hours(-1)})
    assert account_of_session(database, aged) is None
    closed, kept = open_session(database, account), open_session(database, account)
    close_session(database, closed)
    assert [account_of_session(database, each) for each in (closed, kept)] == [None, account]
    revoke_token(database, "m")
    assert account_of_session(database, kept) is None


def test_a_copy_carries_the_competition_and_can_go_on(database, new_db):
    enter(database, "a")
    secret = open_session(database, list_accounts(database)[0])
    with open_database(new_db, create=True) as copy:
        copy_database(database, copy)
        enter(copy, "b")
        assert playing(copy) == ["a@1", "b@1"]
        assert account_of_session(copy, secret).team.name == "a"


def test_a_database_has_one_host_at_a_time(database, db):
    with open_database(db) as again:
        with (
            host_lock(database),
            pytest.raises(ArenaError, match="Another server"),
            host_lock(again),
        ):
            pass
        with host_lock(again):
            pass
