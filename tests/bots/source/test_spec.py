import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.bots.source.spec import BotSpec, check_name, name_from, parse_spec
from arena.errors import InputError
from arena.protocol.settings import decode_settings, encode_settings


@pytest.mark.parametrize(
    ("text", "spec"),
    [
        ("mybot.py", BotSpec(None, "mybot.py")),
        ("mybot@3", BotSpec(None, "mybot@3")),
        ("new=bots/mybot.py", BotSpec("new", "bots/mybot.py")),
        ("mybot.py:depth=3", BotSpec(None, "mybot.py", {"depth": 3})),
        ("deep=mybot:depth=3, bold=true", BotSpec("deep", "mybot", {"depth": 3, "bold": True})),
        ("mybot:at=12:30,order=a,b", BotSpec(None, "mybot", {"at": "12:30", "order": "a,b"})),
        (r"C:\bots\my.py", BotSpec(None, r"C:\bots\my.py")),
        ("x=C:/bots/my.py:n=1", BotSpec("x", "C:/bots/my.py", {"n": 1})),
        ("runs/lr=3/bot.py", BotSpec(None, "runs/lr=3/bot.py")),
    ],
)
def test_a_bot_splits_into_name_target_and_parameters(text, spec):
    assert parse_spec(text) == spec


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[("-3", -3), ("0.5", 0.5), ("1e3", 1000.0), ("False", False), ("bold", "bold")],
        *[("007", "007"), ("nan", "nan"), ("1_0", "1_0"), ("'3'", "3"), ("", "")],
    ],
)
def test_a_parameter_is_typed_by_how_it_is_written(text, value):
    read = parse_spec(f"mybot:x={text}").params["x"]
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize("name", ["a=b.py", "a:b=1.py", "a@2", "x=y:z=1"])
def test_an_existing_path_wins_whatever_is_in_its_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).touch()
    assert parse_spec(name) == BotSpec(None, name)
    assert parse_spec(f"other={name}:n=2") == BotSpec("other", name, {"n": 2})


def test_a_tilde_that_the_shell_left_alone_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert parse_spec("new=~/mybot.py").target == f"{tmp_path}/mybot.py"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "names no bot"),
        ("name=", "names no bot"),
        ("=mybot.py", "cannot be called"),
        ("a@b=mybot.py", "cannot be called"),
        ("\x1b[31m=mybot.py", "cannot be called"),
        ("n" * 65 + "=mybot.py", "1 to 64"),
        ("mybot:depth", "key=value"),
        ("mybot:", "key=value"),
        ("mybot:a=1,a=2", "given twice"),
        (f"mybot:a={2**63}", "too large"),
        ("mybot:a=1e999", "too large"),
        ("mybot:a=\udcff", "not a parameter"),
        ("mybot:a=" + "x" * 3000, "at most"),
        (":" * 100_000, "too long"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_malformed_bot_is_bad_input(text, complaint):
    with pytest.raises(InputError, match=complaint):
        parse_spec(text)


@given(st.text("ab=:,@1.e-'\0~ é", max_size=20))
def test_any_text_is_either_refused_or_fits_the_wire(text):
    try:
        params = parse_spec(f"mybot:k={text}").params
    except InputError:
        return
    assert decode_settings(encode_settings(params)) == params


@given(st.text("ae\u0301 @:=\x1b\u202e\u00a0", max_size=80))
def test_any_file_name_gives_a_valid_name(text):
    assert check_name(name_from(text)) == name_from(text)
