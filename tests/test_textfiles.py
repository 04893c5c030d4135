import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.errors import InputError
from arena.textfiles.decoding import decode_text, read_text
from arena.textfiles.tables import csv_text, find_table, missing_columns
from arena.textfiles.toml import parse_toml, read_toml
from arena.textfiles.validation import check_keys

TEXT = "name,team\nZoë,“red”\n"


def table(text):
    required = ["name", "team"]
    table = find_table(text, "class.csv", lambda names: set(required) <= set(names))
    if table is None:
        raise InputError(missing_columns(text, "class.csv", required))
    return list(table.rows(required, ["note"]))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_and_line_ending_reads_alike(encoding, newline):
    assert decode_text(TEXT.replace("\n", newline).encode(encoding))[0] == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "name", ["José", "Müller", "Zoë", "Søren", "O’Brien", "“Ace”", "€uro", "Groß", "Šimon", "Ana"]
)
def test_a_file_of_one_name_is_read_rightly(name, encoding):
    for text in (f"name\n{name}", f"{name},1\n", f"# coding: cp1252 {name}\n", f"MZ,{name}\n"):
        assert decode_text(text.encode(encoding))[0] == text


@pytest.mark.parametrize("text", [TEXT, "name\nAna\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_mark_with_which_dos_ends_a_file_is_dropped(text, encoding):
    assert decode_text(f"{text}\x1a".encode(encoding))[0] == text


def test_an_accent_far_down_a_file_counts():
    text = "1,north,1\n" * 50_000 + "1,José,2\n"
    assert decode_text(text.encode("cp1252")) == (text, "Windows-1252")


def test_only_a_file_that_is_not_unicode_is_shown_for_checking(tmp_path, caplog):
    path, text = tmp_path / "class.csv", "Ana,x\n" * 20 + "Łukasz Żółć,x\nZoë\x1b,x\n"
    for written, named in (("utf-8", None), ("utf-16", None), ("cp1250", "windows-1250")):
        path.write_bytes(text.encode(written))
        assert read_text(path, encoding=named) == text
    assert not caplog.messages
    path.write_bytes((text * 9).encode("cp1250"))
    read_text(path)
    assert "read as Windows-1252. Check: `£ukasz ¯ó³æ`, `Zoë\\x1b`. Is" in caplog.text


def test_a_file_in_two_encodings_is_shown_for_checking(tmp_path, caplog):
    (tmp_path / "class.csv").write_bytes("Zoë\n".encode() + "José\n".encode("cp1252"))
    read_text(tmp_path / "class.csv")
    assert "`ZoÃ«`" in caplog.text


@pytest.mark.parametrize(
    ("encoding", "complaint"),
    [
        ("utf-8", "line 2: the text is not utf-8"),
        *((name, "There is no encoding") for name in ("polish", "hex", "", "undefined")),
    ],
)
def test_an_encoding_that_is_unknown_or_does_not_fit_is_refused(encoding, complaint):
    with pytest.raises(InputError, match=complaint):
        decode_text(TEXT.encode("cp1252"), encoding=encoding)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        ("name\nŤapka\n".encode("cp1250"), "line 2: the text is not Windows-1252"),
        (TEXT.encode("utf-16")[:-1], "line 2: .* Save it as UTF-8"),
        (b"PK\x03\x04...", "a workbook"),
        (b"some text and a \x00", "not text"),
    ],
)
def test_what_is_not_text_in_one_encoding_is_refused(data, complaint):
    with pytest.raises(InputError, match=complaint):
        decode_text(data)


@given(st.binary() | st.text('name,t;"\n\r\t =[]sep').map(str.encode))
def test_any_bytes_are_read_or_refused_as_bad_input(data):
    for parse in (table, lambda text: parse_toml(text, "x"), lambda text: table(TEXT + text)):
        try:
            assert isinstance(parse(decode_text(data)[0]), list | dict)
        except InputError as error:
            assert str(error).startswith(("The file", "class.csv", "x"))


def test_a_file_that_cannot_be_read_is_explained(tmp_path):
    (tmp_path / "event.toml").write_text("12345")
    with pytest.raises(InputError, match=r"Did you mean event\.toml"):
        read_text(tmp_path / "evnt.toml")
    with pytest.raises(InputError, match="a folder"):
        read_text(tmp_path)
    with pytest.raises(InputError, match="over the limit"):
        read_text(tmp_path / "event.toml", limit=4)
    assert read_text(tmp_path / "event.toml", limit=5) == "12345"


def test_toml_from_notepad_reads_like_any_other(tmp_path):
    path = tmp_path / "event.toml"
    path.write_bytes("name = 'Zoë'\r\nbot = 'C:\\bots'\r\nnote = \"a\\nb\"\r\n".encode("utf-16"))
    assert read_toml(path) == {"name": "Zoë", "bot": "C:\\bots", "note": "a\nb"}


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("game = “perudo”", "straight quotes"),
        (r'bot = "C:\Users\me\bot.py"', "single quotes"),
        (r'bot = "C:\bots\new"', "single quotes"),
        (r'bots = ["a.py", "bots\new.py"]', "single quotes"),
        ("game = perudo", "in quotes"),
        ("move_time = 250ms", "in quotes"),
        ("game: perudo", "equals sign"),
        ("unrated = True", "lower case"),
        ("matches = 1,000", "without commas"),
        ("game =\u00a0'perudo'", "non-breaking"),
        ("players = 5", "given twice"),
        ("bots = ['a',", ""),
    ],
)
def test_a_slip_in_toml_is_shown_with_its_line_and_fix(line, fix):
    with pytest.raises(InputError, match=f"event.toml, line 2: .*{fix}"):
        parse_toml(f"players = 4\n{line}\n", "event.toml")


def test_toml_nested_without_end_is_refused():
    with pytest.raises(InputError, match="deeply nested"):
        parse_toml("a = " + "[" * 5000, "event.toml")


def test_a_misspelt_key_is_named_with_the_nearest_right_one():
    with pytest.raises(InputError, match=r"event.toml has an unknown key 'macthes'.*mean matches"):
        check_keys({"game": 1, "macthes": 2}, ["game", "matches"], "event.toml")


@pytest.mark.parametrize(
    "text",
    [
        "name,team\nZoë,red one",
        "NAME;Team\nZoë;red one\n",
        "name\tteam\nZoë\tred one\n",
        "sep=:\nname:team\nZoë:red one\n",
        'Class list, "spring\n\nname,team\n\n,\nZoë,red one\n  \n',
        ',age,team,name,\n,"1,5",red one,Zoë,,,\n',
        ' "name", team \n Zoe\u0308\u200b, "red\u00a0one"\n',
        "name,team\nZoë,red one\n\ufeffName,Team\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    assert [row.cells for row in table(text)] == [{"name": "Zoë", "team": "red one", "note": ""}]


def test_rows_know_the_line_that_they_start_on():
    assert [row.line for row in table('Title\nname,team\n\na,"x\ny"\nb,z\n')] == [4, 6]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "has no header"),
        ("Title\nname;tema\n", "line 2: .* has no column team"),
        ("name,team,Name\n", "line 1: two columns are name"),
        ("name,team\na,b\nc,d,e\n", "line 3: .* more cells"),
        ('name,team\na,"b\nc,d\n', "line 2: a quote does not close"),
    ],
)
def test_an_ambiguous_table_is_refused_with_its_line(text, complaint):
    with pytest.raises(InputError, match=complaint):
        table(text)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1"])
def test_text_that_looks_like_a_formula_stays_text_and_numbers_stay_numbers(text):
    written = csv_text([[text, -1.5, None, "a\r=1"]])
    assert list(csv.reader(io.StringIO(written))) == [[f"'{text}", "-1.5", "", "a\r=1"]]


def test_a_table_that_we_wrote_reads_back():
    (row,) = table(csv_text([["name", "team"], ["=bot", 'a, "b"']]))
    assert (row.cells["name"], row.cells["team"]) == ("=bot", 'a, "b"')
