import pytest

from arena.errors import InputError
from arena.protocol.logs import LogEntry
from arena.protocol.record import Fault, FaultKind
from tests.store.records import begin, enter, played, record


@pytest.fixture(autouse=True)
def thirty_matches(filled):
    """Alpha wins all but the last, in which it crashes."""
    pair = enter(filled, "alpha", "beta")
    fault = Fault(FaultKind.CRASH, 4, "raised KeyError: 3")
    log = (LogEntry(2, "thinking\n"), LogEntry(4, "[red]oops\n"))
    last = played(29, pair, (2, 1), fault=fault, log=log)
    record(filled, begin(filled), [*(played(block, pair) for block in range(29)), last])


def test_json_has_every_match_on_a_line_of_its_own(report):
    lines = report("matches", "--json").json_lines
    assert [line["id"] for line in lines] == list(range(1, 31))
    promised = {"tournament": 1, "game": "perudo", "block": 29, "moves": 30}
    assert promised.items() <= lines[-1].items()
    promised = {"bot": "alpha", "version": 1, "place": 2, "score": 0, "fault": "crash"}
    assert promised.items() <= lines[-1]["seats"][0].items()
    assert "log" not in lines[-1]["seats"][0]


def test_logs_come_with_their_seats(report):
    [line] = report("matches", "--json", "--logs", "--limit", 1).json_lines
    assert [seat["log"] for seat in line["seats"]] == ["thinking\n[red]oops\n", ""]
    assert report("matches", "--faults", "--logs").out.splitlines()[:5] == [
        "Match 30  beta > alpha (crash)",
        "  alpha raised KeyError: 3 (move 4)",
        "  alpha, seat 0:",
        "    thinking",
        "    [red]oops",
    ]


def test_the_table_has_the_latest_and_says_how_many_there_are(report):
    out = report("matches").out
    assert "   11  perudo     30  alpha > beta\n" in out
    assert "   10  " not in out
    assert "The latest 20 of 30 matches" in out
    assert "arena replay 30" in out


@pytest.mark.parametrize(
    "words", ["--bot alpha --lost", "--bot beta@1 --won --against alpha --tournament 1 --ladder 1"]
)
def test_the_flags_filter(report, words):
    assert [line["id"] for line in report("matches", "--json", *words.split()).json_lines] == [30]


def test_when_nothing_fits_the_table_says_so_and_json_is_empty(report):
    assert report("matches", "--bot", "beta", "--faults").out == "No recorded match fits.\n"
    assert report("matches", "--bot", "beta", "--faults", "--json").out == ""


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("matches --lost", "with --bot NAME"),
        ("matches --bot alpha --won --lost", "either --won or --lost"),
        ("matches --limit 0", "from 1 to 10,000"),
        ("matches --bot alpha@2", "no alpha@2"),
        ("replay 31", "no match 31"),
        ("replay 1 --seat 2", "seats 0 to 1"),
        ("replay 1 --seat -1", "seats 0 to 1"),
    ],
)
def test_a_request_that_cannot_be_met_is_bad_input(report, words, complaint):
    with pytest.raises(InputError, match=complaint):
        report(*words.split())
