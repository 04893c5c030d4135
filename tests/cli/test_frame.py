"""What every command shares: help, exit statuses and surviving the terminal."""

import os
import re
import subprocess
import sys

import pytest
from typer.main import get_command

from arena import __version__
from arena.cli.app import app
from arena.cli.render.output import command
from arena.resources import shipped
from tests.cli.running import arena

FAILING = """
import sys
from arena.cli import main
from arena.cli.app import app

@app.command()
def fail():
    raise KeyError("[/bold]\\x1b")

sys.argv[1:] = ["fail"]
main()
"""


def test_help_lists_the_commands_in_groups_without_loading_anything_heavy(tmp_path):
    shown = arena("--help", cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert re.search(r"Play:\n  tournament .*\n  compare ", shown.out)
    imported = {line.rpartition("|")[2].strip() for line in shown.err.splitlines()}
    assert "typer" in imported
    assert not imported & {"sqlmodel", "sqlalchemy", "numpy", "grpc", "fastapi", "markdown_it"}


def test_every_command_is_in_the_manual():
    manual = (shipped("docs") / "cli.md").read_text(encoding="utf-8")
    assert [name for name in get_command(app).commands if f"`arena {name}" not in manual] == []


def test_the_version_is_shown(tmp_path):
    assert arena("--version", cwd=tmp_path).out == f"arena {__version__}\n"


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["tournamnet"], "Did you mean 'tournament'"),
        (["rules", "prudo"], "Did you mean perudo?"),
        (["tournament", "--players", "x"], "--players cannot be 'x'. Give a whole number."),
        (["replay", "last"], "MATCH cannot be 'last'. Give a whole number."),
        (["rate", "club.csv", "--prior", "1,5"], "--prior cannot be '1,5'. Give a number."),
    ],
)
def test_bad_input_exits_with_2_and_the_likely_fix(tmp_path, words, complaint):
    refused = arena(*words, cwd=tmp_path, status=2)
    assert complaint in refused.err and not refused.out


@pytest.mark.parametrize("debug", ["", "1"])
def test_an_unexpected_failure_is_one_message_and_a_traceback_only_on_request(debug):
    environment = os.environ | {"ARENA_DEBUG": debug}
    failed = subprocess.run(
        [sys.executable, "-c", FAILING], env=environment, capture_output=True, text=True
    )
    assert failed.returncode == 1
    assert r"Arena failed unexpectedly (KeyError: '[/bold]\x1b')" in failed.stderr
    assert ("Traceback" in failed.stderr) == bool(debug)


def test_an_ascii_terminal_gets_stand_ins_and_no_crash(tmp_path):
    listing = arena("games", cwd=tmp_path, env={"PYTHONIOENCODING": "ascii"}).out
    assert listing.isascii() and "Perudo | 2 to " in listing


@pytest.mark.parametrize("words", [["games"], ["games", "--json"], ["--version"]])
def test_a_closed_pipe_ends_the_command_quietly(tmp_path, words):
    reading, writing = os.pipe()
    os.close(reading)
    ended = arena(*words, cwd=tmp_path, status=1, stdout=writing)
    os.close(writing)
    assert ended.err == ""


def test_the_games_are_listed_with_their_options_and_have_rules(tmp_path):
    games = {game["name"]: game for game in arena("games", "--json", cwd=tmp_path).json["games"]}
    assert "lives" in [option["name"] for option in games["perudo"]["options"]]
    assert arena("rules", "perudo", cwd=tmp_path).out.startswith("# Perudo")


@pytest.mark.parametrize(
    ("db", "spelt"),
    [
        (None, "arena replay 3"),
        ("my club.db", "arena replay 3 --db 'my club.db'"),
        ("postgresql://me:secret@db/arena", "arena replay 3 --db 'postgresql://me:***@db/arena'"),
        ("postgresql:///a?password=x", "arena replay 3 --db 'postgresql:///a?password=***'"),
    ],
)
def test_a_hint_carries_the_database_but_never_its_password(db, spelt):
    assert command("replay", 3, db=db) == spelt
