import csv
import io

import pytest

from arena.errors import InputError
from arena.referee.job import Clock
from arena.store.bots import register_versions
from tests.cli.running import arena
from tests.store.records import begin, duels, enter, played, program, record


@pytest.fixture
def ladders(filled):
    """Perudo for two, then Perudo for three, then another game."""
    a, b, c = enter(filled, "alpha", "beta", "gamma")
    duels(filled, {(a, b): 30, (b, a): 10})
    record(filled, begin(filled, players=3, clock=Clock(0.25)), [played(0, (c, b, a), (1, 2, 2))])
    duels(filled, {(b, c): 2}, game="ship-treasure")


def bots(board):
    return [row["bot"] for row in board["standings"]]


def test_a_ladder_reads_as_a_table_that_says_which_it_is_and_where_the_others_are(ladders, report):
    lines = report("leaderboard", "--game", "perudo", "--players", 2).out.splitlines()
    assert lines[0] == "perudo · ladder 1 · 40 matches"
    assert lines[3:6] == [
        "#   Bot     Elo   95% interval  Won  Matches  Faults  A move",
        "1   alpha  1594   1530 to 1658  75%       40       0   25 ms",
        "2   beta   1406   1342 to 1470  25%       40       0   25 ms",
    ]
    assert "3 players" in lines[-1]
    assert lines[-1].endswith("250 ms a move  arena leaderboard --ladder 2")


def test_of_several_ladders_the_one_played_last_is_shown_unless_another_is_chosen(ladders, report):
    def board(*words):
        return report("leaderboard", "--json", *words).json

    latest = board("--game", "perudo")
    assert (latest["ladder"]["id"], bots(latest)[0]) == (2, "gamma")
    assert [each["id"] for each in latest["other_ladders"]] == [1]
    assert latest["standings"][0]["high"] is None
    assert bots(board("--ladder", 1)) == bots(board("--tournament", 1)) == ["alpha", "beta"]
    assert [each["ladder"]["id"] for each in board()["ladders"]] == [3, 2]


def test_a_game_with_no_matches_has_empty_standings_and_a_hint(ladders, report):
    outcome = report("leaderboard", "--game", "partners", "--json")
    assert outcome.json["standings"] == []
    assert "arena tournament --game partners" in outcome.err


def test_head_to_head_is_a_table_and_json(ladders, report):
    words = ("leaderboard", "--ladder", 1, "--head-to-head")
    assert ["1", "alpha", "·", "75"] in [line.split() for line in report(*words).out.splitlines()]
    [pair] = report(*words, "--json").json["head_to_head"]
    assert (pair["bot"], pair["rival"], pair["ahead"], pair["behind"]) == ("alpha", "beta", 30, 10)


def test_versions_show_their_numbers_and_parameters(filled, report):
    entries = [(program("mybot", depth=depth), False) for depth in (1, 2)]
    old, new = (each.id for each in register_versions(filled, entries))
    duels(filled, {(new, old): 2})
    latest = report("leaderboard").out
    assert "mybot@2 depth=2" in latest
    assert "mybot@1" not in latest
    assert "1 older or retired version; see --all-versions" in latest
    everything = report("leaderboard", "--all-versions", "--anchor", "mybot@1").out
    assert "mybot@1 depth=1" in everything
    assert "mybot@1 is fixed at 1500" in everything


def test_names_stay_text_in_a_terminal_and_in_a_spreadsheet(filled, report):
    duels(filled, {tuple(enter(filled, "=1+1", "[bold]\x1b[2J\n")): 1})
    assert r"[bold]\x1b[2J\n" in report("leaderboard", "--head-to-head").out
    rows = list(csv.DictReader(io.StringIO(report("leaderboard", "--csv").out)))
    assert [row["bot"] for row in rows] == ["'=1+1", r"[bold]\x1b[2J\n"]
    assert (rows[0]["game"], rows[0]["high"], rows[0]["unbeaten"]) == ("perudo", "", "true")


def test_a_terminal_of_80_columns_gets_bars_and_a_long_name_is_cut_to_fit(
    filled, report, monkeypatch
):
    for name, value in {"TTY_COMPATIBLE": "1", "TERM": "dumb", "COLUMNS": "80"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    a, b, long = enter(filled, "collector", "random", "long" * 15)
    duels(filled, {(a, b): 5})
    short = report("leaderboard").out
    duels(filled, {(a, long): 5})
    cut = report("leaderboard").out
    assert (short.count("●"), cut.count("…")) == (2, 1)
    assert max(len(line) for line in (short + cut).splitlines()) == 80


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("--game perduo", "Did you mean perudo"),
        ("--game perudo --players 5", "only for 2 and 3"),
        ("--ladder 9", "no ladder 9"),
        ("--tournament 1 --game partners", "Tournament 1 has --game perudo"),
        ("--anchor alpha", "Add --game"),
        ("--ladder 1 --anchor alpah", "Did you mean alpha"),
        ("--csv --json", "either --csv or --json"),
        ("--csv --head-to-head", "use --json"),
    ],
)
def test_a_request_that_cannot_be_met_is_bad_input(ladders, report, words, complaint):
    with pytest.raises(InputError, match=complaint):
        report("leaderboard", *words.split())


def test_without_a_database_the_real_command_makes_none_and_says_how_to_begin(tmp_path):
    outcome = arena("leaderboard", "--json", cwd=tmp_path, status=2)
    assert "arena tournament --game ship-treasure" in outcome.err
    assert (outcome.out, list(tmp_path.iterdir())) == ("", [])
