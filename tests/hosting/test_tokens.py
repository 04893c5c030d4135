import os
import pty
import re
import subprocess
from pathlib import Path

import pytest

from arena.errors import InputError
from arena.store.competition.accounts import account_of_token, members_by_team
from arena.store.competition.teams import list_teams
from tests.cli.running import COMMAND
from tests.hosting.competitions import Venue, run_in
from tests.store.records import enter


def imported(venue, text, encoding="utf-8", status=0):
    (venue.folder / "class.csv").write_bytes(text.encode(encoding))
    return venue.organise("host", "tokens", "import", "class.csv", status=status)


def test_a_token_is_shown_once_and_the_database_never_holds_it(venue, stored):
    token = venue.organise("host", "tokens", "issue", "member-1", "--team", "team-1").out.strip()
    assert account_of_token(stored, token).team.name == "team-1"
    listed = venue.organise("host", "tokens", "list").out
    assert "member-1" in listed and token not in listed
    files = Path(venue.db).parent.glob(f"{Path(venue.db).name}*")
    assert not any(token[6:].encode() in file.read_bytes() for file in files)
    assert "revoke it first" in venue.organise("host", "tokens", "issue", "member-1", status=2).err


def test_a_member_moves_to_another_team_by_a_new_token(venue, stored):
    old = venue.organise("host", "tokens", "issue", "m", "--team", "a", "--json").json["token"]
    venue.organise("host", "tokens", "revoke", "M")
    venue.organise("host", "tokens", "issue", "m", "--team", "b")
    assert account_of_token(stored, old) is None
    assert members_by_team(stored) == {list_teams(stored)[1].id: ["m"]}
    listed = venue.organise("host", "tokens", "list", "--json").json["tokens"]
    assert [bool(each["revoked_at"]) for each in listed] == [True, False]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_class_list_reads_as_a_spreadsheet_saves_it(venue, encoding):
    text = "4B\r\nId;Name;TEAM\r\n1;élève 1 ;Équipe 1\r\n;;\r\n2;=2;équipe 1\r\n3;c@x.org;\r\n"
    rows = re.sub(r",arena_\w{40}", "", imported(venue, text, encoding).out).splitlines()
    assert rows == ["name,team,token", "élève 1,Équipe 1", "'=2,Équipe 1", "c@x.org,c"]


def test_a_list_in_another_code_page_is_shown_for_checking_and_a_flag_settles_it(venue):
    said = imported(venue, "name,team\nŁukasz Żółć,a\n", "cp1250").err
    assert "`£ukasz ¯ó³æ`" in said and "--encoding windows-1250" in said
    told = venue.organise("host", "tokens", "import", "class.csv", "--encoding", "windows-1250")
    assert "\nŁukasz Żółć,a," in told.out and "not Unicode" not in told.err


def test_a_longer_list_gives_tokens_to_the_newcomers_alone(venue):
    imported(venue, "name\na\n")
    again = imported(venue, "name\na\nb\n")
    assert [line[:4] for line in again.out.splitlines()] == ["name", "b,b,"]
    assert "1 had one already" in again.err and "everyone is a team of one" in again.err


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("a,x\nA,y", "line 3: A is also on line 2"),
        ("a,x\n,y", "line 3: A member cannot be called ''"),
        ("a,x\n---,", "line 3: A member cannot be called '---'"),
        ("a,x\nb,Random", "line 3: Random is the name of a sample bot"),
        ("a,x\nb,x@2", "line 3: A team's name is also its bot's"),
        ("a,x\nb,HOUSE", "already has a bot called HOUSE"),
        ("", "lists nobody"),
    ],
)
def test_a_list_with_a_mistake_issues_nothing(venue, stored, rows, complaint):
    enter(stored, "house")
    assert complaint in imported(venue, f"name,team\n{rows}\n", status=2).err
    assert list_teams(stored) == []


def test_the_organisers_own_bot_cannot_become_a_version_of_a_teams(venue, stored):
    venue.issue("team-1")
    with pytest.raises(InputError, match="only its members add versions"):
        enter(stored, "team-1")


def test_in_the_wrong_folder_no_database_is_made_and_the_config_leads_to_the_right_one(tmp_path):
    (home := tmp_path / "home").mkdir()
    (elsewhere := tmp_path / "elsewhere").mkdir()
    venue = Venue(home)
    venue.issue("a")
    words = ("host", "tokens", "issue", "late")
    with os.fdopen(pty.openpty()[1]) as terminal:
        refusal = subprocess.run(
            [*COMMAND, *words], cwd=elsewhere, stdin=terminal, capture_output=True
        )
    assert refusal.returncode == 2 and b"neither a competition.toml nor" in refusal.stderr
    run_in((*words, "--config", venue.config), elsewhere, {"ARENA_DB": None})
    assert list(elsewhere.iterdir()) == []
    assert "late" in venue.organise("host", "tokens", "list").out
    assert "good only for the new database" in run_in(words, elsewhere, {"ARENA_DB": None}).err


def test_a_misspelt_team_is_announced_and_goes_with_its_token(venue):
    venue.issue("alpha")
    said = venue.organise("host", "tokens", "issue", "m", "--team", "alpah").err
    assert "1 new team" in said and "Did you mean alpha?" in said
    assert "gets no grade" in venue.organise("host", "tokens", "revoke", "m").out
    assert [t["team"] for t in venue.organise("host", "status", "--json").json["teams"]] == [
        "alpha"
    ]
    assert (
        "m joins of alpha" in venue.organise("host", "tokens", "issue", "m", "--team", "ALPHA").err
    )


def test_a_team_of_one_is_found_again_by_its_member_and_by_no_namesake(venue):
    def team_of(member):
        return venue.organise("host", "tokens", "issue", member, "--json").json["team"]

    assert [team_of(f"sam@{n}.example") for n in range(3)] == ["sam", "sam-2", "sam-3"]
    venue.organise("host", "tokens", "revoke", "sam@1.example")
    assert team_of("sam@1.example") == "sam-2"


def test_a_name_may_hold_a_joined_emoji_but_no_joiner_that_only_disguises_it(venue):
    venue.organise("host", "tokens", "issue", "m", "--team", "👩\u200d💻")
    venue.organise("host", "tokens", "issue", "n", "--team", "re\u200dd", status=2)
