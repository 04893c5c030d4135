"""The API's routes."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path, Query

from arena.errors import InputError
from arena.games.registry import catalogue
from arena.protocol.json_format import to_json
from arena.store.bots import Version, list_versions
from arena.store.ladders import get_ladder, list_ladders
from arena.store.matches import MatchSummary
from arena.store.standings.ranking import Standing
from arena.store.tournaments import list_entrants
from arena.text import printable
from arena.web.api import models
from arena.web.api.ignored import ignored_in, note_ignored
from arena.web.context import Context
from arena.web.data.careers import career_on, find_bot, rivals_of
from arena.web.data.lookup import (
    MatchQuery,
    Seat,
    all_tournaments,
    find_match,
    find_matches,
    find_tournament,
    replaying,
)
from arena.web.render.charts import track

router = APIRouter(
    prefix="/api/v1",
    dependencies=[Depends(note_ignored)],
    responses={"4XX": {"model": models.Failure, "description": "Unknown, malformed or sealed."}},
    generate_unique_id_function=lambda route: route.name,
)

Reference = Annotated[str, Path(description="A bot's `name`, or `name@3` for one version.")]
Sample = Annotated[bool, Query(description="Mean the sample bot, if a user's has the same name.")]


@router.get("/games")
def games() -> list[models.Game]:
    """The games that are installed."""
    return [models.Game.model_validate(game) for game in catalogue().games]


@router.get("/ladders")
def ladders(context: Context) -> list[models.Ladder]:
    """The ladders with rated matches, the one played last first."""
    found = list_ladders(context.found) if context.found else []
    return [models.Ladder.model_validate(each) for each in found]


@router.get("/ladders/{ladder_id}")
def leaderboard(
    context: Context,
    ladder_id: int,
    all_versions: Annotated[bool, Query(description="List older and retired ones too.")] = False,
) -> models.Leaderboard:
    """A ladder's standings, best first."""
    ladder = get_ladder(context.database, ladder_id)
    standings = context.stats.standings(ladder, all_versions=all_versions)
    return models.Leaderboard(
        ladder=models.Ladder.model_validate(ladder),
        matches=standings.matches,
        behind=standings.behind,
        standings=_standings(standings.rows),
    )


@router.get("/ladders/{ladder_id}/bots/{reference}")
def career(
    context: Context, ladder_id: int, reference: Reference, sample: Sample = False
) -> models.Career:
    """A bot's rating history on a ladder, and its results by opponent and by seat."""
    ladder = get_ladder(context.database, ladder_id)
    versions, chosen = find_bot(context, reference, sample)
    found = career_on(context, ladder, versions)
    rated = [each for each in versions if each.id in found.versions]
    if not rated or (chosen and chosen not in rated):
        raise InputError(f"{reference} has no rated match on ladder {ladder_id}.")
    latest = max(rated, key=lambda each: each.recency)
    version = chosen or latest
    history, analysis = context.stats.history(ladder), context.stats.analysis(ladder)
    newest = found.versions[latest.id]
    opponents = analysis and [
        {"bot": row.bot, "version": row.version, **record._asdict()}
        for row, record in rivals_of(version, found.field, analysis)
    ]
    return models.Career.model_validate(
        {
            "standing": _standings([found.versions[version.id]])[0],
            "history": None if history is None else track(history, newest, found.matches),
            "opponents": opponents,
            "seats": analysis and analysis.by_seat(version.id),
        }
    )


@router.get("/bots")
def bots(context: Context) -> list[models.Bot]:
    """Every bot with its versions, by name."""
    versions = list_versions(context.found) if context.found else []
    return [_bot(list(its)) for _, its in groupby(versions, key=lambda each: each.bot_id)]


@router.get("/bots/{name}")
def bot(context: Context, name: str, sample: Sample = False) -> models.Bot:
    """One bot with its versions."""
    return _bot(find_bot(context, name, sample)[0])


@router.get("/tournaments")
def tournaments(context: Context) -> list[models.Tournament]:
    """Every tournament, the newest first."""
    return [models.Tournament.model_validate(each) for each in all_tournaments(context)]


@router.get("/tournaments/{tournament_id}")
def tournament(context: Context, tournament_id: int) -> models.TournamentDetail:
    """A tournament, with the standings from its own matches."""
    found = find_tournament(context, tournament_id)
    versions = list_entrants(context.database, tournament_id)
    entrants = {each.id: {"bot": each.name, "version": each.number} for each in versions}
    standings = context.stats.standings(found)
    return models.TournamentDetail.model_validate(
        {
            **dict(models.Tournament.model_validate(found)),
            "seed": context.visibility.seed_of(context.database, found),
            "entrants": list(entrants.values()),
            "champion": entrants.get(found.conclusion.get("champion", 0)),
            "behind": standings.behind,
            "standings": _standings(standings.rows),
        }
    )


@router.get("/matches")
def matches(context: Context, query: Annotated[MatchQuery, Query()]) -> models.Matches:
    """A page of matches. New matches never shift the pages that follow."""
    page = find_matches(context, query)
    found = [models.Match.model_validate(_match(each)) for each in page.matches]
    return models.Matches(matches=found, older=page.older, ignored=ignored_in(context.request))


@router.get("/matches/{match_id}")
def match(context: Context, match_id: int) -> models.MatchDetail:
    """A match, with each seat's times, fault and log."""
    found = find_match(context, match_id, with_logs=True)
    disclosure = context.visibility.of_match(context.database, found)
    answer = _match(found)
    for number, (shown, seat) in enumerate(zip(answer["seats"], found.seats, strict=True)):
        readable = number in disclosure.logs_of
        shown |= {"asked": seat.asked, "time_s": seat.time_s, "slowest_s": seat.slowest_s}
        shown["fault_move"] = seat.fault and seat.fault.move
        shown["fault_reason"] = seat.fault.reason if seat.fault and readable else None
        shown["log"] = seat.log if readable else None
    return models.MatchDetail.model_validate(answer | {"sealed": disclosure.sealed})


@router.get("/matches/{match_id}/events")
def events(context: Context, match_id: int, seat: Seat = None) -> list[models.Event]:
    """What happened in a match, in order. While its deal is sealed the answer is 403."""
    with replaying(context, match_id, seat) as (found, _):
        names = [version.label for version in found.summary.versions]
        return [
            models.Event(
                move=step.move,
                event=to_json(event),
                text=printable(found.game.describe(event, names)),
            )
            for step in found.record.steps(found.game)
            for event in step.match.state.events(seat, step.log_start)
        ]


def _standings(rows: Iterable[Standing]) -> list[models.Standing]:
    found = [models.Standing.model_validate(row) for row in rows]
    for each in found:
        each.group += 1
    return found


def _bot(versions: Sequence[Version]) -> models.Bot:
    first, numbered = versions[0], [models.Version.model_validate(each) for each in versions]
    return models.Bot(
        name=first.name, sample=first.sample, retired=first.retired, versions=numbered
    )


def _match(match: MatchSummary) -> dict[str, Any]:
    return {
        "id": match.id,
        "tournament": match.tournament_id,
        "ladder": match.ladder.id,
        "game": match.ladder.game,
        "block": match.block,
        "moves": match.moves,
        "played_at": match.played_at,
        "seats": match.seats_json(),
        "uncounted": match.uncounted,
    }
