"""One version of a bot on one ladder, for its page and its JSON."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arena.errors import InputError
from arena.ratings.fit import HeadToHead
from arena.store.bots import Version, list_versions, split_reference
from arena.store.ladders import Ladder
from arena.store.standings.analysis import Analysis
from arena.store.standings.ranking import Standing
from arena.text import counted
from arena.web.context import RequestContext


class Rival(NamedTuple):
    row: Standing
    record: HeadToHead


@dataclass(frozen=True)
class Career:
    ladder: Ladder
    versions: dict[int, Standing]
    """How each of the bot's rated versions stands among all versions, by its id."""
    listed: Standing | None
    """Its row on the leaderboard, unless it is retired."""
    field: Sequence[Standing]
    """Every version on the ladder."""
    bots: int
    """How many rows its group has on the leaderboard."""
    is_split: bool
    """Whether the leaderboard has several groups."""
    matches: int


def find_bot(
    context: RequestContext, reference: str, sample: bool
) -> tuple[list[Version], Version | None]:
    """Return a bot's versions, and the one that `name@3` names.

    Where a sample and a user's bot share a name, `sample` chooses between them.
    """
    name, number = split_reference(reference)
    named = list_versions(context.database, name)
    versions = [each for each in named if each.sample == sample] or named
    chosen = next((each for each in versions if each.number == number), None)
    if number is not None and chosen is None:
        raise InputError(f"There is no {reference}: it has {counted(len(versions), 'version')}.")
    return versions, chosen


def career_on(context: RequestContext, ladder: Ladder, versions: Sequence[Version]) -> Career:
    ids = {each.id for each in versions}
    every = context.stats.standings(ladder, all_versions=True)
    board = context.stats.standings(ladder).rows
    listed = next((row for row in board if row.version_id in ids), None)
    return Career(
        ladder=ladder,
        versions={row.version_id: row for row in every.rows if row.version_id in ids},
        listed=listed,
        field=every.rows,
        bots=sum(not listed or row.group == listed.group for row in board),
        is_split=any(row.group for row in board),
        matches=every.matches,
    )


def rivals_of(version: Version, field: Sequence[Standing], analysis: Analysis) -> list[Rival]:
    """Return those that it has met, strongest first."""
    met = (Rival(row, analysis.rivalries.between(version.id, row.version_id)) for row in field)
    return [rival for rival in met if any(rival.record)]
