"""Plays any game by picking a legal action at random. Every other bot should beat it."""

from typing import Any

from arena_sdk import Bot, Turn


class Random(Bot):
    def act(self, turn: Turn[Any, Any, Any]) -> Any:
        return self.rng.choice(turn.legal_actions)
