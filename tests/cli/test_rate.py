import math

import pytest

from arena.errors import InputError
from tests.cli.running import arena, arena_after


@pytest.fixture
def club(tmp_path):
    """North beats -south three times in four."""
    path = tmp_path / "club.csv"
    rows = [f"{n},north,{1 + (n == 0)}\n{n},-south,{2 - (n == 0)}\n" for n in range(4)]
    path.write_text("match,player,place\n" + "".join(rows))
    return path


def test_without_a_prior_the_gap_is_that_of_the_odds(report, club):
    first, second = report("rate", club, "--prior", 0, "--json").json["standings"]
    assert (first["bot"], first["version"], first["matches"]) == ("north", None, 4)
    assert first["elo"] - second["elo"] == pytest.approx(400 * math.log10(3), abs=0.02)


def test_the_prior_pulls_ratings_together_and_an_anchor_is_at_1500(report, club):
    first, second = report("rate", club, "--anchor", "NORTH", "--json").json["standings"]
    assert first["elo"] == 1500
    assert 0 < first["elo"] - second["elo"] < 400 * math.log10(3) - 1


def test_a_fit_starts_no_threads_to_wait_for_busy_cores(club, monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    count = "import atexit, psutil; atexit.register(lambda: print(psutil.Process().num_threads()))"
    said = arena("rate", club, cwd=club.parent, command=arena_after(count)).out
    assert "north" in said and said.splitlines()[-1] == "1"


def test_results_are_read_in_the_encoding_that_is_named(report, club):
    club.write_text(club.read_text().replace("north", "Łukasz Żółć"), "cp1250")
    standings = report("rate", club, "--encoding", "windows-1250", "--json").json["standings"]
    assert standings[0]["bot"] == "Łukasz Żółć"


def test_the_table_is_of_players_and_csv_keeps_a_name_as_text(report, club):
    lines = report("rate", club).out.splitlines()
    assert lines[0] == "club.csv · 4 matches · 2 players"
    assert lines[2].split() == ["#", "Player", "Elo", "95%", "interval", "Won", "Matches"]
    assert "\n2,'-south,," in report("rate", club, "--csv").out


@pytest.mark.parametrize(
    ("words", "complaint"),
    [("--prior -1", "The prior must"), ("--prior nan", "The prior"), ("--anchor nort", "north?")],
)
def test_a_bad_prior_or_anchor_is_bad_input(report, club, words, complaint):
    with pytest.raises(InputError, match=complaint):
        report("rate", club, *words.split())
