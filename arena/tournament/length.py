"""How many matches a tournament has when nobody says."""

from arena.games.chance import Chance, derive
from arena.games.contract import AnyGame
from arena.games.match import play_out
from arena.games.rng import StableRandom

MATCHES_AT_THE_DEFAULT_TABLE = {"ship-treasure": 340, "perudo": 120, "partners": 240}
"""The aim is about 15 s on two cores for each game's sample bots. Other tables scale from it."""

_PLUGIN_MOVES = 100_000
_MOST_MATCHES = 10_000
_MATCHES_FOR_EACH_BOT = 30
_TRIAL_MATCHES = 6


def default_matches(game: AnyGame, entrants: int) -> int:
    """A round number that depends on no clock or machine, so that a seed fixes the tournament."""
    affordable = min(_MOST_MATCHES, max(1, round(_affordable(game))))
    return max(round(affordable, 2 - len(str(affordable))), _MATCHES_FOR_EACH_BOT * entrants)


def _affordable(game: AnyGame) -> float:
    if game.name not in MATCHES_AT_THE_DEFAULT_TABLE:
        return _PLUGIN_MOVES / _length(game)
    matches, usual = MATCHES_AT_THE_DEFAULT_TABLE[game.name], type(game)()
    if (game.players, game.options) == (usual.players, usual.options):
        return matches
    return matches * _length(usual) / _length(game)


def _length(game: AnyGame) -> float:
    """The moves in a match of random play."""
    rng = StableRandom()
    deals = (Chance(derive(b"", "length", trial)) for trial in range(_TRIAL_MATCHES))
    moves = sum(len(play_out(game, chance, rng.choice).actions) for chance in deals)
    return max(1.0, moves / _TRIAL_MATCHES)
