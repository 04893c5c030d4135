"""What a bot's author imports. Each game's own types are in a module named after the game."""

import importlib
from typing import TYPE_CHECKING, Any

from arena.games.cards import DECK, JOKER, Card, Rank, Suit, cards
from arena.games.contract import IllegalAction, Result
from arena_sdk._bot import Bot
from arena_sdk._sampled import SampledState
from arena_sdk._turn import Turn

if TYPE_CHECKING:
    from arena_sdk.partners import PartnersBot
    from arena_sdk.perudo import PerudoBot
    from arena_sdk.ship_treasure import ShipTreasureBot

__all__ = [
    "DECK",
    "JOKER",
    "Bot",
    "Card",
    "IllegalAction",
    "PartnersBot",
    "PerudoBot",
    "Rank",
    "Result",
    "SampledState",
    "ShipTreasureBot",
    "Suit",
    "Turn",
    "cards",
]

_GAME_MODULES = {
    "PartnersBot": "partners",
    "PerudoBot": "perudo",
    "ShipTreasureBot": "ship_treasure",
}


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import a game's base class on first use, so that a bot loads only the game it plays."""
        if name not in _GAME_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f"{__name__}.{_GAME_MODULES[name]}"), name)
