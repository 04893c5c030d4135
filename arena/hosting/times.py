"""Dates with times, read as an organiser writes them and always shown with their zone.

A ValueError says what to write instead.
"""

from datetime import date, datetime, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from arena.errors import did_you_mean

_EXAMPLE = "such as 2027-03-12 17:00:00, or 2027-03-12T17:00:00+01:00 with its offset from UTC"


def read_zone(given: object) -> tzinfo:
    known = {name.lower(): name for name in available_timezones()}
    name = str(given).lower().replace(" ", "_")
    if name not in known:
        hint = did_you_mean(str(given), known.values()) or " Give a name such as Europe/Paris."
        raise ValueError(hint.lstrip())
    return ZoneInfo(known[name])


def read_moment(given: object, zone: tzinfo | None) -> datetime:
    """Read a TOML date-time or ISO text. Without an offset it is in `zone`, or this machine's."""
    text = given.isoformat() if isinstance(given, date) else str(given).strip()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    # A date alone could mean the start of that day or its end.
    if moment is None or ":" not in text or not 1971 <= moment.year <= 9000:
        raise ValueError(f"Give a date and a time, {_EXAMPLE}.")
    if moment.tzinfo:
        return moment
    early, late = (moment.replace(tzinfo=zone, fold=fold).astimezone() for fold in (0, 1))
    if early != late:
        raise ValueError(
            "The clocks change then, so it comes twice or never. "
            "Add its offset from UTC, as in 2027-10-31T02:30:00+01:00."
        )
    return early


def moment_text(moment: datetime, zone: tzinfo | None) -> str:
    """Return "Fri 12 Mar 2027, 17:00 CET (UTC+01:00)", with seconds if there are any."""
    local = moment.astimezone(zone)
    clock = f"{local:%H:%M:%S}".removesuffix(":00")
    offset, name = f"UTC{local.replace(microsecond=0).isoformat()[19:]}", local.tzname() or ""
    where = "UTC" if name == "UTC" else f"{name} ({offset})" if name.isalpha() else offset
    return f"{local:%a} {local.day} {local:%b %Y}, {clock} {where}"
