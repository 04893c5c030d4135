"""Plays the odds: puts a value on every treasure, and picks the move that should pay most."""

from collections.abc import Sequence
from itertools import combinations

from arena_sdk import Card
from arena_sdk.ship_treasure import (
    COURTS,
    Attack,
    Defend,
    Keep,
    Player,
    Raid,
    Refit,
    ShipTreasureBot,
    ShipTreasureTurn,
    ShipTreasureView,
    strength,
    without,
)

SET_VALUES = (0, 1, 6, 24, 200, 200, 200, 200, 200)
"""What it is worth to hold so many cards of one rank."""
BATTLE_VALUE = 12
"""What it is worth to win a battle, besides the cards known to be in the prize."""
GUARD_VALUE = 0.5
"""What each point of the best ship that a treasure could form in defence is worth."""


def value(cards: Sequence[Card]) -> float:
    ranks = sorted([card.rank for card in cards])
    sets = sum([SET_VALUES[ranks.count(rank)] for rank in set(ranks) - COURTS])
    return sets + GUARD_VALUE * sum(ranks[-3:])


def chance_to_beat(total: int, player: Player) -> float:
    """How often a ship of this strength outscores the player's, if unseen cards may be any."""
    if not player.has_ship:
        if player.treasure_size < 3:
            return 1
        # A guess at the ship that they will form: more cards to pick from make a better one.
        shown = strength(player.face_up) + 8 * (3 - len(player.face_up))
        defence = max(shown, 16 + 4 * player.face_down)
        return min(1, max(0, 0.5 + (total - defence) / 10))
    margin = total - strength(player.ship)
    if not player.ship_hidden:
        return float(margin > 0)
    return min(13, max(0, margin - 2)) / 13  # The share of the ranks 2 to 14 below the margin.


def prospects(view: ShipTreasureView, player: Player) -> float:
    """The expected gain from attacking a player."""
    gain = value(view.treasure + (player.ship or player.face_up)) - value(view.treasure)
    return chance_to_beat(strength(view.ship), player) * (BATTLE_VALUE + gain)


class Navigator(ShipTreasureBot):
    def choose_attack(self, turn: ShipTreasureTurn) -> Attack:
        view = turn.view
        return Attack(max(view.targets, key=lambda seat: prospects(view, view.players[seat])))

    def choose_defend(self, turn: ShipTreasureTurn) -> Defend:
        view = turn.view
        attacker = view.players[view.attacker]

        def outlook(ship: Sequence[Card]) -> float:
            left = without(view.treasure, ship)
            chance = chance_to_beat(strength(ship) + 1, attacker)  # The defender wins a tie.
            won = BATTLE_VALUE + value(left + attacker.ship)
            return chance * won + (1 - chance) * value(left)

        return Defend(max(combinations(view.treasure, 3), key=outlook))

    def choose_refit(self, turn: ShipTreasureTurn) -> Refit:
        pool = turn.view.pool
        ships = combinations(pool, 3)
        return Refit(max(ships, key=lambda ship: value(without(pool, ship)) + strength(ship)))

    def choose_raid(self, turn: ShipTreasureTurn) -> Raid:
        raids = [raid for raid in turn.legal_actions if isinstance(raid, Raid)]
        return max(raids, key=lambda raid: value(turn.view.treasure + raid.cards))

    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        view = turn.view
        # A set is likelier to grow if its other cards are afloat, where they can be captured.
        ships = [view.players[seat].ship for seat in view.targets]
        afloat = [card.rank for ship in ships for card in ship if card.rank not in COURTS]

        def promise(cards: Sequence[Card]) -> float:
            return value(cards) + sum([afloat.count(card.rank) for card in cards])

        kept = view.pool
        while len(kept) > 6:  # Drop the card that is missed least.
            kept = max(combinations(kept, len(kept) - 1), key=promise)
        return Keep(kept)
