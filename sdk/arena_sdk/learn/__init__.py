"""Machine learning: the games as PettingZoo environments, and trained policies as bots.

Only `env` needs the `learn` extra. The rest needs numpy, so it works wherever Arena does.
"""

from collections.abc import Mapping
from typing import Any

from arena_sdk.learn._encoder import Encoder
from arena_sdk.learn._encoding import Encoding
from arena_sdk.learn._policy import PolicyBot

__all__ = ["Encoder", "Encoding", "PolicyBot", "env"]


def env(
    game: str,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    *,
    render_mode: str | None = None,
) -> Any:
    """Return a game as a PettingZoo AEC environment. Its `encoder` is an Encoder."""
    try:
        from pettingzoo.utils import OrderEnforcingWrapper
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            "The environments need PettingZoo: pip install 'arena-tournament[learn]'",
            name=error.name,
        ) from error
    from arena_sdk.learn._environment import Environment

    return OrderEnforcingWrapper(Environment(Encoder(game, players, options), render_mode))
