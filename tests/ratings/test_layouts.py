import pytest

from arena.errors import InputError
from arena.ratings.layouts import result_rows

GAMES = [("a", "1"), ("b", "2"), ("b", "1"), ("c", "1"), ("c", "2"), ("a", "1")]
PGN = """[Event "Club"]
[White "a"]
[Black "b"]
[Result "1-0"]

1. e4 {a comment
[%clk 0:01:00] [White "nobody"] } e5 1-0

[White "b"] [Black "c"]
[Result "1/2-1/2"]
[White "c"]
[Black "a"]
[Result "0-1"]

0-1

[White "c"]
[Black "b"]
[Result "*"]
"""


def seats(text):
    return [(row.cells["player"], row.cells["place"]) for row in result_rows(text, "games")]


@pytest.mark.parametrize(
    "text",
    [
        "white,black,result\na,b,1-0\nb,c,1/2-1/2\nc,a,0-1\n",
        "Round;White;Black;Result\n1;a;b;1 – 0\n1;b;c;½-½\n2;c;a;0:1\n",
        "home,away,result\na,b,3-1\nb,c,2-2\nc,a,0\n",
        "model_a,model_b,winner\na,b,model_a\nb,c,tie\nc,a,A\n",
        "white,black,result\na,b,1.0\nb,c,0.5\nc,a,0.0\n",
        PGN,
    ],
)
def test_a_row_or_a_pgn_game_becomes_two_seats(text):
    assert seats(text) == GAMES


@pytest.mark.parametrize(
    ("column", "won", "drawn"),
    [("draw", "", "yes"), ("draw", "0.0", "1.0"), ("result", "6-4 6-2", "1/2-1/2")],
)
def test_a_winner_and_a_loser_may_have_drawn(column, won, drawn):
    assert seats(f"winner,loser,{column}\na,b,{won}\nb,c,{drawn}\n") == GAMES[:4]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("white,black,result\na,b,Jan-00\n", "line 2: `Jan-00` is not a result"),
        ("white,black,winner\na,b,1\n", "line 2: `1` is not a result"),
        ("white,black,result\n2,1,1\n", "line 2: `1` could be a result or the winner's name"),
        ("winner,loser,draw\na,b,WAHR\n", "line 2: under draw, write yes or no"),
        ("winner,loser\na,a\n", "line 2: a game needs two different players"),
        ('[White "a"]\n[Result "1-0"]\n', "line 1: the game needs the tags"),
    ],
)
def test_a_doubtful_game_is_refused_with_its_line(text, complaint):
    with pytest.raises(InputError, match=complaint):
        seats(text)
