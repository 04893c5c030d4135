"""The rows of a table of standings, whether the results come from the database or from a file."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from arena.errors import InputError, did_you_mean
from arena.protocol.settings import Scalar

if TYPE_CHECKING:
    from arena.ratings.fit import Ratings
    from arena.ratings.results_file import ResultsFile


@dataclass(frozen=True, slots=True)
class Rank:
    """Where a player stands. The fields that `Rating` also has mean the same here."""

    player: int
    rank: int
    """From 1 within its group."""
    group: int
    elo: float
    low: float | None
    high: float | None
    matches: int
    blocks: int
    win_rate: float
    provisional: bool
    unbeaten: bool
    winless: bool
    close_to_above: bool
    """The results do not yet tell it from the one ranked just above."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing(Rank):
    """A rank with its holder. In the database's standings, `player` is a version's id."""

    bot: str
    version: int | None = None
    params: Mapping[str, Scalar] = field(default_factory=dict)
    sample: bool = False
    retired: bool = False
    faults: int = 0
    move_time_s: float | None = None
    """The mean time charged for a move; None if it was never asked for one."""

    @property
    def version_id(self) -> int:
        return self.player


def ranks(
    ratings: "Ratings", shown: Collection[int], tie_break: Callable[[int], Any] = int
) -> list[Rank]:
    """Rank the players that are shown. The others have still had their say in the ratings."""
    found: list[Rank] = []
    order = sorted(
        ratings.standings, key=lambda r: (r.group, -round(r.elo, 6), tie_break(r.player))
    )
    for rating in order:
        if rating.player not in shown:
            continue
        above = found[-1] if found and found[-1].group == rating.group else None
        close = above is not None and not ratings.distinguishable(above.player, rating.player)
        rank = above.rank + 1 if above else 1
        found.append(
            Rank(**vars(rating), rank=rank, provisional=rating.provisional, close_to_above=close)
        )
    return found


def sheet_standings(
    sheet: "ResultsFile", prior_elo: float | None, anchor: str | None
) -> list[Standing]:
    from arena.ratings.fit import DEFAULT_PRIOR_ELO, fit  # Cached standings do without numpy.

    names, folded = sheet.names, [name.casefold() for name in sheet.names]
    if anchor is not None and anchor.casefold() not in folded:
        raise InputError(f"The file has no player {anchor!r}.{did_you_mean(anchor, names)}")
    ratings = fit(
        sheet.results,
        winner_only=sheet.winner_only,
        prior_elo=DEFAULT_PRIOR_ELO if prior_elo is None else prior_elo,
        anchor=None if anchor is None else folded.index(anchor.casefold()),
    )
    return [
        Standing(**asdict(rank), bot=names[rank.player])
        for rank in ranks(ratings, range(len(names)))
    ]
