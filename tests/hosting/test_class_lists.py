import io

import openpyxl
import pytest

from arena.errors import InputError
from arena.hosting.enrolment.class_list import read_class_list
from arena.store.competition.accounts import account_of_token
from tests.hosting.competitions import enter

CANVAS_GRADEBOOK = """Student,ID,SIS User ID,SIS Login ID,Section,Group project (77)
,,,,,Manual Posting
    Points Possible,,,,,10
"Alpha, One",11,9001,s1,CS 1,7
"Beta, Two",12,9002,s2,CS 1,
"Student, Test",13,,5f2c9a,CS 1,
"""
CANVAS_GROUPS = """name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id
"Alpha, One",11,9001,s1,CS 1,Lab 2: Red,51,
"Beta, Two",12,9002,s2,CS 1,Lab 2: Red,51,
"""
EXPORTS = {
    "canvas gradebook": (CANVAS_GRADEBOOK, {"s1": None, "s2": None}),
    "canvas groups": (CANVAS_GROUPS, {"Alpha, One": "Lab 2-Red", "Beta, Two": "Lab 2-Red"}),
    "moodle": (
        '"First name",Surname,"Email address",Groups\nA,B,a@x.org,"Lab, Red"\n'
        'C,D,c@x.org,"Lab, Red"\nE,F,e@x.org,Lab\nG,H,g@x.org,No groups\n',
        {"a@x.org": "Red", "c@x.org": "Red", "e@x.org": None, "g@x.org": None},
    ),
    "blackboard": (
        "Last Name\tFirst Name\tUsername\tStudent ID\tAvailability\n"
        "A\tB\ts1\t001\tYes\nT_PreviewUser\tU\tt_previewuser\t\tYes\n",
        {"s1": None},
    ),
    "blackboard groups": ("Group Code*,User Name*,Student Id\nRed,s1,1\n", {"s1": "Red"}),
    "gradescope": (
        "Full Name,SID,Email,Role\nA B,1,a@x.org,Student\nC D,,c@x.org,TA\nE,,e@x.org,Instructor\n",
        {"a@x.org": None},
    ),
    "github classroom": (
        "identifier,github_username,github_id,name,group_name\na@x.org,a,1,A,Red\nb@x.org,,,,\n",
        {"a@x.org": "Red", "b@x.org": None},
    ),
    "forms": (
        "Timestamp,Email Address,Name,Team Name\n1/5,a@x.org,A,Red\n1/5,b@x.org,B,Red\n"
        "1/6,A@x.org,A,Blue\n",
        {"B": "Red", "A": "Blue"},
    ),
    "placeholders": ("name,team\nA,None\nB,none\nC,TBD\n", dict.fromkeys("ABC")),
    "a question of two lines": ('Timestamp,"Any\nmore?",Email\n1/5,no,a\n', {"a": None}),
    "roles in a team": ("name,team,role\nA,x,Designer\nB,x,Tactics\n", dict.fromkeys("AB", "x")),
    "partners who are listed": ("name,team,partner\nA,x,B\nB,x,A\n", dict.fromkeys("AB", "x")),
    "a group's mark": ("Student,Group Project Current Grade\nA,B+\n", {"A": None}),
    "namesakes": ("name,email\nA,a@x.org\nA,b@x.org\n", {"a@x.org": None, "b@x.org": None}),
}


def teams(data, **columns):
    return {s.member: s.team for s in read_class_list(data, "class", **columns).students}


def imported(venue, text, *flags, status=0):
    (venue.folder / "class.csv").write_text(text)
    return venue.organise("host", "tokens", "import", "class.csv", *flags, status=status)


def roll(venue):
    found = venue.organise("host", "status", "--json").json["teams"]
    return {each["team"]: each["members"] for each in found}


@pytest.mark.parametrize("export", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_student_of_an_export_is_read_and_nobody_else(export, encoding):
    text, expected = EXPORTS[export]
    assert teams(text.encode(encoding)) == expected


def test_a_workbook_reads_like_its_csv_with_whole_numbers_and_a_merged_team():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Class 4B"], [], ["Student ID", "Team"], [9001, 1], [9002, None]):
        book.active.append(row)
    book.active.merge_cells("B4:B5")
    book.save(file)
    assert teams(file.getvalue()) == {"9001": "1", "9002": "1"}
    with pytest.raises(InputError, match="not a workbook that can be read"):
        teams(file.getvalue()[:200])


@pytest.mark.parametrize(
    ("text", "named", "columns", "expected"),
    [
        ("email,Which team?\na,Red\n", "`Which team?`", {"team_column": "which team"}, "Red"),
        ("email,Group,Groups\na,Red,B\n", "`Group` or `Groups`", {"team_column": "none"}, None),
        ("email,Team ID\na,7\n", "`Team ID`", {"team_column": "team id"}, "7"),
        ("pupil,team\na,Red\n", "--member-column", {"member_columns": ["Pupil"]}, "Red"),
    ],
)
def test_where_it_is_unsure_it_asks_and_a_flag_settles_it(text, named, columns, expected):
    with pytest.raises(InputError) as refusal:
        teams(text.encode())
    assert named in str(refusal.value)
    assert teams(text.encode(), **columns) == {"a": expected}


def test_a_form_with_a_row_for_each_team_drops_no_partner():
    data = b"Timestamp,Email Address,Team Name,Partner's email\n1/5,a,Red,b\n1/5,c,Blue,\n"
    with pytest.raises(InputError, match="may hold more members"):
        teams(data)
    found = teams(data, member_columns=["Email Address", "Partner's email"])
    assert found == {"a": "Red", "b": "Red", "c": "Blue"}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Email,Team,Who else is in it?\na,Red,b\n", "may hold more members"),
        ("Email,Email,Team\na,b,Red\n", "may hold more members"),
        ('Email,Groups\na,"Red, Extra"\nb,Red\nc,Red\nd,"Blue, Extra"\ne,Blue\n', "in both"),
    ],
)
def test_what_would_drop_or_mix_up_students_is_refused(text, complaint):
    with pytest.raises(InputError, match=complaint):
        teams(text.encode())


def test_a_fuller_or_corrected_list_finds_the_same_members(venue):
    imported(venue, "name,team\nAnn,red\nBo,red\n")
    fuller = "name,email,team\nAnn,a@gmial.org,red\nBo,b@x.org,red\nCy,c@x,blue\nCy,d@x,blue\n"
    assert "members of the same names: Ann and Bo" in imported(venue, fuller).err
    imported(venue, fuller.replace("gmial", "gmail"), "--replace")
    assert roll(venue) == {"red": ["Ann", "Bo"], "blue": ["c@x", "d@x"]}


def test_a_dry_run_says_what_it_took_and_issues_nothing(venue):
    tried = imported(venue, CANVAS_GRADEBOOK, "--dry-run")
    for said in ("member: `SIS Login ID`", "Line 6 is no student", "names are public"):
        assert said in tried.err
    assert tried.out == "" and roll(venue) == {}


def test_the_right_file_corrects_a_wrong_import_and_the_tokens_stay_good(venue, stored):
    token = imported(venue, CANVAS_GRADEBOOK).out.splitlines()[1].split(",")[-1]
    again = imported(venue, CANVAS_GROUPS)
    assert "arena_" not in again.out and "s1 moves from s1 to Lab 2-Red" in again.err
    assert roll(venue) == {"Lab 2-Red": ["s1", "s2"]}
    assert account_of_token(stored, token).team.name == "Lab 2-Red"
    assert "--replace removes them" in imported(venue, "login\ns2\n").err
    assert roll(venue) == {"Lab 2-Red": ["s1", "s2"]}
    imported(venue, "login\ns2\n", "--replace", "--anonymous")
    assert roll(venue) == {"team-1": ["s2"]} and account_of_token(stored, token) is None


def test_nobody_is_moved_away_from_their_work_unless_that_is_asked_for(venue, stored):
    enter(stored, "red")
    assert "which has submitted" in imported(venue, "name,team\nof red,blue\n", status=2).err
    said = imported(venue, "name,team\nof red,blue\n", "--replace").err
    assert "red has no member left" in said and roll(venue) == {"red": [], "blue": ["of red"]}


def test_a_late_student_with_a_members_name_is_not_taken_for_them(venue):
    imported(venue, "name,email,team\nSam,a@x.org,red\n")
    imported(venue, "name,email,team\nSam,b@x.org,blue\n")
    imported(venue, "name,email,team\nSam,b@x.org,blue\n")
    assert roll(venue) == {"red": ["Sam"], "blue": ["Sam (b@x.org)"]}
