"""A stored tournament with a schedule: its rounds so far, and playing the rest of them."""

import itertools
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from arena.referee.job import Block, Setup
from arena.store.engine.database import Database
from arena.store.faults import fault_summary, faults_json
from arena.store.model_usage import usage_as_json
from arena.store.recording import recorded_results, recorded_rotations
from arena.store.standings.as_json import standings_json
from arena.store.standings.leaderboard import tournament_standings
from arena.store.tournaments import (
    Tournament,
    list_entrants,
    load_rounds,
    store_round,
)
from arena.tournament.dispatch import deal_seed
from arena.tournament.run import Run, Stage
from arena.tournament.schedules import make_schedule
from arena.tournament.schedules.rounds import Finisher, History, Pairing, Round, Schedule
from arena.tournament.schedules.scores import Scores

_BLOCKS_A_QUERY = 500


class ScheduledRun(Run):
    """A first run and a resumed one are the same."""

    def __init__(self, database: Database, tournament: Tournament, setup: Setup) -> None:
        schedule = self._schedule = stored_schedule(database, tournament)
        super().__init__(database, tournament, setup, schedule.block_size, schedule.total_matches)
        self._history: list[tuple[Round, Scores]] = []

    def stages(self) -> Iterator[Stage]:
        if self._schedule.needs_results:
            for round in self._rounds():
                yield Stage(self._pods([round]), round.block_numbers.stop * self.block_size)
        else:
            yield Stage(self._pods(self._rounds()), self.total)

    def conclusion(self) -> dict[str, object]:
        champion = self._schedule.champion(self._history)
        return {} if champion is None else {"champion": champion}

    def to_dict(self) -> dict[str, Any]:
        """What --json prints."""
        database, tournament = self.database, self.tournament
        history = finished_rounds(database, tournament, self._schedule)
        return {
            "tournament": tournament.id,
            "game": tournament.ladder.game,
            "schedule": tournament.schedule,
            "rated": tournament.rated,
            "finished": tournament.finished_at is not None,
            "planned": tournament.planned,
            "matches": tournament.matches,
            "moves": tournament.moves,
            "asked": tournament.asked,
            "standings": standings_json(tournament_standings(database, tournament.id).rows),
            "faults": faults_json(fault_summary(database, tournament.id)),
            "tokens": usage_as_json(database, tournament.id),
            **self._rounds_json(history),
        }

    def _rounds_json(self, history: History) -> dict[str, object]:
        versions, schedule = {version.id: version for version in self.entrants}, self._schedule

        def named(entrant: int) -> dict[str, object]:
            return {"bot": versions[entrant].name, "version": versions[entrant].number}

        def finisher(row: Finisher) -> dict[str, object]:
            share = round(row.share, 4)
            return named(row.entrant) | {"seed": row.seed, "share": share, "advances": row.advances}

        champion = self.tournament.conclusion.get("champion")
        found: dict[str, object] = {"champion": champion and named(champion)}
        if (stages := schedule.bracket(history)) is not None:
            found["bracket"] = [
                {
                    "title": stage.title,
                    "tables": [list(map(finisher, table)) for table in stage.tables],
                    "byes": list(map(named, stage.byes)),
                }
                for stage in stages
            ]
        if rows := schedule.standings(history):
            found["swiss"] = [
                named(entrant) | {"points": float(points), "opposition": float(opposition)}
                for entrant, points, opposition in rows
            ]
        return found

    def _rounds(self) -> Iterator[Round]:
        """Draw and store each round. If results matter, play one out before asking for the next."""
        database, id, schedule = self.database, self.tournament.id, self._schedule
        while drawn := schedule.next_round(self._history):
            round = Round.from_json(store_round(database, id, drawn.number, drawn.to_json()))
            yield round
            scores = round_scores(database, id, round) if schedule.needs_results else Scores()
            self._history.append((round, scores))

    def _pods(self, rounds: Iterable[Round]) -> Iterator[Iterator[Block]]:
        for round in rounds:
            for _, pairings in itertools.groupby(self._schedule.blocks(round), attrgetter("pod")):
                yield self._unplayed(pairings)

    def _unplayed(self, pairings: Iterator[Pairing]) -> Iterator[Block]:
        while piece := list(itertools.islice(pairings, _BLOCKS_A_QUERY)):
            numbers = range(piece[0].number, piece[-1].number + 1)
            recorded = recorded_rotations(self.database, self.tournament.id, numbers)
            for number, _, seatings in piece:
                done = recorded.get(number, frozenset())
                if len(done) < len(seatings):
                    yield Block(number, deal_seed(self.tournament.seed, number), seatings, done)


def stored_schedule(database: Database, tournament: Tournament) -> Schedule:
    """The schedule, whose entrants are the ids of versions."""
    assert tournament.planned is not None
    fillers = tuple(tournament.settings.get("fillers", ()))
    ids = [each.id for each in list_entrants(database, tournament.id) if each.id not in fillers]
    players = tournament.ladder.players
    schedule = make_schedule(tournament.schedule, ids, players, tournament.planned, tournament.seed)
    schedule.fillers = fillers
    return schedule


def finished_rounds(database: Database, tournament: Tournament, schedule: Schedule) -> History:
    """The rounds whose matches are all recorded, if the schedule goes by results."""
    if not schedule.needs_results:
        return []
    rounds = map(Round.from_json, load_rounds(database, tournament.id))
    whole = itertools.takewhile(
        lambda round: round.block_numbers.stop * schedule.block_size <= tournament.matches, rounds
    )
    return [(round, round_scores(database, tournament.id, round)) for round in whole]


def round_scores(database: Database, tournament_id: int, round: Round) -> Scores:
    scores = Scores()
    for numbers in _in_pieces(round.block_numbers):
        for result in recorded_results(database, tournament_id, numbers):
            scores.add(result.seating, result.places)
    return scores


def _in_pieces(numbers: range) -> Iterator[range]:
    return (numbers[at : at + _BLOCKS_A_QUERY] for at in range(0, len(numbers), _BLOCKS_A_QUERY))
