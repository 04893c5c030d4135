"""Keeps its biggest sets and leaves every other move to the defaults. A good first bot."""

from arena_sdk.ship_treasure import COURTS, Keep, ShipTreasureBot, ShipTreasureTurn


class Collector(ShipTreasureBot):
    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        pool = turn.view.pool
        ranks = [card.rank for card in pool if card.rank not in COURTS]
        return Keep(sorted(pool, key=lambda card: ranks.count(card.rank))[-6:])
