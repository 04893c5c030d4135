"""The options of a game, and reading their values as people type them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from arena.errors import InputError
from arena.text import listed

Value = bool | int | str

_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")


@dataclass(frozen=True)
class Option:
    """One option: `Option("exact", True, (True, False), "Allow exact bids.")`."""

    name: str
    default: Value | Callable[[int], Value]
    """A value, or a function from the number of players to one."""
    values: range | tuple[str, ...] | tuple[bool, ...]
    help: str

    def default_for(self, players: int) -> Value:
        return self.default(players) if callable(self.default) else self.default

    @property
    def valid(self) -> str:
        """The valid values, in words."""
        if isinstance(self.values, range):
            step = self.values.step
            return f"{self.values[0]} to {self.values[-1]}" + f" in steps of {step}" * (step != 1)
        return listed((spell_value(value) for value in self.values), "or")

    def read(self, given: object) -> Value:
        """Return the value that `given` stands for, whether it is text or already a value."""
        word = str(given).strip().lower()
        if isinstance(self.values, range):
            if word.removeprefix("-").isdecimal() and len(word) < 19 and int(word) in self.values:
                return int(word)
        else:
            for value in self.values:
                if word in (_YES if value is True else _NO if value is False else [value.lower()]):
                    return value
        raise InputError(f"The option {self.name} cannot be {given!r}. It takes {self.valid}.")


def assignments(values: Mapping[str, Value | float]) -> list[str]:
    return [f"{name}={spell_value(value)}" for name, value in values.items()]


def spell_value(value: Value | float) -> str:
    """Write a value as the command line takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)
