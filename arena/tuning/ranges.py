"""The values to try for each parameter, from `--param` or from the [tune] table of bot.toml."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeGuard

from arena.bots.source.manifest import MANIFEST
from arena.bots.source.spec import parse_params, read_value, spell_params
from arena.errors import InputError, did_you_mean
from arena.protocol.settings import Scalar
from arena.text import excerpt

MOST_PARAMETERS = 20
MOST_VALUES = 51
_FORMS = "Write a range such as 0.0..0.5, 1..4 or 0.001..1:log, or a list such as bold,meek."


class Range(NamedTuple):
    name: str
    values: Sequence[Scalar]
    ordered: bool
    """Whether neighbouring values should play alike, as those of a list need not."""

    @property
    def note(self) -> str | None:
        """Two numbers were most likely meant as the ends of a real range."""
        if len(self.values) != 2 or not all(map(_is_number, self.values)):
            return None
        low, high = sorted(map(float, self.values))
        return (
            f"{self.name} takes only the two values {self.values[0]} and {self.values[1]}. "
            f"For those between them too, write {low}..{high}."
        )


def read_ranges(flags: Sequence[str], declared: Mapping[str, object]) -> list[Range]:
    """Read the values of --param, or else all that is declared. A bare name picks one of those."""
    wanted = [_from_flag(flag, declared) for flag in flags]
    wanted = wanted or [(name, given, MANIFEST) for name, given in declared.items()]
    if not wanted:
        raise InputError(
            "Say what to tune, as in --param bluff=0.0..0.5, or give the bot a [tune] table in "
            f"its {MANIFEST}."
        )
    if len(wanted) > MOST_PARAMETERS:
        raise InputError(f"Tune {MOST_PARAMETERS} parameters at most, not {len(wanted):,}.")
    ranges: dict[str, Range] = {}
    for name, given, source in wanted:
        if name in ranges:
            raise InputError(f"The parameter {name} is given twice. Keep one.")
        try:
            ranges[name] = _range(name, given)
        except ValueError as error:
            shown = excerpt(f"{name}={given}")
            raise InputError(f"{shown} in {source} cannot be tuned. {error}") from None
    return list(ranges.values())


def _from_flag(flag: str, declared: Mapping[str, object]) -> tuple[str, object, str]:
    name, equals, text = map(str.strip, flag.partition("="))
    if equals:
        return name, text, "--param"
    if name in declared:
        return name, declared[name], MANIFEST
    raise InputError(
        f"--param {excerpt(flag)} has no range.{did_you_mean(name, declared)} "
        "Write NAME=RANGE, as in --param bluff=0.0..0.5."
    )


def _range(name: str, given: object) -> Range:
    if not name.replace(".", "_").replace("-", "_").isidentifier():
        raise ValueError("A parameter's name is a word, such as bluff or max_depth.")
    if isinstance(given, str) and "=" in given:
        raise ValueError("Give each parameter its own --param.")
    if isinstance(given, str) and ".." in given:
        found = Range(name, _span(name, given), ordered=True)
    elif isinstance(given, str):
        words = [word.strip() for word in given.split(",")]
        found = Range(name, [read_value(name, word) for word in words if word], ordered=False)
    elif isinstance(given, list):
        found = Range(name, given, ordered=False)
    else:
        raise ValueError(f"{_FORMS} In {MANIFEST} it goes in quotes.")
    _check_values(found)
    return found


def _check_values(found: Range) -> None:
    name, values, _ = found
    if len(values) < 2:
        raise ValueError(f"It needs two values or more. {_FORMS}")
    if not found.ordered and len(values) > MOST_VALUES:
        raise ValueError(f"A list has {MOST_VALUES} values at most.")
    for value in values:
        spelt = spell_params({name: value}) if isinstance(value, Scalar) else ""
        if not (spelt and spelt.isprintable() and parse_params(spelt) == {name: value}):
            raise ValueError(f"{excerpt(repr(value))} cannot be a parameter's value.")
    if len(set(map(repr, values))) < len(values):
        raise ValueError("It has one value twice.")


def _span(name: str, text: str) -> list[Scalar]:
    span, colon, scale = map(str.strip, text.partition(":"))
    ends = [read_value(name, end.strip()) for end in span.split("..")]
    low, high = ends[0], ends[-1]
    if len(ends) > 2 or "..." in span or not (_is_number(low) and _is_number(high)):
        raise ValueError(f"A range has a number at each end, with a point for decimals. {_FORMS}")
    if colon and scale != "log":
        raise ValueError("Only :log may follow a range.")
    if low >= high:
        raise ValueError("Its first end must be below its second.")
    if colon and low <= 0:
        raise ValueError("A logarithmic range must start above 0.")
    whole = isinstance(low, int) and isinstance(high, int)
    inner = _by_ratios(low, high) if colon else _by_steps(low, high, whole)
    values = {round(each) if whole else float(each) for each in (low, *inner, high)}
    return [value for value in sorted(values) if low <= value <= high]


def _by_steps(low: float, high: float, whole: bool) -> list[Decimal]:
    """Round numbers, so that the winner is easy to copy."""
    start, end = Decimal(str(low)), Decimal(str(high))
    least = max((end - start) / (MOST_VALUES - 1), Decimal(whole))
    unit = Decimal(10) ** least.adjusted()
    step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= least)
    return [step * count for count in range(math.ceil(start / step), math.floor(end / step) + 1)]


def _by_ratios(low: float, high: float) -> list[Decimal]:
    start, end, last = math.log(low), math.log(high), MOST_VALUES - 1
    return [Decimal(f"{math.exp(start + (end - start) * n / last):.3g}") for n in range(1, last)]


def _is_number(value: object) -> TypeGuard[int | float]:
    return type(value) in (int, float)
