"""Times and sizes as people type them. A ValueError says what to type instead."""

import re
from collections.abc import Mapping

_SECONDS = {
    **dict.fromkeys(["ms", "msec"], 0.001),
    **dict.fromkeys(["", "s", "sec", "secs", "second", "seconds"], 1.0),
    **dict.fromkeys(["m", "min", "mins", "minute", "minutes"], 60.0),
    **dict.fromkeys(["h", "hr", "hour", "hours"], 3600.0),
}
_BYTES = {
    prefix + suffix: float(1024**power)
    for power, prefix in enumerate("kmgt", start=1)
    for suffix in ("", "b", "ib")
}
_TERM = re.compile(r"\s*([0-9]+\.?[0-9]*|\.[0-9]+)\s*([a-z]*)\s*")

LONGEST_TIME_S = 30 * 24 * 3600


def read_time_s(given: object, *, zero_allowed: bool = False) -> float:
    """Read `250ms`, `1.5s`, `2` or `1h30m`, to the microsecond."""
    seconds = _total(str(given), _SECONDS)
    if seconds is None:
        raise ValueError("Give a time such as 250ms, 1.5s or 10m.")
    if seconds > LONGEST_TIME_S:
        raise ValueError(f"The most is {LONGEST_TIME_S // 3600}h.")
    if seconds < 0.001 and not (zero_allowed and seconds == 0):
        raise ValueError(f"It must be {'0 or ' * zero_allowed}at least 1ms.")
    return round(seconds, 6)


def read_size_bytes(given: object, *, least: str, most: str) -> int:
    """Read `512MB` or `1.5G`. A gigabyte is 1,024 megabytes, and the unit is required."""
    size, smallest, largest = (_total(str(each), _BYTES) for each in (given, least, most))
    assert smallest and largest
    if size is None:
        raise ValueError("Give a size such as 64MB or 2GB.")
    if not smallest <= size <= largest:
        raise ValueError(f"It must be from {least} to {most}.")
    return int(size)


def _total(text: str, units: Mapping[str, float]) -> float | None:
    """Add up terms such as "1h" and "30m". Only a lone term may leave out its unit."""
    total, position, text = 0.0, 0, text.lower()
    while term := _TERM.match(text, position):
        number, unit = term.groups()
        if unit not in units or (not unit and position):
            return None
        total += float(number) * units[unit]
        position = term.end()
        if not unit:
            break
    return total if 0 < position == len(text) else None
