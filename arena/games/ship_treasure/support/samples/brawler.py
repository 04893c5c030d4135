"""Lives for battle: hoards high cards to fight with, and waits for aces or tens to pile up."""

from arena_sdk.ship_treasure import (
    Hide,
    Keep,
    ShipTreasureBot,
    ShipTreasureTurn,
    Show,
    winning_rank,
)


class Brawler(ShipTreasureBot):
    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        pool = turn.view.pool
        if winning_rank(pool):
            return super().choose_keep(turn)
        return Keep(pool[-6:])

    def choose_show(self, turn: ShipTreasureTurn) -> Show:
        # Look like easy prey, with the cards for a strong defence face down.
        return Show(turn.view.treasure[:3])

    def choose_hide(self, turn: ShipTreasureTurn) -> Hide:
        # A low ship scares attackers off with its best cards; a high one lures them in.
        low, middle, high = turn.view.ship
        return Hide(high if middle.rank >= 9 else low)
