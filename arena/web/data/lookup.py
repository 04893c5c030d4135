"""Finding what a request names, for the pages and the API alike."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import HTTPException, Query
from pydantic import BaseModel, BeforeValidator, Field

from arena.errors import ArenaError, InputError
from arena.store.bots import Version, list_versions, split_reference, versions_by_id
from arena.store.matches import (
    MatchFilter,
    MatchPage,
    MatchSummary,
    WholeMatch,
    get_match,
    page_of_matches,
)
from arena.store.tournaments import Tournament, get_tournament, list_tournaments
from arena.web.context import RequestContext

SEALED = (
    "This deal is still being played at other tables. Its replay opens when they have finished."
)

_Blank = BeforeValidator(lambda given: (given.strip() if isinstance(given, str) else given) or None)
"""A form sends its empty fields too."""
_Id = Annotated[Annotated[int, Field(ge=0, lt=2**31)] | None, _Blank]
_Name = Annotated[Annotated[str, Field(max_length=100)] | None, _Blank]

Seat = Annotated[
    int | None, Query(ge=0, description="Tell only what this seat knew. By default, everything.")
]


class MatchQuery(BaseModel):
    bot: _Name = Field(
        default=None, description="A bot that played: `name`, or `name@3` or `name@latest` for one."
    )
    opponent: _Name = Field(default=None, description="Another bot at the same table.")
    result: Annotated[Literal["won", "lost"] | None, _Blank] = Field(
        default=None, description="`won` if a seat of `bot` came first, `lost` if none did."
    )
    fault: bool = Field(
        default=False, description="Only where `bot` faulted, or anyone if none is named."
    )
    like: _Id = Field(
        default=None, description="A match's id: only where `bot` faulted as it did in that one."
    )
    rated: bool = Field(default=False, description="Only those that count on their ladder.")
    not_excluded: bool = Field(default=False, description="Leave out excluded tournaments.")
    ladder: _Id = Field(default=None, description="A ladder's id.")
    tournament: _Id = Field(default=None, description="A tournament's id.")
    before: _Id = Field(
        default=None, description="Only ids below this: give the last page's `older`."
    )
    limit: int = Field(default=30, ge=1, le=200, description="How many matches a page holds.")


def all_tournaments(context: RequestContext) -> list[Tournament]:
    """Return those that the reader may see, the newest first."""
    every = list_tournaments(context.found) if context.found else []
    return list(filter(context.visibility.sees, every))


def find_tournament(context: RequestContext, tournament_id: int) -> Tournament:
    tournament = get_tournament(context.database, tournament_id)
    if not context.visibility.sees(tournament):
        raise HTTPException(403, "This is a grading. Only the organiser sees its standings.")
    return tournament


def match_filter(context: RequestContext, query: MatchQuery) -> MatchFilter:
    wanted = MatchFilter(query.tournament, query.ladder, query.bot, opponent=query.opponent)
    wanted = replace(wanted, result=query.result, faulted=query.fault, rated=query.rated)
    wanted = replace(wanted, not_excluded=query.not_excluded)
    if query.like is None or query.bot is None:
        return wanted
    # Which faults share a reason is as private as the reasons.
    versions = list_versions(context.database, split_reference(query.bot)[0])
    is_own = all(map(context.visibility.owns, versions))
    return replace(wanted, fault_like=query.like, same_cause=is_own)


def champions(context: RequestContext, tournaments: Iterable[Tournament]) -> dict[int, Version]:
    """The winner of each of these that has one, by the tournament's id."""
    won = {
        each.id: each.conclusion["champion"]
        for each in tournaments
        if "champion" in each.conclusion
    }
    with context.database.read() as connection:
        versions = versions_by_id(connection, won.values())
    return {tournament_id: versions[champion] for tournament_id, champion in won.items()}


def find_matches(context: RequestContext, query: MatchQuery) -> MatchPage:
    if query.result and not query.bot:
        raise HTTPException(422, f"Name the bot that {query.result} the matches.")
    if context.found is None:
        return MatchPage((), older=None)
    wanted = context.visibility.narrow(match_filter(context, query))
    return page_of_matches(context.database, wanted, before=query.before, size=query.limit)


def find_match(context: RequestContext, match_id: int, *, with_logs: bool = False) -> MatchSummary:
    """Unlike a replay, this does not need the game to be installed."""
    visible = context.visibility.narrow(MatchFilter())
    newest = page_of_matches(
        context.database, visible, before=match_id + 1, size=1, with_logs=with_logs
    ).matches
    if newest and newest[0].id == match_id:
        return newest[0]
    hint = f" The latest is match {newest[0].id}." if newest else ""
    raise InputError(f"There is no match {match_id}.{hint}")


@contextmanager
def replaying(
    context: RequestContext, match_id: int, seat: int | None
) -> Iterator[tuple[WholeMatch, tuple[int, ...]]]:
    """Yield a match that may be replayed, and the seats whose logs the reader may have."""
    summary = find_match(context, match_id)
    if seat is not None and seat >= len(summary.seats):
        raise InputError(f"Match {match_id} has the seats 0 to {len(summary.seats) - 1}.")
    disclosure = context.visibility.of_match(context.database, summary)
    if disclosure.sealed:
        raise HTTPException(403, SEALED)
    try:
        yield get_match(context.database, match_id), disclosure.logs_of
    except ArenaError:
        raise
    except Exception as error:  # A damaged record, or a plug-in whose rules have changed.
        raise HTTPException(
            409, f"Match {match_id} no longer replays. To learn why: arena verify"
        ) from error
