"""The leak check can fail: each leak planted here must be caught, and be told apart."""

import itertools
import re
from dataclasses import replace

import pytest

from arena.conformance.findings import Check
from arena.conformance.suite import Suite
from arena.games.cards import Card
from arena.games.contract import Script
from arena.games.partners import events as partners_events
from arena.games.partners.game import Partners
from arena.games.partners.moves import Play, PlayChoices
from arena.games.partners.state import PartnersState
from arena.games.perudo.game import Perudo
from arena.games.perudo.state import PerudoState
from arena.games.ship_treasure import events as ship_events
from arena.games.ship_treasure.game import ShipTreasure
from arena.games.ship_treasure.state import ShipTreasureState
from arena.protocol.json_lines import LineFormat
from tests.conformance.kuhn import kuhn_poker
from tests.conformance.planting import complaint, with_state

Action, Hand, KuhnPoker = kuhn_poker.Action, kuhn_poker.Hand, kuhn_poker.KuhnPoker


class HandInDealtOrder(PartnersState):
    pile = ()

    def start_deal(self, hands=None):
        self.pile = self.chance.shuffled(self.rules.deck, "deal", self.deal + 1)
        players = self.rules.players
        super().start_deal([self.pile[seat::players] for seat in range(players)])

    def view(self, seat):
        view = super().view(seat)
        dealt_order = self.pile.index if self.pile else None
        return replace(view, hand=tuple(sorted(view.hand, key=dealt_order)))


class CalledCardsHolderInTheView(PartnersState):
    def view(self, seat):
        holders = [s for s, hand in enumerate(self.hands) if set(hand) & set(self.awaited)]
        return replace(super().view(seat), partners=tuple(sorted({*holders, *self.revealed})))


class DeclarerToldItsPartner(PartnersState):
    def tell(self, seats, event, others=None):
        chosen = isinstance(event, partners_events.PartnerChosen)
        super().tell((*seats, self.declarer) if chosen else seats, event, others)


class DoublingShownEarly(PartnersState):
    def view(self, seat):
        both = len(self.awaited) == 2 and any(set(self.awaited) <= set(h) for h in self.hands)
        view = super().view(seat)
        return replace(view, doubled=view.doubled or both)


class ChoicesOrderedByASecret(PartnersState):
    def legal_actions(self):
        legal = super().legal_actions()
        if isinstance(legal, PlayChoices) and Card("As") in self.hands[self.to_move - 1]:
            return PlayChoices(legal.cards[::-1])
        return legal


class ErrorNamesTheHolder(PartnersState):
    def objection(self, action):
        words = super().objection(action)
        if words and isinstance(action, Play):
            words += f"; seats {[s for s, h in enumerate(self.hands) if action.card in h]} have it"
        return words


class NeighboursHandWhileWaiting(PerudoState):
    def view(self, seat):
        view = super().view(seat)
        return view if seat == self.to_move else replace(view, hand=self.hands[seat - 1])


class RoundNumberedFromTheSeed(PerudoState):
    def view(self, seat):
        return replace(super().view(seat), round=self.round + 1000 * self.chance._seed[0])


class BuriedDiscardsInAnEvent(ShipTreasureState):
    def tell(self, seats, event, others=None):
        if isinstance(event, ship_events.Kept):
            others = replace(others, discarded=event.discarded)
        super().tell(seats, event, others)


class BuriedDiscardInTheView(ShipTreasureState):
    def view(self, seat):
        view, pile = super().view(seat), self.table.discard_pile
        return replace(view, top_discard=pile[-2]) if len(pile) > 1 else view


class RaidedCardsInAnEvent(ShipTreasureState):
    def tell(self, seats, event, others=None):
        super().tell(seats, event, event if isinstance(event, ship_events.Raided) else others)


class RaidedCardsInTheView(ShipTreasureState):
    def view(self, seat):
        prize = tuple(sorted(self.table.prize_up + self.table.prize_down))
        return replace(super().view(seat), prize=prize)


class SetUpChoicesShownAtOnce(ShipTreasureState):
    def view(self, seat):
        return replace(super().view(seat), players=self.table.players())


class FoldedCardShown(Hand):
    def _pay(self, winner):
        self.announce(kuhn_poker.Shown(1 - winner, self.deck[1 - winner]))
        super()._pay(winner)


class ScoresTellWhoLeads(Hand):
    def scores(self):
        return [self.deck[0] > self.deck[1], self.deck[1] > self.deck[0]]


class ErrorQuotesTheSeed(Hand):
    def objection(self, action):
        words = super().objection(action)
        return words and f"{words} (deal {self.planted_chance._seed.hex()})"


class HiddenFromEquality(kuhn_poker.View):
    def __eq__(self, other):
        return self.seat == other.seat

    __hash__ = kuhn_poker.View.__hash__


class SecretInBytesOnly(Hand):
    def view(self, seat):
        return HiddenFromEquality(seat, self.deck[1 - seat], tuple(self.stakes))


LEAKS = [
    (Partners, HandInDealtOrder, r"view\.hand is \(.*\) against \("),
    (Partners, CalledCardsHolderInTheView, r"view\.partners is \(\d,.*\) against \(\d,"),
    (Partners, DeclarerToldItsPartner, r"events\[1\]\.seat is \d against \d"),
    (Partners, DoublingShownEarly, r"view\.doubled is \w+ against \w+"),
    (Partners, ChoicesOrderedByASecret, r"legal_actions\[0\]\.card is"),
    (Partners, ErrorNamesTheHolder, r"the error text for Play\(.*seats \[\d\] have it"),
    (Perudo, NeighboursHandWhileWaiting, r"view\.hand is"),
    (Perudo, RoundNumberedFromTheSeed, r"after the deal: view\.round is"),
    (ShipTreasure, BuriedDiscardsInAnEvent, r"events\[0\]\.discarded is"),
    (ShipTreasure, BuriedDiscardInTheView, r"view\.top_discard is"),
    (ShipTreasure, RaidedCardsInAnEvent, r"events\[0\]\.face_down is"),
    (ShipTreasure, RaidedCardsInTheView, r"view\.prize is"),
    (ShipTreasure, SetUpChoicesShownAtOnce, r"view\.players\[\d\]\.(face_up|ship) is"),
    (KuhnPoker, FoldedCardShown, r"events\[1\]\.card is .♠ against .♠"),
    (KuhnPoker, ScoresTellWhoLeads, r"scores is \[\w+, \w+\] against"),
    (KuhnPoker, ErrorQuotesTheSeed, r"the error text for .*\(deal [0-9a-f]{32}\)"),
    (KuhnPoker, SecretInBytesOnly, r"the field view of its turn is"),
]


@pytest.mark.parametrize(("game", "leak", "told"), LEAKS, ids=[row[1].__name__ for row in LEAKS])
def test_a_planted_leak_is_caught_and_pointed_at(game, leak, told):
    message = complaint(with_state(game, leak), Check.LEAKS)
    assert re.match(r"Seat \d+ can tell a match from its twin after ", message)
    assert re.search(told, message), message


def test_a_feed_that_hands_a_bot_the_deal_seed_is_caught(monkeypatch):
    monkeypatch.setattr("arena.protocol.feed.bot_seed", lambda seed, seat: seed + bytes([seat]))
    assert (
        complaint(KuhnPoker, Check.LEAKS) == "The first message sent to seat 0 holds the deal seed."
    )


class SameTwin(KuhnPoker):
    def twin(self, script, seat, rng):
        return script


class TwinForOneSeatOnly(KuhnPoker):
    def twin(self, script, seat, rng):
        return script if seat else super().twin(script, seat, rng)


class TwinOfTheUndealtCardsOnly(Perudo):
    table_sizes = range(2, 3)
    default_players = 2

    def twin(self, script, seat, rng):
        shuffles = {key: (*deck[:-2], deck[-1], deck[-2]) for key, deck in script.shuffles.items()}
        return Script(shuffles, script.actions)


class ShortTwin(KuhnPoker):
    def twin(self, script, seat, rng):
        return super().twin(Script(script.shuffles, script.actions[:1]), seat, rng)


class TwinOfOtherCards(KuhnPoker):
    def twin(self, script, seat, rng):
        return Script({("deal", 0): (Card("2d"),) * 3}, script.actions)


class TwinWithAnIllegalMove(KuhnPoker):
    def twin(self, script, seat, rng):
        wrong = seat == 1 and script.actions
        return Script(script.shuffles, (Action.CALL, *script.actions[1:])) if wrong else script


class TwinOfTheSeatsOwnMove(KuhnPoker):
    def twin(self, script, seat, rng):
        own = seat == 0 and script.actions == (Action.BET,)
        return Script(script.shuffles, (Action.CHECK,)) if own else script


@pytest.mark.parametrize(
    ("game", "told"),
    [
        (SameTwin, r"None of \d+ twins for seat 0 changed a shuffle"),
        (TwinForOneSeatOnly, r"None of \d+ twins for seat 1 changed"),
        (TwinOfTheUndealtCardsOnly, "changed what another seat sees"),
        (ShortTwin, r"The twin of \d moves has 1"),
        (TwinOfOtherCards, "A twin cannot be dealt: the stacked shuffle 'deal' 0 does not hold"),
        (TwinWithAnIllegalMove, "is illegal at move 1: seat 0 played <Action.CALL"),
        (TwinOfTheSeatsOwnMove, "changes move 1, which is its own"),
    ],
)
def test_a_vacuous_or_illegal_twin_fails_and_earns_no_pass_for_leaks(game, told):
    report = Suite(game, moves=400).report()
    [finding] = report.findings
    assert finding.check is Check.TWIN
    assert re.search(told, finding.message), finding.message
    assert report.outcome(Check.LEAKS) == "not-run"


def test_a_leak_that_is_only_in_the_json_line_is_caught(monkeypatch):
    ask, counter = LineFormat.ask, itertools.count()

    def telling(*arguments):
        asked = ask(*arguments)
        return replace(asked, line=asked.line + b"%d" % next(counter))

    monkeypatch.setattr(LineFormat, "ask", telling)
    assert "its JSON line" in complaint(KuhnPoker, Check.LEAKS)
