"""Ship & Treasure for bot authors: the base class, the actions, the view and the events."""

from typing import TypeAlias

from arena.games.cards import Card
from arena.games.ship_treasure.events import (
    Attacked,
    BattleFought,
    Defended,
    Event,
    Kept,
    MatchWon,
    NoTargetFound,
    PileRenewed,
    Raided,
    Refitted,
    RoundsRanOut,
    RoundStarted,
    SetUpRevealed,
    ShipDrawn,
    ShipLaunched,
    ShipRetired,
    TreasureDrawn,
    TreasureShown,
    TurnMissed,
    Wrecked,
)
from arena.games.ship_treasure.hands import COURTS, strength, winning_rank, without
from arena.games.ship_treasure.moves import (
    Action,
    Attack,
    Defend,
    Hide,
    Keep,
    Move,
    Raid,
    Refit,
    Show,
)
from arena.games.ship_treasure.view import Player, ShipTreasureView
from arena_sdk._bot import Bot
from arena_sdk._turn import Turn

__all__ = [
    "COURTS",
    "Action",
    "Attack",
    "Attacked",
    "BattleFought",
    "Defend",
    "Defended",
    "Event",
    "Hide",
    "Keep",
    "Kept",
    "MatchWon",
    "Move",
    "NoTargetFound",
    "PileRenewed",
    "Player",
    "Raid",
    "Raided",
    "Refit",
    "Refitted",
    "RoundStarted",
    "RoundsRanOut",
    "SetUpRevealed",
    "ShipDrawn",
    "ShipLaunched",
    "ShipRetired",
    "ShipTreasureBot",
    "ShipTreasureTurn",
    "ShipTreasureView",
    "Show",
    "TreasureDrawn",
    "TreasureShown",
    "TurnMissed",
    "Wrecked",
    "strength",
    "winning_rank",
    "without",
]

ShipTreasureTurn: TypeAlias = Turn[ShipTreasureView, Action, Event]


class ShipTreasureBot(Bot):
    """Plays every move plainly. Override the `choose_…` methods that you can do better.

    Start with `choose_keep`, where matches are won. The cards in a view are sorted, lowest first.
    """

    game = "ship-treasure"

    def act(self, turn: ShipTreasureTurn) -> Action:
        action: Action = getattr(self, _CHOOSERS[turn.view.move])(turn)
        return action

    def choose_show(self, turn: ShipTreasureTurn) -> Show:
        """Pick three treasure cards to lie face up, where raiders can name them.

        By default, the highest. To show the lowest: `return Show(turn.view.treasure[:3])`.
        """
        return Show(turn.view.treasure[-3:])

    def choose_hide(self, turn: ShipTreasureTurn) -> Hide:
        """Pick the card of a new ship that lies face down.

        By default, the highest. To look stronger instead: `return Hide(min(turn.view.ship))`.
        """
        return Hide(max(turn.view.ship))

    def choose_attack(self, turn: ShipTreasureTurn) -> Attack:
        """Pick an opponent to attack.

        By default, the one whose ship shows the least, counting 8 for a hidden card.
        To pick blindly: `return Attack(self.rng.choice(turn.view.targets))`.
        """
        view = turn.view

        def threat(seat: int) -> tuple[int, int]:
            player = view.players[seat]
            clockwise = (seat - view.seat) % len(view.players)
            return strength(player.ship) + 8 * player.ship_hidden, clockwise

        return Attack(min(view.targets, key=threat))

    def choose_defend(self, turn: ShipTreasureTurn) -> Defend:
        """Attacked without a ship: form one from three treasure cards, or accept a raid.

        By default, fight with the three highest. To decline: `return Defend()`.
        """
        return Defend(turn.view.treasure[-3:])

    def choose_raid(self, turn: ShipTreasureTurn) -> Raid:
        """Name the target's face-up cards to take; random face-down ones make up the three.

        By default, all of them. To take as few as the rules allow: `return turn.legal_actions[0]`.
        """
        view = turn.view
        assert view.target is not None
        return Raid(view.players[view.target].face_up)

    def choose_keep(self, turn: ShipTreasureTurn) -> Keep:
        """Pick up to six of `turn.view.pool`, which is treasure and prize, as the new treasure.

        By default, four of a kind if they are there, and otherwise just the lowest cards.
        To keep the highest: `return Keep(turn.view.pool[-6:])`.
        """
        return Keep(_best_first(turn.view)[:6])

    def choose_refit(self, turn: ShipTreasureTurn) -> Refit:
        """After a ship's third win, pick three of `turn.view.pool` as the new ship.

        By default, the highest that spare any four of a kind.
        To sail the ship just captured: `return Refit(turn.view.prize)`.
        """
        return Refit(_best_first(turn.view)[-3:])


_CHOOSERS: dict[Move | None, str] = {move: f"choose_{move.name.lower()}" for move in Move}


def _best_first(view: ShipTreasureView) -> list[Card]:
    pool = view.pool
    rank = winning_rank(pool)
    return sorted(pool, key=lambda card: card.rank is not rank)
