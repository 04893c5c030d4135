"""A person's match from the first deal to the result: the story, the table and the prompt."""

import contextlib
import importlib
import sys
from collections.abc import Sequence
from typing import Any

from rich.text import Text

from arena.cli.play.screen import name_of, print_event, print_lines
from arena.cli.render.output import command, console, say
from arena.cli.render.position import print_rows
from arena.cli.render.tables import Cell, print_table
from arena.games.addressing import to_the_person
from arena.games.contract import IllegalAction
from arena.games.match import Match
from arena.games.terminal import Mistake
from arena.referee.hint import NoHint
from arena.referee.interactive import LiveMatch, interactive_match
from arena.referee.table import Table
from arena.text import printable
from arena.tournament.seating import Seating

_LONGEST_MOVE = 200


class _Left(Exception):
    """The person has quit, or the input has ended."""


class InteractiveMatch:
    """Prints only the person's own view and events, and that a bot has forfeited."""

    def __init__(self, seating: Seating) -> None:
        self._setup, self._seed, self._seat = seating.setup, seating.seed, seating.seat
        self._bots, self._adviser = seating.bots, seating.adviser
        self._terminal = seating.terminal()
        self._told = 0
        self._forfeits_told: set[int] = set()

    def play(self) -> None:
        if sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                importlib.import_module("readline")  # It gives input() editing and a history.
        self._print_opening()
        try:
            with interactive_match(self._setup, self._seed, self._bots) as live:
                for table in live:
                    self._tell(table)
                    if table.settled:
                        self._print_result(table)
                    elif table.match.state.to_move == self._seat:
                        self._take_turn(live, table.match, table.legal)
        except _Left:
            say("You leave the table.")
        except KeyboardInterrupt:
            say("\nYou leave the table.")
            raise

    def _print_opening(self) -> None:
        game = self._setup.game
        facts = f" · {game.players} players · you have seat {self._seat}"
        say(Text.assemble((printable(game.title), "bold"), facts))
        say(game.summary, "dim")
        say("Type help for how to move, hint for a bot's advice, or quit to leave.", "dim")
        say()

    def _tell(self, table: Table) -> None:
        """Tell what has happened since the last time."""
        state, names = table.match.state, self._terminal.names
        for seat in table.seats:
            if seat.fault and seat.number not in self._forfeits_told:
                self._forfeits_told.add(seat.number)
                say(f"{names[seat.number]} forfeits ({seat.fault.kind}).", "bold red")
        for event in state.events(self._seat, self._told):
            print_event(self._terminal, event)
        self._told = len(state.log)

    def _take_turn(self, live: LiveMatch, match: Match, legal: Sequence[Any]) -> None:
        terminal, view = self._terminal, match.state.view(self._seat)
        print_lines(terminal, terminal.table(view, legal))
        print_lines(terminal, [terminal.question(view, legal)], "bold")
        while True:
            typed = _read_line()
            if typed.lower() in ("help", "?"):
                self._print_help()
                continue
            if typed.lower() == "hint":
                self._print_hint(live)
                continue
            try:
                if len(typed) > _LONGEST_MOVE:
                    raise Mistake("That is too long to be a move.")
                match.play(terminal.read(typed, view, legal))
            except Mistake as mistake:
                print_lines(terminal, [str(mistake)], "yellow")
            except IllegalAction as objection:
                print_lines(terminal, [to_the_person(str(objection))], "yellow")
            else:
                say()
                return

    def _print_hint(self, live: LiveMatch) -> None:
        try:
            move = self._terminal.write(live.hint(self._adviser))
        except NoHint as fault:
            print_lines(self._terminal, [f"No hint: {fault}"], "yellow")
        else:
            print_lines(self._terminal, [f"{self._adviser.name} suggests: {move}"], "cyan")

    def _print_help(self) -> None:
        hint = ("hint", f"Ask what {self._adviser.name} would do in your seat.")
        print_rows([*self._terminal.examples, hint, ("quit", "Leave the table.")])
        say(f"The rules: {command('rules', self._setup.game.name)}", "dim")

    def _print_result(self, table: Table) -> None:
        result, names = table.match.result(), self._terminal.names
        rows: list[list[Cell]] = [
            [str(place), name_of(self._terminal, seat), f"{result.scores[seat]:g}"]
            for seat, place in sorted(enumerate(result.places), key=lambda each: each[1])
        ]
        say()
        print_table(["Place", "Player", "Score"], rows, left=[1], elastic=1)
        say()
        # A reason can name a bot's cards, so it waits until now.
        for seat in table.seats:
            if seat.fault:
                say(f"{names[seat.number]} {seat.fault.reason.rstrip('.')}.", "red")
        won = result.places[self._seat] == 1
        say(_verdict(result.places, self._seat), "bold green" if won else "bold")


def _read_line() -> str:
    console().file.flush()
    try:
        typed = input("> ")
    except EOFError:
        say()
        raise _Left from None
    except UnicodeDecodeError:
        return "\N{REPLACEMENT CHARACTER}"
    if not sys.stdin.isatty():
        say(typed[:_LONGEST_MOVE])
    typed = typed.lstrip("\ufeff").strip()
    if typed.lower() in ("quit", "exit"):
        raise _Left
    return typed


def _verdict(places: Sequence[int], seat: int) -> str:
    if set(places) == {1}:
        return "It is a draw."
    if places[seat] == 1:
        return "You win!" if places.count(1) == 1 else "You share first place!"
    return f"You finish in place {places[seat]} of {len(places)}."
