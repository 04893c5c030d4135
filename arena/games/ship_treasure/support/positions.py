"""A position in Ship & Treasure."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, get_args

from arena.games.cards import Card, spelled
from arena.games.ship_treasure import events
from arena.games.ship_treasure.game import ShipTreasure
from arena.games.ship_treasure.hands import (
    SHIP_SIZE,
    SHOWN,
    TREASURE_SIZE,
    WINS_TO_RETIRE,
    Hand,
    deck_for,
    in_order,
    strength,
    winning_rank,
)
from arena.games.ship_treasure.moves import Attack, Defend, Move
from arena.games.ship_treasure.state import ShipTreasureState
from arena.games.ship_treasure.table import Table
from arena.text import listed
from arena_sdk._position import CHANCE, Cards, Position, play, read, rest_of, rules
from arena_sdk.ship_treasure import ShipTreasureTurn

Kind = Literal["show", "hide", "attack", "defend", "raid", "keep", "refit"]
BySeat = dict[int, Sequence[Card]]


def ship_treasure_turn(
    move: Kind,
    treasure: Cards,
    *,
    ship: Cards = "",
    prize: Cards = "",
    shown: Mapping[int, Cards] | None = None,
    ships: Mapping[int, Cards] | None = None,
    players: int = 4,
    options: Mapping[str, object] | None = None,
) -> ShipTreasureTurn:
    """Seat 0 must make this kind of move in round 1. In a fight, the other party is seat 1.

    The first three cards of `treasure` and the first two of `ship` lie face up. `prize` is the
    ship just beaten, for `keep` and `refit`. By the other seats' numbers, `shown` gives face-up
    treasure, and `ships` a ship's two face-up cards, or "" for no ship. The rest is dealt.
    """
    if move not in get_args(Kind):
        raise ValueError(f"{move!r} is no kind of move. Choose {listed(get_args(Kind), 'or')}.")
    game, kind = rules(ShipTreasure, players, options), Move[move.upper()]
    treasures = {0: _own_treasure(read(treasure))} | _of_others(shown, "shown", players, [SHOWN])
    fleet = _of_others(ships, "ships", players, [0, SHIP_SIZE - 1])
    fleet |= _fighting_ships(kind, read(ship), read(prize), fleet)
    pile = rest_of(deck_for(players), itertools.chain(*treasures.values(), *fleet.values()))
    if 0 not in fleet:
        fleet[0], pile = pile[-SHIP_SIZE:], pile[:-SHIP_SIZE]
    state = ShipTreasureState(_table(players, treasures, fleet, pile), game.max_rounds)
    _open(state, kind)
    _reach(state, kind)
    return Position(game, state)


def _own_treasure(cards: Sequence[Card]) -> Sequence[Card]:
    if len(cards) > TREASURE_SIZE:
        raise ValueError(f"A treasure has at most {TREASURE_SIZE} cards, not {len(cards)}.")
    if winning_rank(cards):
        raise ValueError(f"The treasure {spelled(cards)} would have won the match already.")
    return cards


def _of_others(
    given: Mapping[int, Cards] | None, name: str, players: int, sizes: Sequence[int]
) -> BySeat:
    found: BySeat = {seat: read(cards) for seat, cards in (given or {}).items()}
    for seat, cards in found.items():
        if seat not in range(1, players):
            raise ValueError(f"{name} takes the seats 1 to {players - 1}, not {seat!r}.")
        if len(cards) not in sizes:
            raise ValueError(f"{name}[{seat}] takes {listed(sizes, 'or')} cards, not {len(cards)}.")
    return found


def _fighting_ships(
    move: Move, ship: Sequence[Card], prize: Sequence[Card], fleet: BySeat
) -> BySeat:
    """The ships of seats 0 and 1, as far as the test or the kind of move settles them."""
    if len(ship) not in (0, SHIP_SIZE):
        raise ValueError(f"A ship has {SHIP_SIZE} cards, not {len(ship)}.")
    if len(prize) != (SHIP_SIZE if move in (Move.KEEP, Move.REFIT) else 0):
        raise ValueError(f"keep and refit take a prize of {SHIP_SIZE} cards, and no others do.")
    if move is Move.DEFEND and (ship or fleet.get(1) == ()):
        raise ValueError("To be asked to defend, seat 0 has no ship, and seat 1 has one.")
    if move is Move.RAID and fleet.get(1):
        raise ValueError("To be raided, seat 1 has no ship.")
    if prize and 1 in fleet:
        raise ValueError("The prize is seat 1's ship, so leave that seat out of ships.")
    own: BySeat = {0: ship} if ship or move is Move.DEFEND else {}
    return own | ({1: prize} if prize or move is Move.RAID else {})


def _table(players: int, treasures: BySeat, fleet: BySeat, rest: Sequence[Card]) -> Table:
    """Deal what is not given, until nobody has been dealt the match."""
    attempts = itertools.count()
    while True:
        pile = iter(CHANCE.shuffled(rest, "deal", next(attempts)))
        hands = [_hand(seat, treasures, fleet, pile) for seat in range(players)]
        if not any(winning_rank(hand.treasure) for hand in hands):
            return Table(CHANCE, hands, pile)


def _hand(seat: int, treasures: BySeat, fleet: BySeat, pile: Iterator[Card]) -> Hand:
    def filled(cards: Sequence[Card], size: int) -> list[Card]:
        return [*cards, *itertools.islice(pile, size - len(cards))]

    treasure = filled(treasures.get(seat, ()), TREASURE_SIZE) if seat else treasures[0]
    ship = [] if fleet.get(seat) == () else filled(fleet.get(seat, ()), SHIP_SIZE)
    up, down = in_order(treasure[:SHOWN]), in_order(treasure[SHOWN:])
    return Hand(up, down, in_order(ship[:-1]), tuple(ship[-1:]))


def _open(state: ShipTreasureState, move: Move) -> None:
    """Begin round 1, telling seat 0 of the cards as a set-up would have."""
    table, own = state.table, state.table.hands[0]
    if move is Move.SHOW:
        table.lay(0, own._replace(up=(), down=own.treasure))
    elif move is Move.HIDE:
        table.lay(0, own._replace(ship_up=(), ship_down=own.ship))
    elif move is Move.REFIT:
        table.lay(0, own._replace(wins=WINS_TO_RETIRE - 1))
    for seat, hand in enumerate(table.hands):
        if hand.treasure:
            drawn = events.TreasureDrawn(seat, hand.treasure)
            state.tell((seat,), drawn, events.TreasureDrawn(seat))
        if hand.has_ship:
            state.tell((seat,), events.ShipDrawn(seat, hand.ship), events.ShipDrawn(seat))
    for seat, hand in enumerate(table.hands):
        state.announce(events.SetUpRevealed(seat, hand.up, hand.ship_up))
    state.round = 1
    state.announce(events.RoundStarted(state.round))


def _reach(state: ShipTreasureState, move: Move) -> None:
    """Play the attack, if any, that leads to this kind of move."""
    own, other = (hand.ship for hand in state.table.hands[:2])
    if move in (Move.SHOW, Move.HIDE, Move.ATTACK):
        state.move = move
        return
    if move in (Move.KEEP, Move.REFIT) and strength(own) <= strength(other):
        raise ValueError(f"The ship {spelled(own)} does not beat the prize {spelled(other)}.")
    state.move = Move.ATTACK
    state.to_move = state.attacker = int(move is Move.DEFEND)
    play(state, Attack(1 - state.attacker))
    if move is Move.RAID:
        play(state, Defend())
