"""What a bot's author imports. Each game's own types are in a module named after the game."""

from arena.games.cards import DECK, JOKER, Card, Rank, Suit, cards
from arena.games.contract import IllegalAction, Result, State
from arena_sdk._bot import Bot
from arena_sdk._turn import Turn

__all__ = [
    "DECK",
    "JOKER",
    "Bot",
    "Card",
    "IllegalAction",
    "Rank",
    "Result",
    "State",
    "Suit",
    "Turn",
    "cards",
]
