"""Reports on real matches, and on tallies whose truth is known."""

import random
from collections import Counter

import pytest

from arena.errors import InputError
from arena.games.chance import Chance
from arena.games.match import play_out, public_events
from arena.games.measures import measure
from arena.games.partners.events import DealEnded
from arena.games.perudo import events as perudo
from arena.games.perudo.moves import Bid
from arena.games.registry import BUILT_IN, find_game
from arena.games.ship_treasure import events as ship
from arena.reports.finding import find_report
from arena.reports.tally import Tally, against_the_rest
from arena.store.matches import MatchFilter, get_match, stream_whole_matches
from arena.store.opening import open_database
from arena_sdk import Suit
from tests.cli.running import arena
from tests.web.seasons import site_over, text_of

BOT = """\
from arena_sdk.perudo import Challenge, PerudoBot

class Mine(PerudoBot):
    def choose_turn(self, turn):
        if self.rng.random() < 0.01:
            raise ValueError("<b>oops")
        return Challenge() if turn.view.bid else super().choose_turn(turn)
"""
TABLE = ("--game", "perudo", "--players", 2, "--seed", 1, "--move-time", 250, "--in-process")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """None of its matches is rated."""
    folder = tmp_path_factory.mktemp("report")
    (folder / "mine.py").write_text(BOT)
    field = ("mine.py", "actuary", "random", "--matches", 300, "--unrated")
    arena("tournament", *TABLE, *field, cwd=folder)
    arena("compare", *TABLE, "mine.py", "bluffer", "--max-matches", 6, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def report(folder):
    return find_report("mine", "perudo", str(folder / "arena.db"))


def test_it_counts_unrated_matches_and_comparisons_as_the_matches_themselves_do(folder, report):
    with open_database(folder / "arena.db") as database:
        matches = list(stream_whole_matches(database, MatchFilter(bot="mine")))
    wins, lengths, faults = Counter(), Counter(), 0
    for match in matches:
        seat = [each.name for each in match.summary.versions].index("mine")
        wins[seat] += match.record.seats[seat].place == 1
        lengths[match.ending().rounds()] += not any(each.fault for each in match.record.seats)
        faults += bool(match.record.seats[seat].fault)
    assert report.matches == report.replayed == len(matches) == 206
    assert [round(row.share * row.count) for row in report.by_seat] == [wins[0], wins[1]]
    assert {row.bot: row.count for row in report.by_opponent} == {
        "actuary": 100,
        "random": 100,
        "bluffer": 6,
    }
    assert len(report.by_length) > 1
    for row in report.by_length:
        assert row.count == sum(lengths[n] for n in range(row.min_rounds, row.max_rounds + 1))
    assert [(each.kind, each.count) for each in report.faults] == [("crash", faults)]


def test_a_bot_that_always_challenges_is_shown_to_challenge_badly(report):
    [row] = (each for each in report.measures if each.name == "Challenges in turn that were right")
    assert report.best.bot != "random" and row.own.high < row.best.low and not row.noise


def test_the_losses_are_losses_of_its_own_seat_with_a_fault_first(folder, report):
    assert report.losses[0].why == "It forfeited (crash)" and len(report.losses) >= 3
    with open_database(folder / "arena.db") as database:
        for loss in report.losses:
            match = get_match(database, loss.match).summary
            assert (match.versions[loss.seat].name, match.seats[loss.seat].place) == ("mine", 2)


def test_the_terminal_and_the_site_show_it(folder, report):
    said = arena("bot", "report", "mine.py", "--game", "perudo", cwd=folder).out
    with site_over(folder / "arena.db") as site:
        page = site.get("/bots/mine")
    for text in (said, text_of(page)):
        assert "In 206 matches its win rate is" in text and "By length of match" in text
        assert "Bids that were challenged" in text and "ValueError: <b>oops" in text
    loss = report.losses[0]
    assert f"arena replay {loss.match} --seat {loss.seat}" in said
    assert f"matches/{loss.match}#seat={loss.seat}" in page.text and "<b>oops" not in page.text


def test_it_can_be_narrowed_and_says_what_is_missing(folder):
    db = str(folder / "arena.db")
    assert find_report("mine", "perudo", db, tournament_id=2).matches == 6
    latest = find_report("mine", "perudo", db, limit=10)
    assert (latest.matches, latest.older) == (10, 196)
    for bot, game, given, complaint in [
        ("mine", "partners", {}, "no match of partners"),
        ("mien", "perudo", {}, "Did you mean mine"),
        (f"{folder}/mine.py:x=1", "perudo", {}, "no match as it is now"),
        ("random", "perudo", {"tournament_id": 2}, "no match in tournament 2"),
        ("mine", "perudo", {"limit": 0}, "--limit must be"),
    ]:
        with pytest.raises(InputError, match=complaint):
            find_report(bot, game, db, **given)


def marked(rng, chances):
    tallies = [Tally() for _ in chances]
    for deal in range(100):
        for tally, chance in zip(tallies, chances, strict=True):
            won = rng.random() < chance
            for _ in range(3):  # The same luck three times over.
                tally.add(deal, won)
    return [not row["noise"] for row in against_the_rest(tallies)]


def test_luck_seldom_passes_for_a_finding_and_a_real_gap_is_no_noise():
    rng = random.Random(1)
    assert sum(any(marked(rng, [0.3] * 4)) for _ in range(200)) <= 14
    assert all(marked(rng, [0.1, 0.5, 0.5, 0.5])[0] for _ in range(20))


def test_deals_that_each_favour_a_seat_seldom_pass_for_a_weak_seat():
    rng, marks = random.Random(2), 0
    for _ in range(200):
        seats = [Tally(), Tally()]
        for deal in range(100):
            favoured = rng.randrange(2)
            for seat, tally in enumerate(seats):
                tally.add(deal, seat == favoured)
        marks += not against_the_rest(seats)[0]["noise"]
    assert marks <= 14  # One in 20 would be 10, give or take 3.


def test_an_exact_bid_that_is_exceeded_is_caught():
    bid = Bid(2, Suit.HEARTS, exact=True)
    events = [perudo.BidMade(0, Bid(1, Suit.HEARTS)), perudo.BidMade(1, bid)]
    events += [perudo.Challenged(0, 1, out_of_turn=True), perudo.HandsShown(bid, 3, ())]
    assert measure(find_game("perudo")(3), events) == [
        ("Bids that were challenged", 0, False),
        ("Bids that were challenged", 1, True),
        ("Challenged bids that were caught", 1, True),
        ("Challenges out of turn that were right", 0, True),
    ]


def test_a_battle_counts_for_its_attacker_and_its_defender():
    events = [ship.Attacked(2, 1), ship.BattleFought(1, 2, (), (), 1)]
    assert measure(find_game("ship-treasure")(), events) == [
        ("Attacks on it that found no ship", 1, False),
        ("Battles won in attack", 2, False),
        ("Battles won in defence", 1, True),
    ]


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_game_has_measures_in_its_public_events(name):
    game = find_game(name)()
    events = public_events(play_out(game, Chance(b"m"), random.Random(0).choice).state)
    counts = Counter(each for each, _, _ in measure(game, events))
    assert len(counts) >= 3
    deals = sum(isinstance(each, DealEnded) for each in events)
    assert counts["Contracts made as declarer"] == deals == counts["Auctions won"] / game.players
