"""What each kind of result shows."""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any, cast

from arena.api._display import Bar, Page, Table
from arena.cli.render import compare, standings, tune
from arena.cli.render.compare import FAULTS_COUNT
from arena.games.options import spell_value
from arena.reports import wording
from arena.reports.model import Report
from arena.store.standings.ranking import Standing
from arena.text import counted
from arena.tournament.compare import CompareRun
from arena.tuning.run import TuneRun

Json = Mapping[str, Any]


def of_tournament(found: Json) -> Page:
    played = counted(found["matches"], "match", "matches")
    title = f"Tournament {found['tournament']} · {found['game']} · {played}"
    title += " · unrated" * (not found["rated"]) + " · unfinished" * (not found["finished"])
    champion = found["champion"] and "The champion is {bot}@{version}.".format(**found["champion"])
    return Page(title, [*_standings(found["standings"]), champion, *_faults(found)])


def of_leaderboards(boards: Sequence[Json]) -> Page:
    parts: list[str | Table] = []
    for board in boards:
        if ladder := board["ladder"]:
            played = counted(board["matches"], "match", "matches")
            place = f"tournament {n}" if (n := board["tournament"]) else f"ladder {ladder['id']}"
            title = f"{board['game']} · {ladder['players']} players · {place} · {played}"
            parts += [title, *_standings(board["standings"])]
    return Page("Leaderboard", parts or ["There are no rated matches yet."])


def of_comparison(run: CompareRun, found: Json) -> Page:
    return Page(
        compare.headline(run),
        [compare.difference(run), *_faults(found), FAULTS_COUNT * bool(found["faults"])],
    )


def of_tuning(run: TuneRun, found: Json) -> Page:
    if not (run.findings and run.comparison):
        return Page("The time ran out before any candidate had played.", [])
    rows = [
        (each.name, spell_value(each.best), each.in_words() if each.mattered else "none was shown")
        for each in run.findings.ranked
    ]
    return Page(
        tune.headline(run.comparison),
        [
            tune.difference(run.comparison),
            Table(("Parameter", "Best", "Effect"), rows, left=(0, 1, 2)),
            *tune.search_in_words(run.findings),
            f"The winner is stored as {run.comparison.new}.",
            *_faults(found),
            FAULTS_COUNT * bool(found["faults"]),
        ],
    )


def of_report(report: Report, db_argument: str) -> Page:
    parts: list[str | Table] = [wording.headline(report), wording.newer(report)]
    for section in wording.sections(report):
        headings, rows = wording.cells(section)
        bars = [Bar(s.low, s.share, s.high) if (s := line.own) else None for line in section.lines]
        parts += [section.note.strip(), Table(headings, rows, (0, len(headings) - 1), bars)]
    parts += [wording.NOISE, " ".join([wording.time_used(report), *wording.faults(report)])]
    if losses := [(each.why, f"replay({each.match}{db_argument})") for each in report.losses]:
        parts.append(Table(("Losses worth opening", ""), losses, left=(0, 1)))
    return Page(f"{report.bot}@{report.version} · {report.game} · {report.players} players", parts)


def _standings(found: Sequence[Json]) -> list[str | Table]:
    if not found:
        return ["No match has ended yet."]
    rows = [cast(Standing, SimpleNamespace(**row)) for row in found]
    labelled = zip(rows, standings.labels(rows), strict=True)
    cells = [list(map(str, standings.cells(row, label))) for row, label in labelled]
    bars = list(map(Bar._make, standings.spans(rows)))
    return [Table(standings.HEADINGS, cells, (1,), bars), *map(str, standings.legend(rows))]


def _faults(found: Json) -> list[str]:
    return [
        "{bot}@{version} had {times} ({kind}). In match {match} it {reason}".format(
            times=counted(each["count"], "fault"), **each
        )
        for each in found["faults"]
    ]
