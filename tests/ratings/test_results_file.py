import itertools
import random

import pytest

from arena.errors import InputError
from arena.ratings.fit import fit
from arena.ratings.results_file import MOST_BYTES, MOST_PLAYERS, MOST_SEATS, read_results
from arena.ratings.scale import ELO_PER_LOGIT

# The 1987 American League East, from Agresti's Categorical Data Analysis, as distributed with
# the R package BradleyTerry2: each team's wins over each team, and its published ability.
BASEBALL = {
    "Milwaukee": ([0, 7, 9, 7, 7, 9, 11], 1.58),
    "Detroit": ([6, 0, 7, 5, 11, 9, 9], 1.44),
    "Toronto": ([4, 6, 0, 7, 7, 8, 12], 1.29),
    "New York": ([6, 8, 6, 0, 6, 7, 10], 1.25),
    "Boston": ([6, 2, 6, 7, 0, 7, 12], 1.11),
    "Cleveland": ([4, 4, 5, 6, 6, 0, 6], 0.68),
    "Baltimore": ([2, 4, 1, 3, 1, 7, 0], 0),
}
HEADER = "match,player,place"


@pytest.fixture
def read(tmp_path):
    def read(*lines):
        path = tmp_path / "club.csv"
        path.write_text("\n".join(lines), encoding="utf-8")
        return read_results(path)

    return read


def baseball_rows():
    match = itertools.count()
    for winner, (wins, _) in BASEBALL.items():
        for loser, times in zip(BASEBALL, wins, strict=True):
            for number in itertools.islice(match, times):
                yield from (f"{number},{winner},1", f"{number},{loser},2")


def test_the_1987_season_gives_the_published_abilities(read):
    file = read(HEADER, *baseball_rows())
    anchor = file.names.index("Baltimore")
    ratings = fit(file.results, winner_only=file.winner_only, prior_elo=0, anchor=anchor)
    logits = {file.names[r.player]: (r.elo - 1500) / ELO_PER_LOGIT for r in ratings.standings}
    assert len(file.results) == 273
    assert logits == pytest.approx({team: row[1] for team, row in BASEBALL.items()}, abs=0.005)


def test_shuffling_the_rows_changes_not_one_bit(read):
    rows = list(baseball_rows())
    files = read(HEADER, *rows), read(HEADER, *random.Random(0).sample(rows, len(rows)))
    one, other = (fit(file.results, winner_only=False).standings for file in files)
    assert one == other


@pytest.mark.parametrize("second", ["2", "2.0", "2,0", "2.", "2nd", "2ND", "=2", "T2", "#2", "02"])
def test_a_place_may_be_written_as_people_write_it(read, second):
    assert read("match;player;place", "1;a;1st", f"1;b;{second}").results.places.tolist() == [1, 2]


def test_a_match_without_a_block_is_a_block_of_its_own(read):
    blocks = {1: "3", 2: "3", 3: "", 4: ""}
    rows = [f"{m},{seat},{block}" for m, block in blocks.items() for seat in ("a,1", "b,2")]
    first, second, *rest = read(f"{HEADER},block", *rows).results.blocks.tolist()
    assert first == second
    assert len({first, *rest}) == 3


@pytest.mark.parametrize(
    ("matches", "winner_only"),
    [(["122", "12"], True), (["1444"], True), (["122", "123"], False), (["12", "11"], False)],
)
def test_a_file_is_winner_only_when_losers_are_never_ranked(read, matches, winner_only):
    rows = [f"{m},p{seat},{p}" for m, places in enumerate(matches) for seat, p in enumerate(places)]
    assert read(HEADER, *rows).winner_only is winner_only


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        *[
            (["1,a,1", f"1,b,{place}"], "line 3: .* is not a place")
            for place in ["1.5", "0", "-1", "DNF", "nan", "2.000", "9" * 5000]
        ],
        (["1,a,1", ",b,2"], "line 3: the match is empty"),
        (["1,a,1", "1,b"], "line 3: the place is empty"),
        (["1,a,1", "1,b,2", "1,a,1"], "line 4: 'a' is already in match '1'"),
        (["1,a,1", "1,b,2", "2,A,1"], "line 4: 'A' may or may not be 'a' of line 2"),
        (["1,a,1", "1,b,2", "2,a,1"], "line 4: match '2' has only one player"),
        (["1,a,21", "1,b,1"], "line 2: .* not scores"),
        (["1,a,2", "1,b,2"], "line 2: .* missing row"),
        (["1,a,1,x", "1,b,2,y"], "line 3: match '1' is in block 'y' here, but in 'x' on line 2"),
        ([], "has no results"),
        ([f"1,p{n},1" for n in range(MOST_SEATS + 1)], "limit of 200 players"),
        ([f"{n // 2},p{n},1" for n in range(MOST_PLAYERS + 1)], "limit of 2,000 players"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_ambiguous_or_too_large_is_refused_with_its_line(read, rows, complaint):
    with pytest.raises(InputError, match=complaint):
        read(f"{HEADER},block", *rows)


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MOST_BYTES + 1)
    with pytest.raises(InputError, match="limit of 20 MB"):
        read_results(tmp_path / "huge.csv")
