"""The rules: what each move does, and whose move comes next."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Self

from arena.games.cards import Card
from arena.games.contract import Result, State, shared_notice
from arena.games.frozen import quick_constructor
from arena.games.ship_treasure import events, moves
from arena.games.ship_treasure.events import Event
from arena.games.ship_treasure.hands import (
    RAID_SIZE,
    SHIP_SIZE,
    SHOWN,
    TREASURE_SIZE,
    WINS_TO_RETIRE,
    Cards,
    Hand,
    deck_for,
    in_order,
    new_hand,
    strength,
    winning_rank,
    without,
)
from arena.games.ship_treasure.moves import Action, AnyChoices, Move
from arena.games.ship_treasure.table import Table
from arena.games.ship_treasure.view import ShipTreasureView

SET_UP = 0
"""The number of the round in which everyone lays out their first cards."""

# Looking up an enum's member is slow, and so is a frozen dataclass's own constructor.
_SHOW, _HIDE, _ATTACK, _DEFEND, _RAID, _KEEP, _REFIT = Move
_view = quick_constructor(ShipTreasureView)
_show_choices = quick_constructor(moves.ShowChoices)
_keep_choices = quick_constructor(moves.KeepChoices)
_defend_choices = quick_constructor(moves.DefendChoices)
_hide_choices = quick_constructor(moves.HideChoices)
_attack_choices = cache(moves.AttackChoices)
_treasure_shown = quick_constructor(events.TreasureShown)
_ship_drawn = quick_constructor(events.ShipDrawn)
_ship_launched = quick_constructor(events.ShipLaunched)
_battle_fought = quick_constructor(events.BattleFought)
_defended = quick_constructor(events.Defended)
_ship_retired = quick_constructor(events.ShipRetired)
_kept = quick_constructor(events.Kept)


class ShipTreasureState(State[ShipTreasureView, Action, Event]):
    """A match of Ship & Treasure in progress."""

    def __init__(self, table: Table, max_rounds: int) -> None:
        super().__init__()
        self.table = table
        self.max_rounds = max_rounds
        self.round = SET_UP
        self.attacker = 0
        self.target: int | None = None
        self.move = _SHOW
        self._choices: AnyChoices | None = None

    def deal(self) -> None:
        """Begin the match at an empty table."""
        seats = range(len(self.table.hands))
        self.table.draw_pile = self.table.shuffled(deck_for(len(seats)), "deal")
        for seat in seats:
            self._draw_treasure(seat)
            self._draw_ship(seat)
        self._end_if_won(seats)

    def copy(self) -> Self:
        state = type(self)(self.table.copy(), self.max_rounds)
        state.round, state.attacker, state.target = self.round, self.attacker, self.target
        state.to_move, state.move, state.result = self.to_move, self.move, self.result
        state._choices = self._choices
        return state

    def all_cards(self) -> list[Card]:
        return self.table.all_cards()

    def view(self, seat: int) -> ShipTreasureView:
        table, playing = self.table, self.result is None
        hand, discards = table.hands[seat], table.discard_pile
        prize, prize_hidden = table.prize_up, len(table.prize_down)
        if prize_hidden and seat in (self.attacker, self.target):
            prize, prize_hidden = in_order(prize + table.prize_down), 0
        return _view(
            seat,
            hand.treasure,
            hand.ship,
            prize,
            prize_hidden,
            table.players_in_set_up(seat) if self.round == SET_UP else table.players(),
            self.round,
            self.attacker,
            self.target,
            self.to_move if playing else None,
            self.move if playing else None,
            len(table.draw_pile),
            len(discards),
            discards[-1] if discards else None,
        )

    def legal_actions(self) -> AnyChoices:
        if self._choices is None:
            self._choices = self._list_choices()
        return self._choices

    def _list_choices(self) -> AnyChoices:
        table, seat, move = self.table, self.to_move, self.move
        hand = table.hands[seat]
        if move is _SHOW:
            treasure = hand.treasure
            count = SHOWN if len(treasure) > SHOWN else len(treasure)
            return _show_choices(treasure, count, count)
        if move is _KEEP:
            pool = table.pool(seat)
            return _keep_choices(pool, 0, min(TREASURE_SIZE, len(pool)))
        if move is _HIDE:
            return _hide_choices(tuple(dict.fromkeys(hand.ship)))
        if move is _DEFEND:
            treasure = hand.treasure
            return _defend_choices(treasure, 0, SHIP_SIZE * (len(treasure) >= SHIP_SIZE))
        if move is _RAID:
            up, down = table.hands[self._attacked()][:2]
            prize = min(RAID_SIZE, len(up) + len(down))
            return moves.RaidChoices(up, max(0, prize - len(down)), min(prize, len(up)))
        if move is _REFIT:
            return moves.RefitChoices(table.pool(seat), SHIP_SIZE, SHIP_SIZE)
        return _attack_choices(self._targets())

    def default_action(self) -> Action:
        """Never add to the treasure, so that a seat that has forfeited wins nothing by play."""
        if self.move is _KEEP:
            return moves.Keep(self.table.hands[self.to_move].treasure)
        if self.move is _REFIT:
            return moves.Refit(self.table.prize_up)
        return self.legal_actions()[0]

    def objection(self, action: Action) -> str | None:
        flaw = self.legal_actions().flaw(action)
        return flaw and f"played {action!r}, but {flaw}"

    def _advance(self, action: Any) -> None:
        self._choices, move = None, self.move
        if move is _SHOW:
            self._show(action.cards)
        elif move is _ATTACK:
            self._attack(action.target)
        elif move is _KEEP:
            self._keep(action.cards)
        elif move is _HIDE:
            self._hide(action.card)
        elif move is _DEFEND:
            self._defend(action.cards)
        elif move is _RAID:
            self._raid(action.cards)
        else:
            self._refit(action.cards)

    def _show(self, cards: Cards) -> None:
        seat = self.to_move
        hand = self.table.hands[seat]
        self.table.lay(seat, new_hand((cards, without(hand.treasure, cards), *hand[2:])))
        if self.round == SET_UP:
            self.tell((seat,), _treasure_shown(seat, cards))
        else:
            self.announce(_treasure_shown(seat, cards))
        if hand.ship_up:
            self._next_turn()
            return
        if not hand.has_ship:
            self._draw_ship(seat)
        self._ask(seat, _HIDE)

    def _hide(self, card: Card) -> None:
        seat = self.to_move
        hand = self.table.hands[seat]
        face_up = without(hand.ship_down, (card,))
        self.table.lay(seat, new_hand((hand.up, hand.down, face_up, (card,), 0, False)))
        others = None if self.round == SET_UP else _ship_launched(seat, face_up)
        self.tell((seat,), _ship_launched(seat, face_up, card), others)
        if self.round == SET_UP:
            self._continue_set_up()
        elif self.target is not None or not self._ask_for_attack():
            self._next_turn()

    def _attack(self, target: int) -> None:
        self.target = target
        self.log.append(shared_notice(events.Attacked, self.attacker, target))
        if self.table.hands[target].has_ship:
            self._battle()
        else:
            self._ask(target, _DEFEND)

    def _defend(self, ship: Cards) -> None:
        seat = self.to_move
        self.announce(_defended(seat, ship))
        if not ship:
            self._ask(self.attacker, _RAID)
            return
        up, down = self.table.hands[seat][:2]
        # Of two identical cards, the face-up one goes first.
        self.table.lay(seat, Hand(without(up, ship), without(down, without(ship, up)), ship))
        self._battle()

    def _battle(self) -> None:
        table, hands = self.table, self.table.hands
        winner, loser = self._attacked(), self.attacker
        ship, prize = hands[winner].ship, hands[loser].ship
        if strength(prize) > strength(ship):
            winner, loser, ship, prize = loser, winner, prize, ship
        hand = hands[winner]
        wins = hand.wins + 1
        table.prize_up = prize
        self.announce(_battle_fought(winner, loser, ship, prize, wins))
        self._leave(loser, hands[loser].up, hands[loser].down)
        if wins < WINS_TO_RETIRE:
            table.lay(winner, new_hand((hand.up, hand.down, ship, (), wins, False)))
            self._ask(winner, _KEEP)
        else:
            table.lay(winner, Hand(hand.up, hand.down))
            self.announce(_ship_retired(winner, table.discard(ship)))
            self._ask(winner, _REFIT)

    def _raid(self, face_up: Cards) -> None:
        table, seats = self.table, (self.attacker, self._attacked())
        up, down = table.hands[seats[1]][:2]
        count = min(RAID_SIZE - len(face_up), len(down))
        face_down = in_order(table.shuffled(down, "raid")[:count]) if count else ()
        table.prize_up, table.prize_down = face_up, face_down
        others = events.Raided(*seats, face_up, count)
        self.tell(seats, events.Raided(*seats, face_up, count, face_down), others)
        self._leave(seats[1], without(up, face_up), without(down, face_down))
        self._ask(self.attacker, _KEEP)

    def _leave(self, loser: int, up: Cards, down: Cards) -> None:
        """Leave the loser of a battle or raid with only this treasure."""
        wrecked = not (up or down)
        self.table.lay(loser, new_hand((up, down, (), (), 0, wrecked)))
        if wrecked:
            self.log.append(shared_notice(events.Wrecked, loser))

    def _keep(self, kept: Cards) -> None:
        table, seat = self.table, self.to_move
        discarded = without(table.pool(seat), kept)
        top = table.discard(discarded) if discarded else None
        public = seat, len(kept), len(discarded), top
        self.tell((seat,), _kept(*public, kept, discarded), _kept(*public))
        self._stow(new_hand(((), kept, *table.hands[seat][2:])))

    def _refit(self, ship: Cards) -> None:
        seat = self.to_move
        treasure = without(self.table.pool(seat), ship)
        self.tell((seat,), events.Refitted(seat, ship, treasure), events.Refitted(seat))
        self._stow(Hand((), treasure, (), ship))

    def _stow(self, hand: Hand) -> None:
        """Lay a winner's new hand, all face down: else the others would see which cards went."""
        table, seat = self.table, self.to_move
        table.lay(seat, hand)
        table.prize_up = table.prize_down = ()
        self._end_if_won((seat,))
        self._ask(seat, _SHOW)

    def _continue_set_up(self) -> None:
        hands = self.table.hands
        if self.attacker + 1 < len(hands):
            self.attacker += 1
            self._ask(self.attacker, _SHOW)
            return
        for seat, hand in enumerate(hands):
            self.announce(events.SetUpRevealed(seat, hand.up, hand.ship_up))
        self._next_turn()

    def _next_turn(self) -> None:
        """Pass the turn clockwise until someone has a move or the rounds run out."""
        players = len(self.table.hands)
        self.target = None
        while self.round < self.max_rounds or self.attacker + 1 < players:
            self.attacker = (self.attacker + 1) % players
            if self.attacker == 0:
                self.round += 1
                self.log.append(shared_notice(events.RoundStarted, self.round))
            if self._begin_turn():
                return
        self.announce(events.RoundsRanOut(self.round))
        self.result = Result.from_scores([0] * players)

    def _begin_turn(self) -> bool:
        """Start the attacker's turn; return False if it ends without a move."""
        seat = self.attacker
        hand = self.table.hands[seat]
        if hand.wrecked:
            self.table.lay(seat, Hand())
            self.log.append(shared_notice(events.TurnMissed, seat))
            return False
        if hand.has_ship:
            return self._ask_for_attack()
        if hand.has_cards:
            self._draw_ship(seat)
            self._ask(seat, _HIDE)
        else:
            self._draw_treasure(seat)
            self._end_if_won((seat,))
            self._ask(seat, _SHOW)
        return True

    def _ask_for_attack(self) -> bool:
        """Ask the attacker for a target; return False if there is none."""
        targets = self._targets()
        if targets:
            self._ask(self.attacker, _ATTACK)
            self._choices = _attack_choices(targets)
        else:
            self.announce(events.NoTargetFound(self.attacker))
        return bool(targets)

    def _ask(self, seat: int, move: Move) -> None:
        self.to_move, self.move = seat, move

    def _targets(self) -> tuple[int, ...]:
        hands, attacker = enumerate(self.table.hands), self.attacker
        return tuple([seat for seat, hand in hands if seat != attacker and hand.has_cards])

    def _attacked(self) -> int:
        assert self.target is not None
        return self.target

    def _draw_treasure(self, seat: int) -> None:
        cards = self._draw(TREASURE_SIZE)
        self.table.lay(seat, Hand(down=cards))
        self.tell((seat,), events.TreasureDrawn(seat, cards), events.TreasureDrawn(seat))

    def _draw_ship(self, seat: int) -> None:
        hand, cards = self.table.hands[seat], self._draw(SHIP_SIZE)
        self.table.lay(seat, new_hand((hand.up, hand.down, (), cards, 0, False)))
        self.tell((seat,), _ship_drawn(seat, cards), _ship_drawn(seat))

    def _draw(self, count: int) -> Cards:
        if len(self.table.draw_pile) < count:
            self.announce(events.PileRenewed(len(self.table.discard_pile)))
        return self.table.draw(count)

    def _end_if_won(self, seats: Iterable[int]) -> None:
        """End the match if a treasure that these seats have just laid face down wins it."""
        hands, winners = self.table.hands, []
        for seat in seats:
            if rank := winning_rank(hands[seat].down):
                winners.append(seat)
                self.announce(events.MatchWon(seat, rank))
        if winners:
            self.result = Result.from_scores([int(seat in winners) for seat in range(len(hands))])
