"""Is NEW better than OLD? Both get the same deals, seats and opponents until that is sure."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from arena.bots.source.samples import competent_samples
from arena.errors import ArenaError
from arena.games.chance import derive
from arena.games.contract import AnyGame
from arena.games.rng import StableRandom
from arena.ratings.comparison import DEFAULT_MARGIN_ELO, Comparison
from arena.ratings.payoff import payoff
from arena.referee.job import Block, Played
from arena.store.bots import load_programs
from arena.store.engine.database import Database
from arena.store.tournaments import Kind, create_tournament, finish_tournament
from arena.tournament.dispatch import Dispatcher, deal_seed
from arena.tournament.field import Entry, distinct, enter, resolve_bot, sample_entries
from arena.tournament.ordering import Ordering
from arena.tournament.plan import Conditions, conditions_for, make_seed
from arena.tournament.recorder import Recorder
from arena.tournament.request import Request
from arena.workers.contract import Workers

DEFAULT_MAX_MATCHES = 20_000


@dataclass(frozen=True)
class ComparePlan:
    conditions: Conditions
    new: Entry
    old: Entry
    opponents: Sequence[Entry]
    margin_elo: float
    most_blocks: int
    seed: bytes
    import_failures: Sequence[str] = ()

    @property
    def notes(self) -> list[str]:
        """What to tell the user before the matches start."""
        notes = [note for entry in (self.new, self.old, *self.opponents) for note in entry.notes]
        notes += self.import_failures
        if self.new.identity == self.old.identity:
            notes.append(f"{self.new.typed} and {self.old.typed} are the very same bot.")
        return list(dict.fromkeys(filter(None, [*notes, self.conditions.notice])))

    @property
    def block_size(self) -> int:
        return 2 * self.conditions.setup.game.players

    @property
    def most_matches(self) -> int:
        return self.most_blocks * self.block_size


def plan_comparison(
    request: Request, new: str, old: str, margin_elo: float | None = None, db: str | None = None
) -> ComparePlan:
    """Check everything and store nothing. The request gives the opponents and the most matches."""
    game = request.rules()
    margin_elo = DEFAULT_MARGIN_ELO if margin_elo is None else margin_elo
    Comparison(game.players, winner_only=game.winner_only, margin_elo=margin_elo)
    conditions = conditions_for(game, request)
    rivals = [resolve_bot(typed, game.name, db) for typed in (new, old)]
    opponents = distinct(resolve_bot(typed, game.name, db) for typed in request.bots)
    opponents = opponents or sample_entries(competent_samples(game.name))
    failures = conditions.inspect([*rivals, *opponents])
    blocks = -(-(request.matches or DEFAULT_MAX_MATCHES) // (2 * game.players))
    seed = make_seed(request.seed)
    return ComparePlan(
        conditions, rivals[0], rivals[1], opponents, margin_elo, blocks, seed, failures
    )


class CompareRun:
    """A comparison, stored as an unrated tournament so that its matches can be looked at."""

    def __init__(self, database: Database, plan: ComparePlan) -> None:
        self._database = database
        self.plan = plan
        setup = plan.conditions.setup
        # OLD goes first, so that of two new files with one name it gets the lower number.
        entries = [plan.old, plan.new, *plan.opponents]
        self.old, self.new, *self.opponents = enter(database, entries, as_latest=False)
        self.entrants = list({v.id: v for v in (self.new, self.old, *self.opponents)}.values())
        self.test = Comparison(
            setup.game.players, winner_only=setup.game.winner_only, margin_elo=plan.margin_elo
        )
        self.tournament_id = create_tournament(
            database,
            game=setup.game,
            clock=setup.clock,
            seed=plan.seed,
            schedule="compare",
            settings=plan.conditions.settings | {"margin_elo": plan.margin_elo},
            entrant_ids=[version.id for version in self.entrants],
            planned=None,
            rated=False,
            kind=Kind.COMPARE,
        ).id

    @property
    def matches(self) -> int:
        """How many the verdict rests on. Those that workers had played beyond are not kept."""
        return self.test.blocks * self.plan.block_size

    def play(self, workers: Workers, on_progress: Callable[[int, int], None]) -> None:
        """Play until `test` has a verdict or the budget ends. Jobs may be left with `workers`."""
        try:
            self._play(workers, on_progress)
        except BaseException:
            with suppress(ArenaError):
                self._finish()
            raise
        self._finish()

    def _play(self, workers: Workers, on_progress: Callable[[int, int], None]) -> None:
        plan, setup = self.plan, self.plan.conditions.setup
        programs = load_programs(self._database, (version.id for version in self.entrants))
        dispatcher = Dispatcher(workers, setup, programs, may_stop_early=True)
        ordering, arrived = Ordering(), 0
        with Recorder(self._database, self.tournament_id, plan.block_size) as recorder:
            for played in dispatcher.play([ordering.expecting(self._blocks())], plan.most_matches):
                ordering.add(played)
                for block in ordering.whole_blocks():
                    recorder.add(block)
                    self.test.add_block(*_payoffs(block, setup.game))
                    if self.test.decided:
                        return
                recorder.write_if_due()
                arrived += len(played)
                on_progress(arrived, plan.most_matches)

    def _finish(self) -> None:
        conclusion = {"new": self.new.id, "old": self.old.id, "verdict": self.test.verdict.value}
        finish_tournament(
            self._database, self.tournament_id, conclusion | self.test.difference()._asdict()
        )

    def _blocks(self) -> Iterator[Block]:
        plan, opponents = self.plan, [version.id for version in self.opponents]
        for number in range(plan.most_blocks):
            rng = StableRandom(derive(plan.seed, "opponents", number))
            others = draw_opponents(opponents, plan.conditions.setup.game.players - 1, rng)
            seatings = paired_seatings(self.new.id, self.old.id, others)
            yield Block(number, deal_seed(plan.seed, number), seatings)


def draw_opponents(opponents: Sequence[int], seats: int, rng: StableRandom) -> list[int]:
    """Fill the seats in random order, giving each opponent as nearly the same number as can be."""
    each, spare = divmod(seats, len(opponents))
    return rng.sample([*opponents] * each + rng.sample(opponents, spare), seats)


def paired_seatings(new: int, old: int, others: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """Rotations 2k and 2k + 1 put NEW and then OLD in seat k, with `others` in turn after them."""
    seats = len(others) + 1
    return tuple(
        (*others[seats - 1 - seat :], rival, *others[: seats - 1 - seat])
        for seat in range(seats)
        for rival in (new, old)
    )


def _payoffs(block: Sequence[Played], game: AnyGame) -> tuple[list[float], list[float]]:
    earned = []
    for played in block:
        seats, seat = played.record.seats, played.rotation // 2
        places, faulted = [each.place for each in seats], seats[seat].fault is not None
        earned.append(payoff(places, seat, winner_only=game.winner_only, faulted=faulted))
    return earned[::2], earned[1::2]
