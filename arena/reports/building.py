"""Making a bot's report from its matches on one ladder, rated or not."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from arena.errors import InputError
from arena.ratings.payoff import payoff
from arena.reports import model
from arena.reports.losses import worth_opening
from arena.reports.replays import Replays
from arena.reports.sittings import Sitting, matches_of, read_sittings
from arena.reports.tally import Tally, against_the_rest, is_noise
from arena.store.bots import Version, list_versions, versions_by_id
from arena.store.engine.database import Database
from arena.store.faults import cause_of
from arena.store.ladders import Ladder
from arena.store.matches import count_matches, ladders_played, page_of_matches
from arena.store.standings.leaderboard import ladder_standings, tournament_standings

DEFAULT_LIMIT = 5000
MOST_MATCHES = 100_000
_MOST_MOVES = 150_000
"""Replaying these takes a few seconds. A limit that the user gives lifts it."""
_LENGTHS = 4
_MOST_OPPONENTS = 12
_MOST_CAUSES = 20
_EVEN = model.Share(share=0.5, low=0.5, high=0.5, count=0)


def build_report(
    database: Database,
    version: Version,
    ladder: Ladder,
    *,
    tournament_id: int | None = None,
    limit: int | None = None,
    sealing: bool = False,
) -> model.Report | None:
    """None if it has no match to report on. With `sealing`, deals still in play are left out."""
    if limit is not None and not 1 <= limit <= MOST_MATCHES:
        raise InputError(f"--limit must be from 1 to {MOST_MATCHES:,}.")
    wanted, size = matches_of(version, ladder.id, tournament_id), limit or DEFAULT_LIMIT
    if not (sittings := read_sittings(database, version, wanted, size, sealing=sealing)):
        return None
    most_moves = math.inf if limit else _MOST_MOVES
    replays, ahead = Replays(database, sittings, most_moves), _ahead_of(sittings, ladder)
    theirs: Mapping[str, Tally] = {}
    if (best := _best_other(database, version, ladder, ahead, tournament_id)) and replays.measures:
        # Where the two met most, they had the same opposition.
        met = Counter(each.match.tournament_id for each in sittings if best in each.match.versions)
        its = matches_of(best, ladder.id, max(met, key=met.__getitem__, default=tournament_id))
        its_sittings = read_sittings(database, best, its, replays.matches, sealing=sealing)
        theirs = Replays(database, its_sittings, most_moves / 2).measures
    by_seat: defaultdict[int, Tally] = defaultdict(Tally)
    for each in sittings:
        by_seat[each.seat].add(each.deal, each.won)
    seats = sorted(by_seat)
    others = ladders_played(database, version.id)
    return model.Report(
        **_named(version),
        newer=_newer(database, version, ladder),
        game=ladder.game,
        ladder=ladder.id,
        players=ladder.players,
        matches=len({each.match.id for each in sittings}),
        older=max(0, count_matches(database, wanted) - size),
        replayed=replays.matches,
        won=Tally.of(by_seat.values()).share(),
        by_opponent=_by_opponent(ahead),
        by_seat=[
            model.BySeat(seat=seat, **row)
            for seat, row in zip(seats, against_the_rest([by_seat[n] for n in seats]), strict=True)
        ],
        by_length=_by_length(replays.wins_by_rounds),
        best=model.Rival(**_named(best)) if best else None,
        measures=_measures(replays.measures, theirs),
        faults=_faults(sittings),
        time=_time_used(sittings, ladder),
        losses=worth_opening(sittings, replays.rounds),
        other_ladders=[e.id for e in others if e.game == ladder.game and e.id != ladder.id],
    )


def _named(version: Version) -> dict[str, Any]:
    return {"bot": version.name, "version": version.number, "alone": version.alone}


def _newer(database: Database, version: Version, ladder: Ladder) -> int | None:
    for each in reversed(list_versions(database, version.name)):
        later = each.bot_id == version.bot_id and each.number > version.number
        if later and page_of_matches(database, matches_of(each, ladder.id, None), size=1).matches:
            return each.number
    return None


def _ahead_of(sittings: Sequence[Sitting], ladder: Ladder) -> list[tuple[Version, Tally]]:
    """For the opponents that it met most. As on a ladder, two losers may be no pair."""
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    versions = {}
    for each in sittings:
        own, place = each.match.versions[each.seat].id, each.record.place
        for version, other in zip(each.match.versions, each.match.seats, strict=True):
            if version.id != own and not (ladder.winner_only and place == other.place > 1):
                versions[version.id] = version
                tallies[version.id].add(
                    each.deal, payoff((place, other.place), 0, winner_only=False)
                )
    most_met = sorted(tallies, key=lambda key: -len(tallies[key]))[:_MOST_OPPONENTS]
    met = [(versions[key], tallies[key]) for key in most_met]
    return sorted(met, key=lambda pair: pair[1].share().share)


def _by_opponent(ahead: Sequence[tuple[Version, Tally]]) -> list[model.ByOpponent]:
    shares = [(version, tally.share()) for version, tally in ahead]
    return [
        model.ByOpponent(**_named(version), **dict(share), noise=is_noise(share, _EVEN, len(ahead)))
        for version, share in shares
    ]


def _best_other(
    database: Database,
    version: Version,
    ladder: Ladder,
    ahead: Sequence[tuple[Version, Tally]],
    tournament_id: int | None,
) -> Version | None:
    """The leader of the standings, or else the opponent that it surely does worst against."""
    if tournament_id is not None:
        rows = tournament_standings(database, tournament_id).rows
    else:
        rows = ladder_standings(database, ladder.id, allow_lag=True).rows
    if ids := [row.version_id for row in rows if row.bot != version.name][:1]:
        with database.read() as connection:
            return versions_by_id(connection, ids)[ids[0]]
    return min(ahead, key=lambda pair: pair[1].share().high)[0] if ahead else None


def _by_length(wins: Mapping[int, Tally]) -> list[model.ByLength]:
    """In up to four groups, as nearly equal as whole rounds allow."""
    groups: defaultdict[int, list[int]] = defaultdict(list)
    total, before = sum(map(len, wins.values())), 0
    for rounds in sorted(wins):
        groups[int(_LENGTHS * (before + len(wins[rounds]) / 2) / total)].append(rounds)
        before += len(wins[rounds])
    rows = against_the_rest([Tally.of(wins[n] for n in group) for group in groups.values()])
    return [
        model.ByLength(min_rounds=group[0], max_rounds=group[-1], **row)
        for group, row in zip(groups.values(), rows, strict=True)
    ]


def _measures(ours: Mapping[str, Tally], theirs: Mapping[str, Tally]) -> list[model.Measure]:
    names, found = sorted({*ours, *theirs}), []
    for name in names:
        own, best = (each[name].share() if name in each else None for each in (ours, theirs))
        noise = is_noise(own, best, len(names))
        found.append(model.Measure(name=name, own=own, best=best, noise=noise))
    return found


def _faults(sittings: Sequence[Sitting]) -> list[model.Faults]:
    faults = [(each.match.id, fault) for each in sittings if (fault := each.record.fault)]
    keyed = [((fault.kind, cause_of(fault.reason)), (match, fault)) for match, fault in faults]
    latest = dict(reversed(keyed))
    found = []
    for (kind, cause), count in Counter(key for key, _ in keyed).most_common(_MOST_CAUSES):
        match, fault = latest[kind, cause]
        found.append(
            model.Faults(kind=kind, count=count, match=match, move=fault.move, reason=fault.reason)
        )
    return found


def _time_used(sittings: Sequence[Sitting], ladder: Ladder) -> model.TimeUsed:
    records = [each.record for each in sittings]
    asked = sum(each.asked for each in records)
    return model.TimeUsed(
        move_s=round(sum(each.time_s for each in records) / asked, 6) if asked else None,
        slowest_s=round(max(each.slowest_s for each in records), 6),
        limit_s=ladder.move_time_s,
    )
