"""What a bot's report counts in Ship & Treasure."""

from collections.abc import Sequence
from itertools import zip_longest

from arena.games.measures import Measured
from arena.games.ship_treasure.events import Attacked, BattleFought, Defended, Event


def measures(events: Sequence[Event]) -> Measured:
    attacker = target = 0
    for event, following in zip_longest(events, events[1:]):
        if isinstance(event, Attacked):
            attacker, target = event.attacker, event.target
            yield "Attacks on it that found no ship", target, isinstance(following, Defended)
        elif isinstance(event, BattleFought):
            yield "Battles won in attack", attacker, event.winner == attacker
            yield "Battles won in defence", target, event.winner == target
