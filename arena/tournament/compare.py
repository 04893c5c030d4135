"""Is NEW better than OLD? Both get the same deals, seats and opponents until that is sure."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from arena.bots.source.samples import competent_samples
from arena.errors import ArenaError
from arena.games.chance import derive
from arena.games.contract import AnyGame
from arena.games.rng import StableRandom
from arena.protocol.record import MatchRecord
from arena.ratings.comparison import DEFAULT_MARGIN_ELO, Comparison, seats_tried
from arena.ratings.payoff import payoff
from arena.referee.job import Block, Played
from arena.store.engine.database import Database
from arena.store.tournaments import Kind, create_tournament, finish_tournament
from arena.tournament.dispatch import deal_seed
from arena.tournament.field import Entry, distinct, enter, sample_entries
from arena.tournament.resolve import Resolved
from arena.tournament.run import Run, Stage

DEFAULT_MAX_MATCHES = 20_000


@dataclass(frozen=True)
class ComparePlan:
    asked: Resolved
    opponents: Sequence[Entry]
    margin_elo: float

    @property
    def notes(self) -> list[str]:
        """What to tell the user before the matches start."""
        new, old = self.asked.bots[:2]
        notes = self.asked.notes([new, old, *self.opponents])
        if new.identity == old.identity:
            notes.append(f"{new.typed} and {old.typed} are the very same bot.")
        return notes


def plan_comparison(asked: Resolved, margin_elo: float | None = None) -> ComparePlan:
    """The bots are NEW, OLD and then any opponents. Nothing is stored."""
    game = asked.conditions.game
    margin_elo = DEFAULT_MARGIN_ELO if margin_elo is None else margin_elo
    Comparison(game.players, winner_only=game.winner_only, margin_elo=margin_elo)
    opponents = distinct(asked.bots[2:]) or sample_entries(competent_samples(game.name))
    return ComparePlan(asked, opponents, margin_elo)


class CompareRun(Run):
    """A comparison, stored as an unrated tournament so that its matches can be looked at."""

    stops_early = True

    def __init__(self, database: Database, plan: ComparePlan) -> None:
        self.plan = plan
        asked, setup, game = plan.asked, plan.asked.conditions.setup, plan.asked.conditions.game
        # OLD goes first, so that of two new files with one name it gets the lower number.
        entries = [asked.bots[1], asked.bots[0], *plan.opponents]
        self.old, self.new, *self.opponents = enter(database, entries, as_latest=False)
        self.test = Comparison(
            game.players, winner_only=game.winner_only, margin_elo=plan.margin_elo
        )
        stored = create_tournament(
            database,
            game=game,
            clock=setup.clock,
            seed=asked.seed,
            schedule="compare",
            settings=asked.conditions.settings | {"margin_elo": plan.margin_elo},
            entrant_ids=[*dict.fromkeys(v.id for v in (self.new, self.old, *self.opponents))],
            planned=None,
            rated=False,
            kind=Kind.COMPARE,
        )
        size = 2 * seats_tried(game.players)
        blocks = -(-(asked.request.matches or DEFAULT_MAX_MATCHES) // size)
        super().__init__(database, stored, setup, size, blocks * size)

    @property
    def matches(self) -> int:
        """How many the verdict rests on. Those that workers had played beyond are not kept."""
        return self.test.blocks * self.block_size

    def stages(self) -> Iterator[Stage]:
        yield Stage([map(self._block, range(self.total // self.block_size))], self.total)

    def take(self, played: list[Played]) -> list[Played]:
        seats, game = self._draw(played[0].block)[0], self.setup.game
        earned = [_payoff(each.record, seats[each.rotation // 2], game) for each in played]
        self.test.add_block(earned[::2], earned[1::2])
        self.decided = self.test.decided
        return played

    def conclusion(self) -> dict[str, object]:
        found = {"new": self.new.id, "old": self.old.id, "verdict": self.test.verdict.value}
        return found | self.test.difference()._asdict()

    def cut_short(self) -> None:
        with suppress(ArenaError):
            finish_tournament(self.database, self.tournament.id, self.conclusion())

    def _block(self, number: int) -> Block:
        """Rotations 2k and 2k + 1 put NEW and then OLD in the kth of the seats that are tried."""
        seats, others = self._draw(number)
        rivals = (self.new.id, self.old.id)
        seatings = [(*others[:seat], bot, *others[seat:]) for seat in seats for bot in rivals]
        return Block(number, deal_seed(self.tournament.seed, number), tuple(seatings))

    def _draw(self, number: int) -> tuple[list[int], list[int]]:
        """A block's seats and opponents. They are random, so all blocks are alike to the test."""
        rng = StableRandom(derive(self.tournament.seed, "opponents", number))
        players = self.setup.game.players
        others = draw_opponents([version.id for version in self.opponents], players - 1, rng)
        return sorted(rng.sample(range(players), seats_tried(players))), others


def draw_opponents(opponents: Sequence[int], seats: int, rng: StableRandom) -> list[int]:
    """Fill the seats in random order, giving each opponent as nearly the same number as can be."""
    each, spare = divmod(seats, len(opponents))
    return rng.sample([*opponents] * each + rng.sample(opponents, spare), seats)


def _payoff(record: MatchRecord, seat: int, game: AnyGame) -> float:
    places, faulted = [each.place for each in record.seats], record.seats[seat].fault is not None
    return payoff(places, seat, winner_only=game.winner_only, faulted=faulted)
