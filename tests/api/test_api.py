"""`arena.api` beside the command line, with real workers and bot processes."""

import json
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pytest

from arena import api
from arena.games.registry import find_game
from arena.protocol.json_format import to_json
from arena.store.opening import open_database
from arena_sdk import Bot
from arena_sdk.perudo import HandDealt, MatchEnded, RoundStarted
from scripts import surface
from tests.cli.running import arena
from tests.store.records import begin, enter, really_played, record

TABLE = {"players": 2, "options": {"lives": 2}, "seed": "a", "move_time": 250}
FLAGS = ("--game", "perudo", "--players", 2, "--option", "lives=2", "--seed", "a")
FLAGS += ("--move-time", 250, "--json")
HOSTILE = "<b>$x$"


class Picker(Bot):
    def act(self, turn):
        print("picked")
        return turn.legal_actions[-2 if self.params.get("style", "wild") == "wild" else 0]


def timeless(value):
    if isinstance(value, dict):
        return {key: timeless(each) for key, each in value.items() if key != "move_time_s"}
    return list(map(timeless, value)) if isinstance(value, list) else value


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    db = tmp_path_factory.mktemp("api") / "arena.db"
    field = {HOSTILE: Picker, "actuary": "actuary"}
    return api.tournament("perudo", field, matches=40, db=db, **TABLE), db


def test_a_class_is_stored_as_files_that_give_the_same_result_on_the_command_line(played, tmp_path):
    run, db = played
    arena("bot", "get", HOSTILE, "files", "--db", db, cwd=tmp_path)
    words = (f"{HOSTILE}=files", "actuary", "--matches", 40)
    said = arena("tournament", *FLAGS, *words, cwd=tmp_path).json
    assert timeless(run.to_dict()) == timeless(said) and not said["faults"]


def test_a_result_shows_as_text_as_html_and_as_a_frame(played):
    run = played[0]
    assert list(run.to_frame()["bot"]) == ["actuary", HOSTILE]
    assert HOSTILE in repr(run) and "95% interval" in repr(run)
    assert "&lt;b&gt;$x$" in run._repr_html_() and HOSTILE not in run._repr_html_()


def test_without_pandas_a_frame_says_what_to_install(played, monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(api.ArenaError, match="pip install pandas"):
        played[0].to_frame()


def test_reading_gives_what_the_commands_print(played):
    db = played[1]

    def printed(*words):
        return arena(*words, "--json", cwd=db.parent).json

    assert api.leaderboard("perudo", db=db).to_dict() == printed("leaderboard", "-g", "perudo")
    assert list(api.leaderboard(db=db).to_frame()["game"]) == ["perudo"] * 2
    report = api.report("perudo", Picker, db=db)
    assert report.to_dict() == printed("bot", "report", HOSTILE, "-g", "perudo")
    assert "By seat" in set(report.to_frame()["section"]) and "replay(" in repr(report)
    assert api.replay(3, db=db).to_dict() == printed("replay", 3)


def test_a_match_gives_its_events_to_the_very_end_as_replay_and_export_do(played, tmp_path):
    lost = api.matches(bot=HOSTILE, lost=True, db=played[1])
    match = lost[0]
    assert isinstance(match.events[-1], MatchEnded)
    assert match.rounds == sum(isinstance(each, RoundStarted) for each in match.events) >= 2
    assert {each.seat for each in match.seen_by(1) if isinstance(each, HandDealt)} == {1}
    words = ("all.jsonl", "--events", "--bot", HOSTILE, "--lost", "--db", played[1])
    arena("export", *words, cwd=tmp_path)
    lines = list(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines()))
    assert [line["match"] for line in lines] == [each.id for each in lost]
    for told in (lines[0], match.to_dict()):
        assert (told["events"], told["rounds"]) == (to_json(match.events), match.rounds)
    assert "ends in .jsonl" in arena("export", "a.npz", "--events", cwd=tmp_path, status=2).err


def test_matches_are_a_sequence(played):
    every = api.matches(db=played[1])
    assert (len(every), every[-1].id, [each.id for each in every[1:5:2]]) == (40, 40, [2, 4])
    assert [each.id for each in api.matches(limit=2, db=played[1])] == [39, 40]
    assert "And 30 more." in repr(every) and len(every.to_frame()) == 80
    assert HOSTILE not in every[0]._repr_html_() + every._repr_html_()
    with pytest.raises(IndexError, match="among 0 matches"):
        api.matches(faults=True, db=played[1])[0]


@pytest.mark.slow
def test_looping_over_matches_holds_only_a_batch_of_them(tmp_path):
    game = find_game("perudo")(2)
    with open_database(tmp_path / "arena.db", create=True) as database:
        seating = enter(database, "a", "b")
        one = really_played(game, 0, seating)
        record(database, begin(database, seating), [one._replace(block=n) for n in range(1500)])

    def peak(limit):
        tracemalloc.start()
        try:
            assert all(each.rounds for each in api.matches(limit=limit, db=tmp_path / "arena.db"))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(300) * 2 > peak(1500)


def test_tuning_finds_a_winner_that_can_be_compared_by_its_name(tmp_path):
    flags = {"db": tmp_path / "arena.db", "in_process": True, "max_matches": 200, **TABLE}
    ranges = {
        "style": ["wild", "calm"],
        "n": range(1, 4),
        "x": np.linspace(0, 1, 3),
        "y": "1..9:log",
    }
    tuned = api.tune("perudo", {"mine": Picker}, ranges, **flags)
    assert (tuned.best["style"], tuned.verdict, tuned.winner) == ("calm", "better", "mine@2")
    assert [type(tuned.best[name]) for name in "nxy"] == [int, float, int]
    compared = api.compare("perudo", tuned.winner, {"mine": "mine@1"}, **flags)
    assert compared.elo > 0 and "is better than mine@1" in repr(compared)


def test_a_run_that_is_out_of_time_says_how_to_go_on(tmp_path, capsys):
    db = tmp_path / "arena.db"
    assert not api.tournament("perudo", matches=12, max_time=0.001, db=db, **TABLE).to_dict()[
        "finished"
    ]
    assert "tournament(resume=1, db=" in capsys.readouterr().err
    assert api.tournament(resume=1, db=db).to_dict()["finished"]


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: api.tournament("perdo"), "Did you mean perudo"),
        (lambda: api.tournament("perudo", move_time="soon"), "--move-time cannot be 'soon'"),
        (lambda: api.tournament("perudo", Path("absent.py")), "no file or folder called"),
        (lambda: api.tournament("perudo", [3]), "`3` is not a bot"),
        (lambda: api.tournament("perudo", [dict]), "dict is not a bot"),
        (lambda: api.tournament("perudo", [Picker.__new__(Picker)]), "not an instance"),
        (lambda: api.tournament("perudo", {"a=b": Picker}), "cannot be called"),
        (lambda: api.tournament("perudo", resume=True), "leave out --game"),
        (lambda: api.compare("perudo", "random"), "Name two bots"),
        (lambda: api.tune("perudo", "random", {"x": (3, 1)}), "must be below"),
        (lambda: api.matches(lost=True), "no Arena database"),
        (lambda: api.matches(bot=Picker), "as it is stored"),
    ],
)
def test_bad_input_is_an_exception_and_stores_nothing(tmp_path, monkeypatch, call, complaint):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(api.InputError, match=complaint):
        call()
    assert list(tmp_path.iterdir()) == []


def test_it_is_under_the_release_guard_and_takes_every_flag_of_its_commands():
    now = surface.current()
    renamed = {"option": "options", "param": "params"}
    for name in ("tournament", "compare", "tune", "leaderboard", "matches"):
        flags = {fact[2:].strip("=!") for fact in now[f"arena {name}"] if fact.startswith("--")}
        wanted = {renamed.get(flag, flag).replace("-", "_") for flag in flags}
        offered = {fact.strip("()!").split(":")[-1] for fact in now[f"arena.api.{name}"]}
        assert wanted - offered <= {"json", "csv", "logs"}


def test_the_manuals_example_runs_as_a_script(tmp_path):
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    (tmp_path / "script.py").write_text(page.split("```python\n")[1].split("```")[0])
    said = arena(cwd=tmp_path, command=(sys.executable, "script.py")).out
    assert "95% interval" in said and "By opponent" in said and said.split()[-1].isdigit()
