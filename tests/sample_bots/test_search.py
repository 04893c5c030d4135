"""The sample bot `search`: its legality, its clock, its parameters and its judgement."""

import contextlib
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import islice
from types import SimpleNamespace

import pytest

from arena.bots.source.samples import competent_samples, default_samples, sample, samples_for
from arena.bots.source.snapshot import unpack
from arena.games.chance import Chance, StackedChance
from arena.games.match import Match
from arena.games.registry import BUILT_IN, find_game
from arena.games.rng import StableRandom
from arena.protocol.feed import Feed
from arena.resources import shipped
from arena_sdk import Card, Suit, Turn, cards, partners, perudo, ship_treasure
from arena_sdk._loader import load_bot
from arena_sdk._seat import Seat
from arena_sdk.testing import ask, partners_turn, perudo_turn, play_match, ship_treasure_turn
from tests.conformance.kuhn import kuhn_poker
from tests.referee.harness import job, play_job

FOLDER = shipped("sample_bots") / "search"
SHORT = {"perudo": {"lives": 1}, "partners": {"deals": 1}, "ship-treasure": {"max_rounds": 3}}


@pytest.fixture
def search():
    with contextlib.chdir(FOLDER):
        return load_bot(FOLDER)


@pytest.fixture
def stopped_clock(monkeypatch):
    """However busy the machine is, a search then does all its work."""
    monkeypatch.setattr(time, "perf_counter", lambda: 0.0)


@pytest.fixture
def samples(monkeypatch):
    """The clock's reading each time that a state is sampled."""
    readings, sample_state = [], Turn.sample_state

    def noted(turn, rng):
        readings.append(turn.time_left)
        return sample_state(turn, rng)

    monkeypatch.setattr(Turn, "sample_state", noted)
    return readings


def play(bot, match, params, move_time_s=1000, most_moves=None):
    """Seat the bot everywhere, and return the moves made. An illegal one raises."""
    feed = Feed(match, b"seed")
    seats = [Seat(bot, feed.start(seat, params), match.game) for seat in range(match.game.players)]
    for legal in islice(iter(match.next_question, None), most_moves):
        message, seat = feed.turn(legal), seats[match.state.to_move]
        message.move_time_s, message.bank_s = move_time_s, 1000
        match.play(seat.as_received(seat.act(message)))
    return match.actions


def short_match(name, players=None, **options):
    return Match(find_game(name)(players, SHORT[name] | options), Chance(b"deal"))


@pytest.mark.parametrize("name", BUILT_IN)
def test_it_plays_every_game_but_only_when_named(name):
    assert "search" in samples_for(name)
    assert "search" not in [bot.name for bot in default_samples(name) + competent_samples(name)]


def test_its_whole_folder_is_shipped_and_plays_under_the_referee():
    program = sample("search")
    assert set(unpack(program.snapshot.archive)) == {file.name for file in FOLDER.glob("*.py")}
    quick = replace(program, params={"rollouts": 4})
    (played,) = play_job(job([quick, sample("random")]))
    assert [seat.fault for seat in played.record.seats] == [None, None]


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("perudo", 2, {"lives": 19, "max_rounds": 3}),
        ("perudo", 3, {"exact": False, "interject": False}),
        ("perudo", 19, {"max_rounds": 2}),
        ("partners", 4, {"scoring": "tricks", "deals": 2}),
        ("partners", 5, {"jokers": True}),
        ("partners", 6, {"scoring": "low"}),
        ("ship-treasure", 2, {"max_rounds": 20}),
        ("ship-treasure", 10, {"max_rounds": 2}),
    ],
)
@pytest.mark.slow
def test_it_plays_legally_at_unusual_tables(search, name, players, options):
    match = short_match(name, players, **options)
    play(search, match, {"rollouts": 3})
    assert match.over


@pytest.mark.parametrize("name", SHORT)
def test_fixed_work_repeats_exactly_and_changes_the_first_guess(search, samples, name):
    guessed = play(search, short_match(name), {"rollouts": 0})
    assert not samples
    searched = play(search, short_match(name), {"rollouts": 6})
    assert searched == play(search, short_match(name), {"rollouts": 6}) != guessed


@pytest.mark.parametrize("name", SHORT)
def test_with_no_time_to_spare_it_plays_its_first_guess(search, samples, name):
    hurried = play(search, short_match(name), {}, move_time_s=0.01)
    assert not samples
    assert hurried == play(search, short_match(name), {"rollouts": 0})


@pytest.mark.parametrize("name", SHORT)
@pytest.mark.parametrize("share", [0.2, 0.8])
@pytest.mark.slow
def test_endless_work_stops_at_its_share_of_the_time(search, samples, monkeypatch, name, share):
    ticks = iter(range(10**9))  # Each look at the clock takes 1% of the move's time.
    monkeypatch.setattr(time, "perf_counter", lambda: next(ticks) / 100)
    play(search, short_match(name), {"rollouts": 10**9, "share": share}, 1, most_moves=60)
    assert min(samples) == pytest.approx(1 - share, abs=0.04)


def test_a_long_history_that_would_be_slow_to_read_needs_more_time_to_spare(
    search, samples, stopped_clock
):
    match = short_match("ship-treasure", max_rounds=100)
    play(search, match, {"rollouts": 1}, move_time_s=0.03, most_moves=12)
    assert samples
    samples.clear()
    match = short_match("ship-treasure", max_rounds=100)
    for _ in range(200):
        match.play(match.state.default_action())
    play(search, match, {"rollouts": 1}, move_time_s=0.03, most_moves=12)
    assert not samples
    assert len(match.actions) >= 212


@pytest.mark.parametrize(
    "params", [{"rolouts": 5}, {"rollouts": -1}, {"rollouts": "many"}, {"share": 1.0}, {"share": 0}]
)
def test_a_parameter_that_it_cannot_use_is_refused(search, params):
    with pytest.raises(ValueError, match=r"cannot use .* It takes rollouts"):
        ask(search, perudo_turn("2h"), params=params)


def test_thinning_out_the_worlds_leaves_their_weights_in_proportion(search):
    def imagine(state):
        heart = state.view(1).held(Suit.HEARTS)
        return SimpleNamespace(heart=heart, plausibility=1 if heart else 0.1)

    match = short_match("perudo", 2)
    feed = Feed(match, b"seed")
    message = feed.turn(match.next_question())
    message.move_time_s = 1000
    turn = Turn(Seat(search, feed.start(0, {})).story, message, time.perf_counter())
    bot = SimpleNamespace(rng=StableRandom(0), params={})
    weights = Counter()
    lookahead = sys.modules["lookahead"].Lookahead(bot, turn, imagine, rollouts=1)
    for world, weight in islice(lookahead.worlds(), 1000):
        weights[world.heart] += weight
    hearts = 13 - turn.view.held(Suit.HEARTS)
    assert weights[1] / weights[0] == pytest.approx(hearts / (0.1 * (51 - hearts)), rel=0.2)


def test_in_perudo_it_challenges_a_bid_that_cannot_be_true(search):
    turn = perudo_turn("2h 3h", bids=[perudo.Bid(3, Suit.CLUBS)], others=[2])
    assert ask(search, turn) == perudo.Challenge()


def test_in_perudo_it_bids_exactly_when_it_can_tell_the_count(search, stopped_clock):
    turn = perudo_turn("2s 3s", bids=[perudo.Bid(1, Suit.HEARTS)], others=[1])
    assert ask(search, turn) == perudo.Bid(2, Suit.SPADES, exact=True)


def test_in_partners_it_nearly_always_gives_a_doomed_queen_to_its_partner(search, stopped_clock):
    auction = [partners.Bid(28, Suit.SPADES), *[partners.Pass()] * 3]
    hand = "Qh 2h 3h 4h 2c 3c 4c 5c 2d 3d 4d 5d 2s"
    turn = partners_turn(hand, bids=auction, called="Ah", played="5h Ah 6h")
    assert ask(search, turn, params={"rollouts": 0}) == partners.Play(Card("2h"))
    played = Counter(ask(search, turn, seed=seed).card for seed in range(10))
    assert played[Card("Qh")] >= 9


def test_in_partners_it_does_not_outbid_a_seat_that_will_call_its_ace(search, stopped_clock):
    auction = [partners.Bid(26, Suit.HEARTS)]
    long_spades = "As Ks Qs Js 10s 9s 8s 7s Ac Kc Ad Kd"
    outbid = ask(search, partners_turn(f"{long_spades} 2h", bids=auction))
    assert outbid == partners.Bid(26, Suit.SPADES)
    assert ask(search, partners_turn(f"{long_spades} Ah", bids=auction)) == partners.Pass()


@pytest.mark.parametrize(
    ("players", "options"),
    [(4, {}), (4, {"scoring": "tricks"}), (5, {"jokers": True}), (6, {"scoring": "low"})],
)
def test_in_partners_a_playout_keeps_to_the_rules_from_any_point(search, players, options):
    playouts, rng = sys.modules["playout"], StableRandom(0)
    game = find_game("partners")(players, {"deals": 1} | options)
    for moves_made in range(40):
        state = game.start(Chance(bytes([moves_made])))
        while state.view(0).phase is not partners.Phase.PLAY:
            state.apply(rng.choice(state.legal_actions()))
        for _ in range(moves_made):
            state.apply(rng.choice(state.legal_actions()))

        def checked(playout, state=state):
            assert playout.seat == state.to_move
            card = rng.choice([playout.careful, playout.greedy])()
            state.apply(partners.Play(card))
            return card

        hands = [playouts.by_suit(state.view(seat).hand) for seat in range(players)]
        playout = playouts.Playout(state.rules, state.view(0), hands)
        points = playout.finish([checked] * players)
        assert points == state.events(0)[-1].points


def watcher_after(search, game, others, **options):
    """Play a match with `search` in seat 0, and return its specialist as the match left it."""
    specialists = []

    class Watcher(search):
        def end(self, result):
            specialists.append(self.specialist)

    play_match(game, [Watcher, *others], options=options, params={0: {"rollouts": 0}})
    return specialists[0]


def test_in_partners_it_learns_who_grabs_every_trick(search):
    class Greedy(partners.PartnersBot):
        def choose_play(self, turn):
            view = turn.view
            return partners.Play(
                max(filter(view.would_win, view.playable), default=view.playable[0])
            )

    bot = watcher_after(search, "partners", [partners.PartnersBot, Greedy, partners.PartnersBot])
    assert [habit.__name__ for habit in bot.habits] == ["careful", "careful", "greedy", "careful"]


def test_in_perudo_it_learns_who_bluffs_and_who_is_slow_to_challenge(search):
    class Reckless(perudo.PerudoBot):
        def choose_turn(self, turn):
            return turn.view.cheapest_bid(self.rng.choice(list(Suit))) or perudo.Challenge()

    bot = watcher_after(search, "perudo", [perudo.PerudoBot, Reckless], lives=10)
    plain, reckless = (reputation.style() for reputation in bot.reputations[1:])
    assert plain.bluffing < 0.2 < 0.5 < reckless.bluffing
    assert plain.nerve < reckless.nerve


def test_in_ship_and_treasure_it_attacks_the_ship_that_completes_its_set(search, stopped_clock):
    ships = {1: "2c 3c", 2: "7s 10c", 3: "Ac Kc"}
    turn = ship_treasure_turn("attack", "7d 7c 7h 2d 5d 8d", ship="Ks Qs Js", ships=ships)
    assert ask(search, turn) == ship_treasure.Attack(2)


@pytest.mark.parametrize(("deck", "reply"), [("K♠ J♠ Q♠", "FOLD"), ("Q♠ K♠ J♠", "CALL")])
def test_in_a_plug_in_game_it_calls_with_the_best_card_and_folds_the_worst(search, deck, reply):
    match = Match(kuhn_poker.KuhnPoker(), StackedChance(stacked={("deal", 0): cards(deck)}))
    match.play(kuhn_poker.Action.BET)
    assert play(search, match, {})[-1] is kuhn_poker.Action[reply]
