"""Kuhn poker as numbers."""

from collections.abc import Mapping
from typing import Any

from arena_sdk.learn import Encoding
from kuhn_poker import DECK, Action, Event, KuhnPoker, View

ACTIONS = list(Action)


class KuhnEncoding(Encoding[View, Action, Event]):
    def __init__(self, game: KuhnPoker) -> None:
        self.action_count = len(ACTIONS)
        self.layout = {"card": (len(DECK),), "seat": (2,), "facing_a_bet": (1,)}

    def index(self, view: View, action: Action) -> int:
        return ACTIONS.index(action)

    def action(self, view: View, index: int) -> Action:
        return ACTIONS[index]

    def fill(self, parts: Mapping[str, Any], view: View) -> None:
        parts["card"][DECK.index(view.card)] = 1
        parts["seat"][view.seat] = 1
        parts["facing_a_bet"][0] = view.stakes[view.seat] < max(view.stakes)
