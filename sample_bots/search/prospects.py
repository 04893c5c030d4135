"""Who is likely to win a match of Ship & Treasure, judged between turns with all hands in sight.

A set is worth only as much as its missing cards are within reach. The numbers were fitted to
who went on to win some 3,700 matches between the heuristic samples.
"""

from collections.abc import Mapping, Sequence
from math import exp, prod

from arena_sdk import Card, Rank
from arena_sdk.ship_treasure import COURTS, ShipTreasureView, strength

# How far a card is within reach, by where it lies.
IN_WEAKER_SHIP = 0.55
IN_WEAK_SHIP = 0.4  # While we have no ship.
IN_OTHER_SHIP = 0.12
IN_OWN_SHIP = 0.04
IN_NEXT_DEFENCE = 0.3  # Among the three highest of a player who has no ship.
IN_TREASURE = 0.13
IN_DRAW_PILE = 0.08
DISCARDED = 0.007

USUAL_SHIP = 24

Reach = Mapping[Rank, list[float]]
"""For each rank, the cards that are not in one player's treasure, the nearest first."""


def reach_of(
    me: ShipTreasureView, views: Sequence[ShipTreasureView], undrawn: Mapping[Card, float]
) -> Reach:
    """`undrawn` has the chance that a card which nobody holds is in the draw pile."""
    nearness = {card: chance * IN_DRAW_PILE for card, chance in undrawn.items()}
    power = strength(me.ship)
    for view in views:
        if view is not me:
            nearness.update(dict.fromkeys(view.treasure, IN_TREASURE))
            if not view.ship:
                nearness.update(dict.fromkeys(view.treasure[-3:], IN_NEXT_DEFENCE))
            elif strength(view.ship) < (power or USUAL_SHIP):
                nearness.update(dict.fromkeys(view.ship, IN_WEAKER_SHIP if power else IN_WEAK_SHIP))
            else:
                nearness.update(dict.fromkeys(view.ship, IN_OTHER_SHIP))
    nearness.update(dict.fromkeys(me.ship, IN_OWN_SHIP))
    reach: dict[Rank, list[float]] = {card.rank: [DISCARDED] * 3 for card in me.pool}
    for card, near in nearness.items():
        if card.rank in reach:
            reach[card.rank].append(near)
    return {rank: sorted(nears, reverse=True) for rank, nears in reach.items()}


def worth(treasure: Sequence[Card], reach: Reach) -> float:
    """A sorted treasure's odds of winning: by luck or by a set, and more if it is well guarded."""
    ranks = [card.rank for card in treasure]
    sets, best_rank, best = 0.0, None, 0.0
    for rank in set(ranks) - COURTS:
        # A high set is likelier to be spent on a defence.
        odds = (8.5 - 0.33 * rank) * prod(reach[rank][: max(0, 4 - ranks.count(rank))])
        sets += odds
        if odds > best:
            best_rank, best = rank, odds
    spare = [rank for rank in ranks if rank is not best_rank or ranks.count(rank) == 1]
    return (1 + sets) * exp(0.006 * sum(ranks[-3:]) + 0.01 * sum(spare[-3:]) - 0.09 * len(ranks))


def chance_to_win(
    seat: int, views: Sequence[ShipTreasureView], undrawn: Mapping[Card, float]
) -> float:
    held = {card for view in views for card in view.treasure + view.ship}
    undrawn = {card: chance for card, chance in undrawn.items() if card not in held}
    odds = [
        worth(view.treasure, reach_of(view, views, undrawn))
        * exp(0.025 * (strength(view.ship) or USUAL_SHIP))
        for view in views
    ]
    return odds[seat] / sum(odds)
