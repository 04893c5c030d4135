"""What happens in a match. A secret field is empty for the seats that may not know it."""

from dataclasses import dataclass

from arena.games.cards import Card, Rank
from arena.games.ship_treasure.hands import Cards


@dataclass(frozen=True, slots=True)
class TreasureDrawn:
    """A player got six treasure cards, in the deal or after a wreck."""

    seat: int
    cards: Cards = ()
    """Secret."""


@dataclass(frozen=True, slots=True)
class ShipDrawn:
    """A player got three ship cards, in the deal or at the start of a turn."""

    seat: int
    cards: Cards = ()
    """Secret."""


@dataclass(frozen=True, slots=True)
class TreasureShown:
    """These cards are now a treasure's only face-up ones. In the set-up, only its owner is told."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class ShipLaunched:
    """A player hid one card of a new ship. In the set-up, only that player is told."""

    seat: int
    face_up: Cards
    hidden: Card | None = None
    """Secret."""


@dataclass(frozen=True, slots=True)
class SetUpRevealed:
    """Everyone has made their set-up choices, and these are one player's face-up cards."""

    seat: int
    treasure: Cards
    ship: Cards


@dataclass(frozen=True, slots=True)
class RoundStarted:
    """A round began, in which each seat has one turn."""

    round: int


@dataclass(frozen=True, slots=True)
class TurnMissed:
    """A wrecked player sat out a turn."""

    seat: int


@dataclass(frozen=True, slots=True)
class NoTargetFound:
    """A player's turn ended because no opponent had cards."""

    seat: int


@dataclass(frozen=True, slots=True)
class Attacked:
    """A player picked a target."""

    attacker: int
    target: int


@dataclass(frozen=True, slots=True)
class Defended:
    """A target without a ship formed one from treasure, or declined to."""

    seat: int
    ship: Cards
    """Empty if the target declined."""


@dataclass(frozen=True, slots=True)
class BattleFought:
    """Two ships were shown in full. The losing one is the winner's prize."""

    winner: int
    loser: int
    winning_ship: Cards
    losing_ship: Cards
    wins: int
    """How many battles the winning ship has now won."""


@dataclass(frozen=True, slots=True)
class Raided:
    """An attacker took treasure from a target without a ship."""

    attacker: int
    target: int
    face_up: Cards
    """The face-up cards taken."""
    face_down_count: int
    face_down: Cards = ()
    """The face-down cards taken. Secret to all but the two players."""


@dataclass(frozen=True, slots=True)
class Kept:
    """A winner picked up treasure and prize, kept some face down and discarded the rest."""

    seat: int
    kept_count: int
    discarded_count: int
    top_discard: Card | None
    """The discarded card that landed on top; None if none was discarded."""
    kept: Cards = ()
    """Secret."""
    discarded: Cards = ()
    """Secret."""


@dataclass(frozen=True, slots=True)
class ShipRetired:
    """A ship that had just won its third battle was discarded."""

    seat: int
    top_discard: Card


@dataclass(frozen=True, slots=True)
class Refitted:
    """A winner picked up treasure and prize and split them, face down, into ship and treasure."""

    seat: int
    ship: Cards = ()
    """Secret."""
    treasure: Cards = ()
    """Secret."""


@dataclass(frozen=True, slots=True)
class Wrecked:
    """A battle or raid left a player with no cards."""

    seat: int


@dataclass(frozen=True, slots=True)
class PileRenewed:
    """In the draw that follows, the pile ran out and all the discards were shuffled to renew it."""

    size: int


@dataclass(frozen=True, slots=True)
class MatchWon:
    """A player's treasure holds four of this rank."""

    seat: int
    rank: Rank


@dataclass(frozen=True, slots=True)
class RoundsRanOut:
    """The last round ended without a winner, so the match is a draw."""

    rounds: int


Event = (
    TreasureDrawn
    | ShipDrawn
    | TreasureShown
    | ShipLaunched
    | SetUpRevealed
    | RoundStarted
    | TurnMissed
    | NoTargetFound
    | Attacked
    | Defended
    | BattleFought
    | Raided
    | Kept
    | ShipRetired
    | Refitted
    | Wrecked
    | PileRenewed
    | MatchWon
    | RoundsRanOut
)
