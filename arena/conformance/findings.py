"""The checks by name, and what one says when it fails."""

import dataclasses
import traceback
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, Self

from arena.games.contract import Notice

_SHOWN_CHARACTERS = 300


class Check(StrEnum):
    """Each has a name to show, and the promise that it holds a game to."""

    promise: str

    def __new__(cls, name: str, promise: str) -> Self:
        check = str.__new__(cls, name)
        check._value_, check.promise = name, promise
        return check

    DECLARATIONS = "declarations", "The table sizes, options and types are usable."
    PLAY = "play", "Random play comes to an end."
    CARDS = "cards", "No card is made or lost."
    CHANCE = "chance", "All chance comes from the match's shuffles, and none is used twice."
    RESULT = "result", "Places, scores and rounds are well formed."
    ACTIONS = "actions", "Exactly the listed actions are accepted; a refusal changes nothing."
    WIRE = "wire", "Views, actions and events are immutable and survive the wire."
    REPLAY = "replay", "A stored match replays to the same events."
    DESCRIBE = "describe", "Every event can be told in words."
    COPY = "copy", "A copy plays on like its original, and apart from it."
    SAMPLING = "sampling", "A sampled state agrees with the view and plays to an end."
    TWIN = "twin", "Twins are legal matches that really vary the secrets."
    LEAKS = "leaks", "A match and its twin send a seat the same bytes."
    CAPABILITIES = "capabilities", "What the game offers beyond its rules is there, and usable."


@dataclass(frozen=True, slots=True)
class Finding:
    """A check that failed, and the first place where it did."""

    check: Check
    message: str
    where: str
    """The table, the options and the deal; empty if the fault is not in one match."""

    def __str__(self) -> str:
        return f"{self.check}: {self.message}" + (f" ({self.where})" if self.where else "")


class Failure(Exception):
    """Raised inside the suite when a game breaks a promise."""

    def __init__(self, check: Check, message: str) -> None:
        super().__init__(message)
        self.check = check


def crash_report(error: BaseException) -> str:
    """Tell of an exception, with the last line outside this package that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != Path(__file__).parent]
    last = (theirs or frames)[-1]
    place = f"{Path(last.filename).name}, line {last.lineno}"
    return f"{last.name} ({place}) raised {type(error).__name__}: {error}"


def shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def difference(path: str, one: Any, other: Any) -> str:
    """Point at the first part in which two values differ: "view.hand is (2♦,) against (3♦,)"."""
    for step, part, other_part in _parts(one, other):
        if repr(part) != repr(other_part):
            return difference(path + step, part, other_part)
    return f"{path} is {shown(one)} against {shown(other)}"


def _parts(one: Any, other: Any) -> list[tuple[str, Any, Any]]:
    if type(one) is not type(other):
        return []
    if dataclasses.is_dataclass(one) or isinstance(one, Notice):
        names = (
            one._fields if isinstance(one, Notice) else [f.name for f in dataclasses.fields(one)]
        )
        return [(f".{name}", getattr(one, name), getattr(other, name)) for name in names]
    if isinstance(one, tuple | list):
        flat = all(isinstance(item, int | str) for item in one)
        if not flat or len(repr(one)) > _SHOWN_CHARACTERS:
            return [(f"[{i}]", *pair) for i, pair in enumerate(zip(one, other, strict=False))]
    return []
