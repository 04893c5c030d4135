"""Guards its best set: keeps it face down and out of every ship, and fights with junk."""

from collections.abc import Sequence

from arena_sdk import Card
from arena_sdk.ship_treasure import (
    COURTS,
    Defend,
    Keep,
    Refit,
    ShipTreasureBot,
    ShipTreasureTurn,
    Show,
)


def junk_first(cards: Sequence[Card]) -> list[Card]:
    """Sort cards by the size of the set that each belongs to. Equals stay in order."""
    ranks = [card.rank for card in cards if card.rank not in COURTS]
    return sorted(cards, key=lambda card: ranks.count(card.rank))


class Smuggler(ShipTreasureBot):
    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        return Keep(junk_first(turn.view.pool)[-6:])

    def choose_show(self, turn: ShipTreasureTurn) -> Show:
        return Show(junk_first(turn.view.treasure)[:3])

    def choose_defend(self, turn: ShipTreasureTurn) -> Defend:
        # A raid costs three cards for certain. A ship of junk costs three that we can spare.
        return Defend(junk_first(turn.view.treasure)[:3])

    def choose_refit(self, turn: ShipTreasureTurn) -> Refit:
        return Refit(junk_first(turn.view.pool)[:3])
