"""How many matches a tournament has when nobody says."""

from arena.games.chance import Chance, derive
from arena.games.contract import AnyGame
from arena.games.match import play_out
from arena.games.rng import StableRandom

MOVE_BUDGETS = {"ship-treasure": 150_000, "perudo": 150_000, "partners": 150_000}
"""In moves of random play, set so that each game's sample bots take about 15 s on two cores."""
_PLUGIN_MOVE_BUDGET = 100_000
_MOST_MATCHES = 10_000
_MATCHES_FOR_EACH_BOT = 30
_TRIAL_MATCHES = 8


def default_matches(game: AnyGame, entrants: int) -> int:
    """A round number that depends on no clock or machine, so that a seed fixes the tournament."""
    budget = MOVE_BUDGETS.get(game.name, _PLUGIN_MOVE_BUDGET)
    affordable = min(_MOST_MATCHES, int(budget / _moves_a_match(game)))
    return max(round(affordable, 2 - len(str(affordable))), _MATCHES_FOR_EACH_BOT * entrants)


def _moves_a_match(game: AnyGame) -> float:
    rng = StableRandom()
    deals = (Chance(derive(b"", "length", trial)) for trial in range(_TRIAL_MATCHES))
    moves = sum(len(play_out(game, chance, rng.choice).actions) for chance in deals)
    return max(1.0, moves / _TRIAL_MATCHES)
