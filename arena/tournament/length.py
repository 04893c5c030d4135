"""How many matches a tournament has when nobody says."""

from arena.games.chance import Chance, derive
from arena.games.contract import AnyGame
from arena.games.match import play_out
from arena.games.rng import StableRandom

_MOVES = 100_000
"""For a game that declares no length. It is about as long as the built-in games' tournaments."""
_MOST_MATCHES = 10_000
_MATCHES_FOR_EACH_BOT = 30
_TRIAL_MATCHES = 6


def default_matches(game: AnyGame, entrants: int) -> int:
    """A round number that depends on no clock or machine, so that a seed fixes the tournament."""
    affordable = min(_MOST_MATCHES, max(1, round(_affordable(game))))
    return max(round(affordable, 2 - len(str(affordable))), _MATCHES_FOR_EACH_BOT * entrants)


def _affordable(game: AnyGame) -> float:
    if (matches := game.capabilities.default_matches) is None:
        return _MOVES / _length(game)
    usual = type(game)()
    if (game.players, game.options) == (usual.players, usual.options):
        return matches
    return matches * _length(usual) / _length(game)


def _length(game: AnyGame) -> float:
    """The moves in a match of random play."""
    rng = StableRandom()
    deals = (Chance(derive(b"", "length", trial)) for trial in range(_TRIAL_MATCHES))
    moves = sum(len(play_out(game, chance, rng.choice).actions) for chance in deals)
    return max(1.0, moves / _TRIAL_MATCHES)
