"""Arena from Python and notebooks. This is the only public part of the `arena` package.

Each function is the command of the same name, and its arguments are that command's flags.
"""

from arena.api._matches import Match, Matches, Seat, matches, replay
from arena.api._reading import leaderboard, report
from arena.api._results import Comparison, Result, Tuning
from arena.api._runs import compare, tournament, tune
from arena.errors import ArenaError, InputError

__all__ = [
    "ArenaError",
    "Comparison",
    "InputError",
    "Match",
    "Matches",
    "Result",
    "Seat",
    "Tuning",
    "compare",
    "leaderboard",
    "matches",
    "replay",
    "report",
    "tournament",
    "tune",
]
