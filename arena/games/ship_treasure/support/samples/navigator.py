"""Plays the odds: puts a value on every treasure, and picks the move that should pay most."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from arena_sdk import Card, Rank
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
    strength,
)

SET_VALUES = (0, 1, 6, 24, 200, 200, 200, 200, 200)
"""What it is worth to hold so many cards of one rank."""
BATTLE_VALUE = 12
"""What it is worth to win a battle, besides the cards known to be in the prize."""
GUARD_VALUE = 0.5
"""What each point of the best ship that a treasure could form in defence is worth."""


Ranks = tuple[int, ...]
"""Lowest first. Suits count for nothing in this game."""


def ranks_of(cards: Sequence[Card]) -> Ranks:
    return tuple([card.rank for card in sorted(cards)])


@lru_cache(maxsize=20_000)
def value(ranks: Ranks) -> float:
    sets = 0
    for rank in set(ranks) - COURTS:
        sets += SET_VALUES[ranks.count(rank)]
    return sets + GUARD_VALUE * sum(ranks[-3:])


def splits(cards: Sequence[Card]) -> Iterator[tuple[tuple[Card, ...], int, Ranks]]:
    """Each ship that sorted cards could form, with its strength and the ranks left over."""
    ranks = ranks_of(cards)
    strengths = map(sum, combinations(ranks, 3))
    # The first ship takes the lowest cards, and so leaves the last combination of the others.
    left = reversed(list(combinations(ranks, len(ranks) - 3)))
    return zip(combinations(cards, 3), strengths, left, strict=True)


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
    # The share of the ranks 2 to 14 below the margin.
    return 0 if margin <= 2 else 1 if margin >= 15 else (margin - 2) / 13


class Navigator(ShipTreasureBot):
    def choose_attack(self, turn: ShipTreasureTurn) -> Attack:
        view = turn.view
        total, now = strength(view.ship), value(ranks_of(view.treasure))

        def prospects(seat: int) -> float:
            """The expected gain from attacking a seat."""
            player = view.players[seat]
            if not (chance := chance_to_beat(total, player)):
                return 0
            gain = value(ranks_of(view.treasure + (player.ship or player.face_up))) - now
            return chance * (BATTLE_VALUE + gain)

        return Attack(max(view.targets, key=prospects))

    def choose_defend(self, turn: ShipTreasureTurn) -> Defend:
        view = turn.view
        attacker = view.players[view.attacker]
        prize = ranks_of(attacker.ship)
        tried = set()  # Ships that leave the same ranks are as good as each other.
        best, best_ship = -1.0, view.treasure
        for ship, total, left in splits(view.treasure):
            if left not in tried:
                tried.add(left)
                chance = chance_to_beat(total + 1, attacker)  # The defender wins a tie.
                won = BATTLE_VALUE + value(tuple(sorted(left + prize))) if chance else 0
                outlook = chance * won + (1 - chance) * value(left)
                if outlook > best:
                    best, best_ship = outlook, ship
        return Defend(best_ship)

    def choose_refit(self, turn: ShipTreasureTurn) -> Refit:
        worth = {ship: total + value(left) for ship, total, left in splits(turn.view.pool)}
        return Refit(max(worth, key=worth.__getitem__))

    def choose_raid(self, turn: ShipTreasureTurn) -> Raid:
        raids = [raid for raid in turn.legal_actions if isinstance(raid, Raid)]
        return max(raids, key=lambda raid: value(ranks_of(turn.view.treasure + raid.cards)))

    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        view = turn.view
        # A set is likelier to grow if its other cards are afloat, where they can be captured.
        afloat = [card.rank for seat in view.targets for card in view.players[seat].ship]
        kept = list(reversed(view.pool))  # Highest first.
        ranks = [card.rank for card in kept]

        def loss(rank: Rank) -> float:
            """What dropping one card of this rank would cost."""
            reserve = ranks[3]  # It would step into the best ship.
            guard = GUARD_VALUE * (rank - reserve) if rank > reserve else 0
            if rank in COURTS:
                return guard
            held = ranks.count(rank)
            return guard + SET_VALUES[held] - SET_VALUES[held - 1] + afloat.count(rank)

        while len(kept) > 6:
            place = ranks.index(min(ranks, key=loss))
            del kept[place], ranks[place]
        return Keep(kept)
