"""Every game passes the whole suite, and every check of the suite can fail."""

import random
import re
from dataclasses import dataclass, replace

import pytest

from arena.conformance.findings import Check
from arena.conformance.suite import Suite
from arena.games.contract import Result
from arena.games.options import Option
from scripts.goldens import GAMES
from tests.conformance.kuhn import kuhn_poker
from tests.conformance.planting import complaint, with_state
from tests.games.tally import Add, Added, Tally, TallyState

Action, Hand, KuhnPoker = kuhn_poker.Action, kuhn_poker.Hand, kuhn_poker.KuhnPoker


@pytest.mark.parametrize("game", [*GAMES.values(), KuhnPoker], ids=lambda game: game.name)
@pytest.mark.slow
def test_every_variant_passes_every_check_and_every_kind_of_move_and_event_comes_up(game):
    report = Suite(game).report()
    assert not report.findings, "\n".join(map(str, report.findings))
    assert report.passed == set(Check) - {Check.CAPABILITIES}  # No part of the rules.
    assert report.coverage.unseen == []
    assert report.coverage.twins >= report.coverage.matches > len(list(game.variants()))


class NoSecrets(TallyState):
    def tell(self, seats, event, others=None):
        self.announce(event)


def test_a_game_without_chance_or_secrets_may_be_its_own_twin():
    assert Suite(with_state(Tally, NoSecrets), moves=400).report().findings == []


def test_a_run_repeats_with_its_seed_and_another_seed_tries_other_matches():
    one, again, other = (Suite(SilentOnWins, 40, seed).report().findings for seed in (1, 1, 2))
    assert one == again != other


class Endless(TallyState):
    def _advance(self, action):
        pass


class Stuck(Hand):
    def legal_actions(self):
        return () if self.to_move else super().legal_actions()


class NoSuchSeat(Hand):
    def _advance(self, action):
        self.to_move = 2


class Crashing(Hand):
    def _pay(self, winner):
        return {}[winner]


class LosesACard(Hand):
    def all_cards(self):
        return self.deck[: 2 if self.result else 3]


class ShufflesTwice(Hand):
    def _pay(self, winner):
        self.planted_chance.shuffled(self.deck, "deal")


class ShufflesWithABotsKey(Hand):
    def _pay(self, winner):
        self.planted_chance.shuffled(self.deck, "arena:bot")


class UsesTheRandomModule(Hand):
    def _pay(self, winner):
        super()._pay(winner if random.random() < 2 else 0)


class RemembersOtherMatches(Hand):
    pots = 0

    def _pay(self, winner):
        RemembersOtherMatches.pots += 1
        self.stakes = [self.pots, self.pots]
        super()._pay(winner)


class PlacesFromZero(Hand):
    def _pay(self, winner):
        self.result = Result((winner, 1 - winner), (0, 0))


class ScoresOfNothing(Hand):
    def _pay(self, winner):
        self.result = Result((1, 2), (float("nan"), 0))


class OneScore(Hand):
    def scores(self):
        return [0]


class AcceptsAnything(Hand):
    def objection(self, action):
        return None


class AcceptsANearMiss(TallyState):
    def objection(self, action):
        return None if action == Add(3) else super().objection(action)


class RefusesWhatItLists(Hand):
    def objection(self, action):
        return "may not" if action is Action.CALL else super().objection(action)


class ListsTwice(Hand):
    def legal_actions(self):
        return super().legal_actions() * 2


class BadDefault(Hand):
    def default_action(self):
        return Action.CHECK


class FinesARefusal(Hand):
    def objection(self, action):
        if words := super().objection(action):
            self.stakes = [stake + 1 for stake in self.stakes]
        return words


class ListInTheView(Hand):
    def view(self, seat):
        return replace(super().view(seat), stakes=self.stakes)


class UndeclaredEvent(Hand):
    def _pay(self, winner):
        self.announce(Added(winner, 1))
        super()._pay(winner)


class ShallowCopy(Hand):
    def copy(self):
        other = Hand(self.deck, self.bet)
        other.stakes, other.to_move, other.log = self.stakes, self.to_move, []
        return other


class CopyForgetsTheBet(Hand):
    def copy(self):
        other = super().copy()
        other.bet = 7
        return other


FAULTY_STATES = [
    (Tally, Endless, Check.PLAY, "no result after 100,000 moves"),
    (KuhnPoker, Stuck, Check.PLAY, "Seat 1 has no legal action"),
    (KuhnPoker, NoSuchSeat, Check.PLAY, "to_move is 2"),
    (KuhnPoker, Crashing, Check.PLAY, r"_pay \(test_suite.py, line \d+\) raised KeyError"),
    (KuhnPoker, LosesACard, Check.CARDS, r"After move \d, .* has lost .♠ and gained nothing"),
    (KuhnPoker, ShufflesTwice, Check.CHANCE, "'deal' with the index 0 was made twice"),
    (KuhnPoker, ShufflesWithABotsKey, Check.CHANCE, "kept for the bots' seeds"),
    (KuhnPoker, UsesTheRandomModule, Check.CHANCE, "draws from the random module"),
    (KuhnPoker, RemembersOtherMatches, Check.REPLAY, r"log\[\d\].event.chips is \d+ against"),
    (KuhnPoker, PlacesFromZero, Check.RESULT, "Places count from 1"),
    (KuhnPoker, ScoresOfNothing, Check.RESULT, "Scores are finite"),
    (KuhnPoker, OneScore, Check.RESULT, "not one for each seat"),
    (KuhnPoker, AcceptsAnything, Check.ACTIONS, "is accepted but is not in"),
    (Tally, AcceptsANearMiss, Check.ACTIONS, r"Add\(amount=3\) is accepted but is not in"),
    (KuhnPoker, RefusesWhatItLists, Check.ACTIONS, "CALL.* refused.*: may not"),
    (KuhnPoker, ListsTwice, Check.ACTIONS, "lists .* 2 times"),
    (KuhnPoker, BadDefault, Check.ACTIONS, "The default action .*CHECK.* is not in"),
    (KuhnPoker, FinesARefusal, Check.ACTIONS, r"changed the state: state.views\[0\].stakes"),
    (KuhnPoker, ListInTheView, Check.WIRE, "can be changed"),
    (KuhnPoker, UndeclaredEvent, Check.WIRE, r"Added\(.*does not fit the type declared for event"),
    (KuhnPoker, ShallowCopy, Check.COPY, "Playing on a copy changed its original"),
    (KuhnPoker, CopyForgetsTheBet, Check.COPY, r"another way on a copy: .*chips is 2 against 8"),
]


@pytest.mark.parametrize(
    ("game", "fault", "check", "told"), FAULTY_STATES, ids=[r[1].__name__ for r in FAULTY_STATES]
)
def test_a_faulty_state_fails_the_right_check_with_what_is_wrong(game, fault, check, told):
    message = complaint(with_state(game, fault), check)
    assert re.search(told, message), message


@dataclass
class Thawed:
    seat: int


@dataclass(frozen=True)
class Bag:
    items: tuple[list[int], ...]


class MutableView(KuhnPoker):
    view_type = Thawed


class ListInAnEvent(KuhnPoker):
    event_type = kuhn_poker.Event | Bag


class DefaultOutOfRange(KuhnPoker):
    option_specs = (Option("bet", 0, range(1, 11), ""),)


class Solitaire(Tally):
    table_sizes = range(1, 4)


class HalfRounds(KuhnPoker):
    def count_rounds(self, events):
        return 0.5


class NotWinnerOnly(Tally):
    winner_only = True


class SilentOnWins(KuhnPoker):
    def describe(self, event, names):
        return None if isinstance(event, kuhn_poker.Won) else super().describe(event, names)


class SampleForgetsTheStakes(KuhnPoker):
    def sample_state(self, seat, view, events, rng):
        return super().sample_state(seat, replace(view, stakes=(1, 1)), events, rng)


class SampleRepeatsACard(KuhnPoker):
    def sample_state(self, seat, view, events, rng):
        hand = super().sample_state(seat, view, events, rng)
        hand.deck = (view.card,) * 3
        return hand


class SampleIgnoresItsGenerator(KuhnPoker):
    generator = random.Random(0)

    def sample_state(self, seat, view, events, rng):
        return super().sample_state(seat, view, events, self.generator)


class SampleCannotBePlayed(KuhnPoker):
    def sample_state(self, seat, view, events, rng):
        hand = super().sample_state(seat, view, events, rng)
        hand.__class__ = NoSuchSeat
        return hand


class WrongOnlyInOneVariant(Tally):
    def describe(self, event, names):
        odd_one = self.players == 4 and self.options == {"rounds": 1, "teams": True}
        return "" if odd_one else super().describe(event, names)


@pytest.mark.parametrize(
    ("game", "check", "told"),
    [
        (MutableView, Check.DECLARATIONS, r"Thawed must be declared with @dataclass\(frozen=True"),
        (ListInAnEvent, Check.DECLARATIONS, r"Bag.items has the type list\[int\]"),
        (DefaultOutOfRange, Check.DECLARATIONS, "bet takes 1 to 10, but its default is 0"),
        (Solitaire, Check.DECLARATIONS, "two seats or more"),
        (NotWinnerOnly, Check.RESULT, "winner_only"),
        (HalfRounds, Check.RESULT, "count_rounds gives 0.5"),
        (SilentOnWins, Check.DESCRIBE, r"describe gives None for Won\("),
        (SampleForgetsTheStakes, Check.SAMPLING, r"view.stakes is \(.*\) against \(1, 1\)"),
        (SampleRepeatsACard, Check.SAMPLING, "has lost .♠ .♠ and gained .♠ .♠"),
        (SampleIgnoresItsGenerator, Check.SAMPLING, "does not come from rng"),
        (SampleCannotBePlayed, Check.SAMPLING, "could not be played out"),
    ],
)
def test_a_faulty_game_fails_the_right_check_with_what_is_wrong(game, check, told):
    message = complaint(game, check)
    assert re.search(told, message), message


def test_even_the_smallest_run_reaches_every_variant_and_says_which_one_failed():
    finding = Suite(WrongOnlyInOneVariant, moves=0).report().findings[0]
    assert finding.check is Check.DESCRIBE
    assert finding.where.startswith("4 players, rounds=1, teams=true, deal ")


def test_checks_that_a_failure_kept_from_running_are_not_said_to_pass():
    report = Suite(with_state(KuhnPoker, Crashing)).report()
    assert report.passed == {Check.DECLARATIONS}
    assert (report.outcome(Check.PLAY), report.outcome(Check.LEAKS)) == ("failed", "not-run")


class DeclaresAnUnusedEvent(KuhnPoker):
    event_type = kuhn_poker.Event | Added


def test_a_kind_of_event_that_never_came_up_is_named():
    assert Suite(DeclaresAnUnusedEvent, moves=400).report().coverage.unseen == ["Added"]
