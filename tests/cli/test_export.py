import json
import random
import signal
import time

import numpy as np
import psutil
import pytest
from sqlalchemy import delete

from arena.authoring.export import arrays, converters, selection
from arena.cli.render import progress
from arena.errors import ArenaError, InputError
from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.registry import find_game
from arena.protocol.feed import Feed
from arena.protocol.record import Fault, FaultKind, MatchRecord, SeatRecord, pack_replay
from arena.referee.job import Played
from arena.store.tables import replays
from arena_sdk import learn
from arena_sdk._seat import Seat
from tests.cli.running import arena, arena_after, start_arena
from tests.games.offers import ENCODED
from tests.plugins.offering import offer
from tests.store.records import begin, enter, played, really_played, record

PERUDO = find_game("perudo")(2)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")


@pytest.fixture
def duels(filled):
    pair = enter(filled, "alpha", "beta")
    record(filled, begin(filled), [really_played(PERUDO, block, pair) for block in range(4)])
    return pair


def columns(folder):
    files = [dict(np.load(path, allow_pickle=False)) for path in sorted(folder.iterdir())]
    return {name: np.concatenate([np.atleast_1d(f[name]) for f in files]) for name in files[0]}


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def store(database, match, seed, faults=None):
    game, result, moves = match.game, match.result(), len(match.actions)
    seats = tuple(
        SeatRecord(place, 0, 1, 0, 0, (faults or {}).get(seat))
        for seat, place in enumerate(result.places)
    )
    whole = MatchRecord(seed, moves, pack_replay(game, match.actions, [0] * moves), seats)
    seating = tuple(enter(database, *(f"bot-{seat}" for seat in range(game.players))))
    record(database, begin(database, (), game.players, game.name), [Played(0, 0, seating, whole)])


@pytest.mark.parametrize("name", ENCODED)
@pytest.mark.slow
def test_the_environment_a_policy_bot_and_the_export_agree(name, filled, report, tmp_path):
    to_the_bot, rng = [], random.Random(0)

    class Witness(learn.PolicyBot):
        def policy(self, observation, mask):
            to_the_bot.append((observation, mask, rng.choice(np.flatnonzero(mask))))
            return to_the_bot[-1][2]

    seed = derive(b"0", "episode", 1)  # The deal of reset(seed=0).
    match = Match(find_game(name)(), Chance(seed))
    feed = Feed(match, seed)
    seats = [Seat(Witness, feed.start(seat, {})) for seat in range(match.game.players)]
    while (legal := match.next_question()) is not None:
        match.play(seats[match.state.to_move].act(feed.turn(legal)))
    store(filled, match, seed)
    report("export", "data")
    data = columns(tmp_path / "out" / "data")

    env = learn.env(name)
    env.reset(seed=0)
    assert data["encoding"].tolist() == [env.encoder.name]
    assert data["action"].tolist() == [action for _, _, action in to_the_bot]
    for row, (observation, mask, action) in enumerate(to_the_bot):
        seen = env.last()[0]
        assert env.agent_selection == f"player_{data['seat'][row]}"
        assert observation.tobytes() == seen["observation"].tobytes()
        assert observation.tobytes() == data["observation"][row].tobytes()
        assert mask.tobytes() == seen["action_mask"].tobytes() == data["mask"][row].tobytes()
        env.step(action)
    agents = [f"player_{seat}" for seat in data["seat"]]
    assert data["reward"].tolist() == pytest.approx([env.rewards[agent] for agent in agents])
    assert data["place"].tolist() == [env.infos[agent]["place"] for agent in agents]


def test_moves_that_the_referee_played_are_left_out(filled, report, tmp_path):
    match, asked, faults = Match(find_game("partners")(), Chance(b"seed")), [], {}
    while (legal := match.next_question()) is not None:
        seat, move = match.state.to_move, len(match.actions) + 1
        if seat == 2 and move > 20:
            match.forfeited.add(seat)
            faults[seat] = Fault(FaultKind.TIMEOUT, move, "ran out of time")
        else:
            asked.append((move, seat))
            match.play(legal[0])
    store(filled, match, b"seed", faults)
    report("export", "all.jsonl")
    found = lines(tmp_path / "out" / "all.jsonl")
    assert [(line["move"], line["seat"]) for line in found] == asked
    assert {line["place"] for line in found if line["seat"] == 2} == {4}


def test_a_line_holds_only_what_its_seat_saw(duels, report, tmp_path):
    report("export", "all.jsonl")
    found = lines(tmp_path / "out" / "all.jsonl")
    dealt = [
        (line["seat"], line["view"]["seat"], event["seat"])
        for line in found
        for event in line["new_events"]
        if event["type"] == "HandDealt"
    ]
    assert set(dealt) == {(0, 0, 0), (1, 1, 1)}


def test_the_filters_pick_matches_and_the_bots_own_decisions(duels, report, tmp_path):
    summary = report("export", "deep/er", "--bot", "beta@1", "--limit", 2, "--json").json
    data = columns(tmp_path / "out" / "deep" / "er")
    assert (set(data["bot"]), set(data["seat"]), set(data["match"])) == ({"beta"}, {1}, {3, 4})
    assert summary["matches"] == 2
    assert summary["decisions"] == len(data["action"])
    report("export", "won", "--bot", "beta", "--won")
    assert set(columns(tmp_path / "out" / "won")["place"]) == {1}


def test_a_long_export_is_cut_into_files_without_losing_a_row(duels, report, tmp_path, monkeypatch):
    report("export", "whole")
    monkeypatch.setattr(arrays, "ROWS_PER_FILE", 7)
    report("export", "cut")
    whole, cut = (columns(tmp_path / "out" / name) for name in ("whole", "cut"))
    assert len(cut.pop("encoding")) == -(-len(whole["move"]) // 7) > 2
    assert all(np.array_equal(whole[name], cut[name]) for name in cut)


def test_one_npz_file_holds_all_that_a_folder_does(duels, filled, report, tmp_path, monkeypatch):
    longer_names = enter(filled, "a-much-longer-name", "Łukasz")
    record(filled, begin(filled), [really_played(PERUDO, 0, longer_names)])
    monkeypatch.setattr(arrays, "ROWS_PER_FILE", 50)
    report("export", "parts")
    summary = report("export", "x.npz", "--json").json
    parts = columns(tmp_path / "out" / "parts")
    with np.load("x.npz", allow_pickle=False) as file:
        whole = dict(file)
    assert len(parts.pop("encoding")) > 2
    assert whole.pop("encoding").item() == summary["encoding"] == "perudo-2p-v1"
    assert set(whole["bot"]) == {"alpha", "beta", "a-much-longer-name", "Łukasz"}
    np.testing.assert_equal(whole, parts)
    assert [each.dtype for each in whole.values()] == [each.dtype for each in parts.values()]
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["parts", "x.npz"]


def test_arrays_hold_one_kind_of_table_and_lines_any(duels, filled, report):
    trio = really_played(find_game("perudo")(3), 0, [*duels, *enter(filled, "gamma")])
    record(filled, begin(filled, players=3), [trio])
    with pytest.raises(InputError, match=r"--ladder 1 \(perudo-2p-v1\) or --ladder 2 \(perudo-3p"):
        report("export", "mixed")
    assert report("export", "two", "--ladder", 1, "--json").json["encoding"] == "perudo-2p-v1"
    assert report("export", "three", "--limit", 1, "--json").json["encoding"] == "perudo-3p-v1"
    assert report("export", "mixed.jsonl", "--json").json["matches"] == 5


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("mine.jsonl", "already exists"),
        (".", "already exists"),
        ("data.csv", "Give data.npz for arrays, data for a folder"),
        ("data --limit 0", "1 or more"),
        ("data --faults", "No recorded match fits"),
        ("data --bot gamma", "no bot called 'gamma'"),
    ],
)
def test_bad_input_writes_nothing(duels, report, tmp_path, words, complaint):
    (mine := tmp_path / "out" / "mine.jsonl").write_text("mine")
    with pytest.raises(InputError, match=complaint):
        report("export", *words.split())
    assert [path.read_text() for path in mine.parent.iterdir()] == ["mine"]


@pytest.mark.parametrize("path", ["data", "data.jsonl"])
def test_a_damaged_match_is_named_and_leaves_no_half_export(duels, filled, report, tmp_path, path):
    record(filled, begin(filled), [played(0, duels)])
    with pytest.raises(ArenaError, match="Match 5 cannot be replayed"):
        report("export", path)
    assert list((tmp_path / "out").iterdir()) == []


def test_a_game_with_no_encoding_is_exported_as_lines_but_not_as_arrays(tmp_path):
    source = "from tests.games.tally import Tally as Offered"
    here = {"cwd": tmp_path, "env": offer(tmp_path, {"tally": source})}
    words = "tournament --game tally random --matches 2 --workers 1 --db tally.db --json"
    asked = arena(*words.split(), **here).json["asked"]
    arena("export", "tally.jsonl", "--db", "tally.db", **here)
    found = lines(tmp_path / "tally.jsonl")
    assert len(found) == asked > 0
    assert all(line["action"] in line["choices"] for line in found)
    assert "ends in .jsonl" in arena("export", "data", "--db", "tally.db", status=2, **here).err


def test_a_match_that_cannot_be_read_is_named(duels, filled, report):
    with filled.write() as connection:
        connection.execute(delete(replays).where(replays.c.match_id == 3))
    with pytest.raises(ArenaError, match="Match 3 cannot be replayed"):
        report("export", "data.jsonl")


def test_the_order_of_play_survives_small_batches(duels, report, tmp_path, monkeypatch):
    report("export", "whole.jsonl")
    monkeypatch.setattr(selection, "MATCHES_A_QUERY", 3)
    monkeypatch.setattr(converters, "_MOVES_PER_BATCH", 1)
    monkeypatch.setattr(converters, "_BATCHES_AHEAD", 2)
    report("export", "cut.jsonl")
    assert lines(tmp_path / "out" / "cut.jsonl") == lines(tmp_path / "out" / "whole.jsonl")


def test_each_file_is_as_wide_as_its_own_names(duels, filled, report, monkeypatch):
    rows = report("export", "short", "--json").json["decisions"]
    record(filled, begin(filled), [really_played(PERUDO, 0, enter(filled, "a-longer-name", "b"))])
    monkeypatch.setattr(arrays, "ROWS_PER_FILE", rows)
    report("export", "data")
    assert [np.load(f"data/00000{part}.npz")["bot"].dtype for part in (0, 1)] == ["U5", "U13"]


def test_a_terminal_is_shown_a_bar(duels, report, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    assert "0 of 4 matches" in report("export", "data.jsonl").err


def test_a_pipe_is_told_of_progress_on_standard_error(duels, report, monkeypatch):
    for wait in ("_FIRST_LINE_S", "_LONGEST_WARM_UP_S", "_LONGEST_SILENCE_S"):
        monkeypatch.setattr(progress, wait, 0)
    outcome = report("export", "data", "--json")
    assert outcome.json["matches"] == 4
    assert "4 of 4 matches" in outcome.err


MISBEHAVING = """
import os, pathlib, time
from tests.games.tally import Tally

class Offered(Tally):
    def start(self, chance):
        exec(os.environ.get("TROUBLE", ""))
        return super().start(chance)
"""


@pytest.fixture
def troubled(tmp_path):
    """Return the options of a command, given a line that a recorded plug-in runs as it deals."""
    env = offer(tmp_path, {"tally": MISBEHAVING}) | {"ARENA_DB": str(tmp_path / "tally.db")}
    words = "tournament --game tally random --matches 2 --workers 1"
    arena(*words.split(), cwd=tmp_path, env=env)
    return lambda line: {"cwd": tmp_path / "out", "env": env | {"TROUBLE": line}}


@pytest.mark.slow
def test_an_interrupt_leaves_no_file_and_no_process(troubled, tmp_path):
    wait = "pathlib.Path('../busy').touch()\ntime.sleep(120)"
    patient = arena_after("from arena.workers import child; child._STOP_WAIT_S = None")
    with start_arena("export", "data.jsonl", command=patient, **troubled(wait)) as process:
        while not ((tmp_path / "busy").exists() and any((tmp_path / "out").iterdir())):
            assert process.poll() is None
            time.sleep(0.01)
        children = psutil.Process(process.pid).children()
        process.send_signal(signal.SIGINT)
        process.wait(60)
    assert process.returncode == 130
    assert children
    assert not any(child.is_running() for child in children)
    assert list((tmp_path / "out").iterdir()) == []


@pytest.mark.slow
def test_only_one_thread_loads_what_the_answers_need_since_two_can_break_numpy(tmp_path):
    watch = """
import sys, threading
def note(event, details):
    if event in ("import", "pickle.find_class") and "numpy" in details[0]:
        print(threading.current_thread().name)
sys.addaudithook(note)
"""
    words = "tournament --game perudo random --players 2 --matches 2 --workers 1 --db own.db"
    arena(*words.split(), cwd=tmp_path)
    words = "export data.npz --db own.db"
    outcome = arena(*words.split(), cwd=tmp_path, command=arena_after(watch))
    assert set(outcome.out.splitlines()[:-1]) == {"MainThread"}


@pytest.mark.slow
def test_a_process_that_dies_ends_the_export_with_a_reason(troubled, tmp_path):
    outcome = arena("export", "data.jsonl", status=1, **troubled("os._exit(9)"))
    assert "ended with status 9" in outcome.err
    assert list((tmp_path / "out").iterdir()) == []
