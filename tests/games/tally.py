"""A tiny game for testing what surrounds a game: seats add to their own tallies, in turn."""

from dataclasses import dataclass

from arena.errors import InputError
from arena.games.contract import Game, Result, State
from arena.games.options import Option


@dataclass(frozen=True)
class Add:
    amount: int


@dataclass(frozen=True)
class Tallies:
    by_seat: tuple[int, ...]


@dataclass(frozen=True)
class Added:
    seat: int
    amount: int | None
    """None for the other seats."""


class TallyState(State):
    """In the first round a seat may add 0, 1 or 2. In the second, if there is one, it adds 1."""

    def __init__(self, players, rounds):
        super().__init__()
        self.tallies = [0] * players
        self.made = 0
        self.length = players * rounds

    def view(self, seat):
        return Tallies(tuple(self.tallies))

    def legal_actions(self):
        return [Add(0), Add(1), Add(2)] if self.made < len(self.tallies) else [Add(1)]

    def default_action(self):
        return self.legal_actions()[0]

    def all_cards(self):
        return ()

    def scores(self):
        return self.tallies

    def _advance(self, action):
        seat = self.to_move
        self.tallies[seat] += action.amount
        self.tell([seat], Added(seat, action.amount), others=Added(seat, None))
        self.made += 1
        self.to_move = self.made % len(self.tallies)
        if self.made == self.length:
            self.result = Result.from_scores(self.tallies)


class Tally(Game):
    name = "tally"
    title = "Tally"
    summary = "Add the most."
    table_sizes = range(2, 5)
    default_players = 3
    option_specs = (
        Option("rounds", 2, range(1, 10), "How many rounds."),
        Option("teams", False, (False, True), "Only at an even table."),
    )
    view_type = Tallies
    action_type = Add
    event_type = Added

    def __init__(self, players=None, options=None):
        super().__init__(players, options)
        if self.options["teams"] and self.players % 2:
            raise InputError("Teams need an even table.")

    def start(self, chance):
        return TallyState(self.players, self.options["rounds"])

    def sample_state(self, seat, view, events, rng):
        state = self.start(None)
        state.tallies, state.made, state.to_move = list(view.by_seat), len(events), seat
        return state

    def twin(self, script, seat, rng):
        return script
