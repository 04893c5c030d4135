"""Ship & Treasure for a person."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from arena.games.cards import Card, spelled
from arena.games.ship_treasure import events, moves
from arena.games.ship_treasure.hands import TREASURE_SIZE, strength, without
from arena.games.ship_treasure.moves import Action, Move
from arena.games.ship_treasure.view import Player, ShipTreasureView
from arena.games.terminal import read_cards, words
from arena.text import counted, listed
from arena_sdk.terminal import Faint, Heading, Line, Mistake, Seats, Terminal

_PICKS: dict[Move, Callable[[Iterable[Card]], Action]] = {
    Move.SHOW: moves.Show,
    Move.DEFEND: moves.Defend,
    Move.RAID: moves.Raid,
    Move.KEEP: moves.Keep,
    Move.REFIT: moves.Refit,
}
_NOTHING = (["none"], ["nothing"], ["no"], ["pass"], ["decline"])
_DISCARD = (["discard"], ["drop"])
_VERBS = ("show", "hide", "defend", "with", "raid", "take", "keep", "refit", "and")
_FACE_DOWN = "?"


class ShipTreasureTerminal(Terminal):
    says_you = True
    milestones = (events.RoundStarted, events.MatchWon, events.RoundsRanOut)
    examples = (
        ("10h Th Q♠", "Name cards, with spaces or commas between them."),
        ("10 10 Q", "Name them by rank alone, in any suit."),
        ("drop 2h 5c 9d", "Keep all of treasure and prize but these."),
        ("none", "Name no cards: decline to defend, or raid only face-down cards."),
        ("navigator, nav, 2", "Attack a player, by name or by seat."),
    )

    def tell(self, event: Any) -> Iterable[Line]:
        if not isinstance(event, events.TreasureDrawn | events.ShipDrawn) or event.cards:
            yield from super().tell(event)

    def table(self, view: ShipTreasureView, legal: Sequence[Any]) -> Iterable[Line]:
        title = f"Round {view.round}" if view.round else "Setting up"
        top = f" · {view.top_discard} tops the discards" if view.top_discard else ""
        yield Heading(f"{title} · {view.draw_pile} to draw{top}")
        if view.round:
            rows = [_row(view, seat, player) for seat, player in enumerate(view.players)]
            yield Seats(["Treasure", "Ship", "Wins"], rows)
        if view.prize:
            yield f"Your treasure and prize: {_by_rank(view.pool)}"
        elif view.move in (Move.SHOW, Move.DEFEND) or not view.round:
            yield f"Your treasure: {_by_rank(view.treasure)}"

    def question(self, view: ShipTreasureView, legal: Any) -> str:
        match view.move:
            case Move.SHOW:
                return f"Show {counted(legal.most, 'card')} of your treasure, face up."
            case Move.HIDE:
                return f"Hide one card of your ship: {listed(legal.cards, 'or')}."
            case Move.ATTACK:
                return f"Attack {listed((self.names[seat] for seat in view.targets), 'or')}."
            case Move.DEFEND:
                return "Form a ship from 3 cards of your treasure, or type none and be raided."
            case Move.RAID:
                count = f"{legal.fewest} to {legal.most}".removeprefix(f"{legal.most} to ")
                return f"Take {count} of {spelled(legal.cards)}; face-down cards make up the rest."
            case Move.KEEP:
                return f"Keep up to {counted(legal.most, 'card')}, or type drop and those that go."
        return "Your ship retires. Pick 3 of these cards as the new one."

    def explain(self, view: ShipTreasureView, legal: Any) -> str:
        match view.move:
            case Move.SHOW:
                return "Show three treasure cards. Keep your sets hidden: four of a kind wins."
            case Move.HIDE:
                return (
                    "Hide one card of your ship. In a battle the ship with the higher total wins."
                )
            case Move.ATTACK:
                return "Attack someone. Beat their ship to win its cards, or raid one who has none."
            case Move.DEFEND:
                return "You have no ship. Build one from three treasure cards, or be raided."
            case Move.RAID:
                count = f"{legal.fewest} to {legal.most}".removeprefix(f"{legal.most} to ")
                return f"Take {count} of their face-up cards. Unseen ones make up your prize."
            case Move.KEEP:
                return "Keep up to six cards. Four of a kind wins, but not of J, Q or K."
        return "Your ship retires. Pick three cards for a new one; the rest are your treasure."

    def read(self, typed: str, view: ShipTreasureView, legal: Any) -> Action:
        assert view.move is not None
        parts = words(typed, *_VERBS)
        if view.move is Move.ATTACK:
            return self._attack(typed, view, legal)
        offered = _known_first(legal.cards, view)
        if view.move is Move.KEEP and parts[:1] in _DISCARD:
            return _dropping(read_cards(parts[1:], offered, any_suit=True), view)
        if view.move is Move.KEEP:
            offered.reverse()
        cards = [] if parts in _NOTHING else read_cards(parts, offered, any_suit=True)
        if view.move is Move.HIDE:
            if len(cards) == 1:
                return moves.Hide(cards[0])
            if cards:
                raise Mistake(f"Name just one card. {self.question(view, legal)}")
        elif parts:
            return _PICKS[view.move](cards)
        raise Mistake(self.question(view, legal))

    def write(self, action: Action) -> str:
        if isinstance(action, moves.Attack):
            return f"attack {self.names[action.target]}"
        return super().write(action) if isinstance(action, moves.Hide) or action.cards else "none"

    def _attack(self, typed: str, view: ShipTreasureView, legal: Sequence[Any]) -> moves.Attack:
        verb, _, rest = typed.partition(" ")
        target = self._read_seat(rest.strip() if verb.lower() == "attack" and rest else typed)
        if target not in view.targets:
            problem = "That is you" if target == view.seat else "That player has no cards"
            raise Mistake(f"{problem}. {self.question(view, legal)}")
        return moves.Attack(target)

    def _read_seat(self, typed: str) -> int:
        """Read a seat's number, or as much of a name as tells it from the others."""
        wanted, names = typed.casefold(), [name.casefold() for name in self.names]
        number = wanted.removeprefix("seat").strip()
        if number.isdecimal() and int(number) < len(names):
            return int(number)
        seats = [seat for seat, name in enumerate(names) if name == wanted]
        seats = seats or [seat for seat, name in enumerate(names) if name.startswith(wanted)]
        if len(seats) != 1:
            raise Mistake(f"Type one player's name, or a seat from 0 to {len(names) - 1}.")
        return seats[0]


def _known_first(cards: Iterable[Card], view: ShipTreasureView) -> list[Card]:
    """Suits never count, but of two tens it is better to show or give up one that others know."""
    known = (*view.players[view.seat].face_up, *view.prize)
    return sorted(cards, key=lambda card: card not in known)


def _dropping(dropped: Sequence[Card], view: ShipTreasureView) -> moves.Keep:
    if strangers := without(dropped, view.pool):
        raise Mistake(f"You have no {strangers[0]} to drop.")
    if len(kept := without(view.pool, dropped)) > TREASURE_SIZE:
        raise Mistake(f"Drop at least {counted(len(view.pool) - TREASURE_SIZE, 'card')}.")
    return moves.Keep(kept)


def _row(view: ShipTreasureView, seat: int, player: Player) -> list[object]:
    if player.wrecked:
        return [Faint("wrecked"), "", ""]
    if seat == view.seat:
        treasure = _laid(player.face_up, without(view.treasure, player.face_up))
        ship = _laid(player.ship, without(view.ship, player.ship))
        total = f"{strength(view.ship)}"
    else:
        treasure = _laid(player.face_up, [_FACE_DOWN] * player.face_down)
        ship = _laid(player.ship, [_FACE_DOWN] * player.ship_hidden)
        total = f"{strength(player.ship)}{'+' * bool(player.ship_hidden)}"
    if not player.has_ship:
        return [treasure, Faint("none"), ""]
    return [treasure, f"{ship} = {total}", player.wins or ""]


def _laid(face_up: Iterable[Card], face_down: Sequence[Card | str]) -> str:
    """The face-down cards stand in brackets."""
    hidden = [f"[{' '.join(map(str, face_down))}]"] if face_down else []
    return " ".join([*map(repr, face_up), *hidden])


def _by_rank(cards: Sequence[Card]) -> str:
    ranks = dict.fromkeys(card.rank for card in cards)
    return "   ".join(spelled(card for card in cards if card.rank is rank) for rank in ranks)
