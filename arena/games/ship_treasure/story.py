"""Telling each event as a sentence."""

from collections.abc import Sequence

from arena.games.cards import Rank, spelled
from arena.games.ship_treasure import events
from arena.games.ship_treasure.hands import strength
from arena.text import counted, listed


def describe(event: events.Event, names: Sequence[str]) -> str:
    match event:
        case events.TreasureDrawn(seat, cards):
            return f"{names[seat]} draws a treasure{f': {spelled(cards)}' if cards else ''}."
        case events.ShipDrawn(seat, cards):
            return f"{names[seat]} draws a ship{f': {spelled(cards)}' if cards else ''}."
        case events.TreasureShown(seat, ()):
            return f"{names[seat]} has no treasure to show."
        case events.TreasureShown(seat, cards):
            return f"{names[seat]} shows {spelled(cards)}."
        case events.ShipLaunched(seat, face_up, hidden):
            return f"{names[seat]} sets sail with {spelled(face_up)}, hiding {hidden or 'a card'}."
        case events.SetUpRevealed(seat, treasure, ship):
            return (
                f"{names[seat]} reveals {spelled(treasure)} in the treasure "
                f"and {spelled(ship)} in the ship."
            )
        case events.RoundStarted(number):
            return f"Round {number} begins."
        case events.TurnMissed(seat):
            return f"{names[seat]} misses a turn after the wreck."
        case events.NoTargetFound(seat):
            return f"{names[seat]} has nobody to attack."
        case events.Attacked(attacker, target):
            return f"{names[attacker]} attacks {names[target]}."
        case events.Defended(seat, ()):
            return f"{names[seat]} has no ship and does not form one."
        case events.Defended(seat, ship):
            return f"{names[seat]} forms a ship from the treasure: {spelled(ship)}."
        case events.BattleFought():
            return _battle(event, names)
        case events.Raided():
            return _raid(event, names)
        case events.Kept():
            return _keep(event, names[event.seat])
        case events.ShipRetired(seat, top):
            return f"{names[seat]} retires the ship; {top} tops the discards."
        case events.Refitted(seat, ()):
            return f"{names[seat]} refits, picking a new ship from prize and treasure."
        case events.Refitted(seat, ship, treasure):
            return f"{names[seat]} refits with {spelled(ship)} and keeps {spelled(treasure)}."
        case events.Wrecked(seat):
            return f"{names[seat]} has no cards left and is wrecked."
        case events.PileRenewed(size):
            return f"The draw pile runs out and is renewed from {counted(size, 'discard')}."
        case events.MatchWon(seat, rank):
            plural = "sixes" if rank is Rank.SIX else f"{rank.name.lower()}s"
            return f"{names[seat]} has four {plural} and wins the match."
        case events.RoundsRanOut(rounds):
            return f"Nobody has won after {counted(rounds, 'round')}, so the match is a draw."


def _battle(event: events.BattleFought, names: Sequence[str]) -> str:
    high, low = strength(event.winning_ship), strength(event.losing_ship)
    return (
        f"{names[event.winner]} ({spelled(event.winning_ship)}) beats "
        f"{names[event.loser]} ({spelled(event.losing_ship)}) {high} to {low}"
        f"{', as the defender wins a tie' if high == low else ''}: "
        f"the ship's {('first', 'second', 'third')[event.wins - 1]} win."
    )


def _raid(event: events.Raided, names: Sequence[str]) -> str:
    taken = [spelled(event.face_up)] if event.face_up else []
    if event.face_down:
        taken.append(f"the face-down {spelled(event.face_down)}")
    elif event.face_down_count:
        taken.append(counted(event.face_down_count, "face-down card"))
    return f"{names[event.attacker]} raids {names[event.target]} and takes {listed(taken)}."


def _keep(event: events.Kept, name: str) -> str:
    if event.kept or event.discarded:
        kept, discarded = spelled(event.kept), spelled(event.discarded)
    else:
        kept, discarded = (
            counted(count, "card") if count else "nothing"
            for count in (event.kept_count, event.discarded_count)
        )
    if event.discarded_count == 1:
        return f"{name} keeps {kept} and discards {event.top_discard}."
    top = f", with {event.top_discard} on top" if event.top_discard else ""
    return f"{name} keeps {kept} and discards {discarded}{top}."
