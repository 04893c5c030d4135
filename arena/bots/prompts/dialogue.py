"""One seat's match in words, as `arena play` puts it to a person, and a model's move read back."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from arena.games.addressing import PERSON, addressed
from arena.games.contract import AnyGame
from arena.games.terminal import Heading, Line, Mistake, Rows, Seats, terminal_class
from arena.rulebook import rules_page

_MOST_LISTED = 40
_LONGEST_MOVE = 200
_THINKING = re.compile(r"\A.*</think>", re.DOTALL)
_LABELLED = re.compile(r"\bmove[*_ ]*:[*_\s]*(.+)", re.IGNORECASE)
_DECORATION = " \t*_`\"'“”‘’.!<>"

HOW_TO_ANSWER = (
    "End your answer with a line that has only your move, after the word Move and a colon."
)


class Dialogue:
    """It is given only the seat's own view and events. The other seats have numbers for names."""

    def __init__(self, game: AnyGame, seat: int, prompt: str, story_lines: int) -> None:
        kind = terminal_class(type(game))
        names = [f"player {number}" for number in range(game.players)]
        names[seat] = PERSON if kind.says_you else names[seat]
        self._terminal = kind(game, names, seat)
        self._story: deque[str] = deque(maxlen=story_lines)
        options = "".join(f", {name}={value}" for name, value in game.options.items())
        self.briefing = "\n\n".join(
            [
                f"You are playing {game.title}. These are its rules.",
                rules_page(type(game)).strip(),
                f"# This match\n\n{game.players} players{options}. You are player {seat}.",
                "\n".join(["Moves are written like this:", *self._text([Rows(kind.examples)])]),
                f"# Your instructions\n\n{prompt}",
            ]
        )

    def hear(self, events: Iterable[Any]) -> None:
        for event in events:
            for line in filter(None, self._text(self._terminal.tell(event))):
                self._story.append(addressed(line) if self._terminal.says_you else line)

    def question(self, view: Any, legal: Sequence[Any]) -> str:
        terminal = self._terminal
        heading = "Legal moves"
        if (step := -(-len(legal) // _MOST_LISTED)) > 1:
            heading = f"Some of the {len(legal):,} legal moves"
        moves = "; ".join(map(terminal.write, [*legal[:-1:step], legal[-1]]))
        parts = [
            "\n".join(["The latest events:", *self._story]) if self._story else "",
            "\n".join(self._text(terminal.table(view, legal))),
            f"{terminal.question(view, legal)}\n{heading}: {moves}",
            HOW_TO_ANSWER,
        ]
        return "\n\n".join(filter(None, parts))

    def read(self, answer: str, view: Any, legal: Sequence[Any]) -> Any:
        """Return the action that was meant, legal or not, or raise Mistake."""
        answer = _THINKING.sub("", answer).replace("```", "").strip()
        typed = (_LABELLED.findall(answer) or answer.splitlines() or [""])[-1].strip(_DECORATION)
        if not typed or len(typed) > _LONGEST_MOVE:
            raise Mistake("There is no move at the end of that.")
        return self._terminal.read(typed, view, legal)

    def _text(self, lines: Iterable[Line]) -> Iterator[str]:
        for line in lines:
            match line:
                case Heading(title):
                    yield title
                case Seats(headings, rows):
                    for name, row in zip(self._terminal.names, rows, strict=True):
                        cells = zip(headings, map(str, row), strict=True)
                        yield f"{name}: " + "; ".join(f"{h} {c}".strip() for h, c in cells if c)
                case Rows(pairs):
                    yield from (f"{label}: {text}" if label else text for label, text in pairs)
                case _:
                    yield line
