"""The rows of a table of standings, whether the results come from the database or from a file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from arena.errors import InputError, did_you_mean
from arena.protocol.settings import Scalar
from arena.ratings.scale import DEFAULT_PRIOR_ELO, Rating

if TYPE_CHECKING:
    from arena.ratings.fit import Ratings
    from arena.ratings.results_file import ResultsFile


@dataclass(frozen=True, kw_only=True)
class Standing(Rating):
    """A rating with its rank and holder. In the database, `player` is a version's id."""

    rank: int
    """From 1 within its group."""
    close_to_above: bool
    """The results do not yet tell it from the one ranked just above."""
    bot: str
    version: int | None = None
    params: Mapping[str, Scalar] = field(default_factory=dict)
    sample: bool = False
    retired: bool = False
    alone: bool = True
    """Whether its bot has no other version."""
    faults: int = 0
    move_time_s: float | None = None
    """The mean time charged for a move; None if it was never asked for one."""

    @property
    def version_id(self) -> int:
        return self.player


def ranks(ratings: "Ratings", names: Mapping[int, str]) -> list[Standing]:
    """Rank the players that are named. The others have still had their say in the ratings."""
    found: list[Standing] = []
    shown = (rating for rating in ratings.standings if rating.player in names)
    # Equal ratings go by name, so that their order does not depend on ids.
    for rating in sorted(shown, key=lambda r: (r.group, -round(r.elo, 6), names[r.player])):
        above = found[-1] if found and found[-1].group == rating.group else None
        close = above is not None and not ratings.distinguishable(above.player, rating.player)
        rank, name = above.rank + 1 if above else 1, names[rating.player]
        found.append(Standing(**vars(rating), rank=rank, close_to_above=close, bot=name))
    return found


def sheet_standings(
    sheet: "ResultsFile", prior_elo: float | None, anchor: str | None
) -> list[Standing]:
    from arena.ratings.fit import fit  # Cached standings do without numpy.

    names, folded = sheet.names, [name.casefold() for name in sheet.names]
    if anchor is not None and anchor.casefold() not in folded:
        raise InputError(f"The file has no player {anchor!r}.{did_you_mean(anchor, names)}")
    ratings = fit(
        sheet.results,
        winner_only=sheet.winner_only,
        prior_elo=DEFAULT_PRIOR_ELO if prior_elo is None else prior_elo,
        anchor=None if anchor is None else folded.index(anchor.casefold()),
    )
    return ranks(ratings, dict(enumerate(names)))
