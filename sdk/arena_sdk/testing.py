"""For a bot's unit tests: single positions and whole matches, in this process.

A position that could not arise raises ValueError, saying why.
"""

import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, chdir, nullcontext
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from arena.games.capabilities import load
from arena.games.chance import Chance, derive
from arena.games.contract import AnyGame, AnyState, IllegalAction, Result
from arena.games.match import Match
from arena.games.partners.support.positions import partners_turn
from arena.games.perudo.support.positions import perudo_turn
from arena.games.registry import find_game
from arena.games.ship_treasure.support.positions import ship_treasure_turn
from arena.protocol.feed import Feed
from arena_sdk._bot import Bot
from arena_sdk._position import BANK_S, MOVE_TIME_S, Position
from arena_sdk._seat import Seat, load_once
from arena_sdk._turn import A, Turn

__all__ = [
    "PlayedMatch",
    "ask",
    "build_turn",
    "partners_turn",
    "perudo_turn",
    "play_match",
    "ship_treasure_turn",
    "turn_in",
]

_Params = Mapping[str, Any]


def build_turn(game: str, /, *args: Any, **kwargs: Any) -> Turn[Any, Any, Any]:
    """Build a turn in any game that offers positions. The other arguments are the game's own."""
    if (reference := find_game(game).capabilities.positions) is None:
        raise ValueError(f"{game} offers no hand-built positions. Test with play_match instead.")
    turn: Turn[Any, Any, Any] = load(reference)(*args, **kwargs)
    return turn


def turn_in(game: AnyGame, state: AnyState) -> Turn[Any, Any, Any]:
    """For a game's author: the turn of the seat to move, in a state that was set up by hand."""
    return Position(game, state)


def ask(
    bot: type[Bot],
    turn: Turn[Any, A, Any],
    *,
    seed: int | str = 0,
    params: Mapping[str, Any] | None = None,
) -> A:
    """Return the move of a new instance of the bot in a turn that was built by this module.

    `seed` sets the bot's `rng`. Its exception passes through, and an illegal move raises
    IllegalAction.
    """
    if not isinstance(turn, Position):
        raise TypeError("ask takes a turn from perudo_turn, build_turn or the like")
    start, message = turn.messages(seed, _by_name(params))
    seat = Seat(_loaded(bot, start.game), start)
    with _at_home(bot):
        answer = seat.act(message)
    try:
        action: A = seat.as_received(answer)
        if objection := turn.objection(action):
            raise IllegalAction(objection)
    except IllegalAction as error:
        raise IllegalAction(f"{bot.__name__} {error}") from None
    return action


@dataclass(frozen=True)
class PlayedMatch:
    result: Result
    events: tuple[Any, ...] = field(repr=False)
    """All that happened, secrets included."""


def play_match(
    game: str,
    bots: Sequence[type[Bot]],
    *,
    seed: int | str = 0,
    options: Mapping[str, object] | None = None,
    params: Sequence[_Params | None] | Mapping[int, _Params] | None = None,
) -> PlayedMatch:
    """Play one match with a bot class in each seat.

    `params` has each seat's parameters: a list like `bots`, or a dict by seat.
    The bots are fed as in a tournament, with a clock that counts down but is not enforced.
    A bot's exception passes through, and an illegal move raises IllegalAction.
    """
    rules = find_game(game)(len(bots), options)
    deal_seed = derive(str(seed).encode(), "play_match")
    match = Match(rules, Chance(deal_seed))
    feed = Feed(match, deal_seed)
    seats = [
        Seat(_loaded(bot, game), feed.start(seat, given), rules)
        for seat, (bot, given) in enumerate(zip(bots, _by_seat(params, len(bots)), strict=True))
    ]
    while (legal := match.next_question()) is not None:
        seat = match.state.to_move
        turn = feed.turn(legal, MOVE_TIME_S, BANK_S)
        with _at_home(bots[seat]):
            answer = seats[seat].act(turn)
        try:
            match.play(seats[seat].as_received(answer))
        except IllegalAction as error:
            raise IllegalAction(f"{bots[seat].__name__} in seat {seat} {error}") from None
    for seat, player in enumerate(seats):
        with _at_home(bots[seat]):
            player.end(feed.end(seat))
    return PlayedMatch(match.result(), tuple(match.state.events(None)))


def _by_seat(params: object, seats: int) -> list[_Params]:
    params = params or {}
    if isinstance(params, Mapping) and not any(isinstance(key, str) for key in params):
        params = [params.get(seat) for seat in range(seats)]
    if isinstance(params, str) or not isinstance(params, Sequence):
        raise TypeError(
            f"params goes by seat, as [{{'depth': 3}}, None] or {{0: {{'depth': 3}}}}, "
            f"not {params!r}"
        )
    if len(params) != seats:
        raise ValueError(f"params needs one entry for each of the {seats} bots, not {len(params)}")
    return list(map(_by_name, params))


def _by_name(params: object) -> _Params:
    params = params or {}
    if not (isinstance(params, Mapping) and all(isinstance(name, str) for name in params)):
        raise TypeError(f"a bot's parameters go by name, as {{'depth': 3}}, not {params!r}")
    return params


def _loaded(bot: type[Bot], game: str) -> type[Bot]:
    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise TypeError(f"give a bot's class, such as MyBot with no brackets, not {bot!r}")
    if bot.game not in (None, game):
        raise ValueError(f"{bot.__name__} plays {bot.game}, not {game}")
    with _at_home(bot):
        return load_once(bot)


def _at_home(bot: type[Bot]) -> AbstractContextManager[None]:
    """Work in the bot's folder, as a tournament does, so that its relative paths hold."""
    for module in (each.__module__ for each in bot.__mro__):
        file = getattr(sys.modules.get(module), "__file__", None)
        if file and (folder := _bots_folder(module, file)):
            return chdir(folder)
    return nullcontext()


@cache
def _bots_folder(module: str, file: str) -> Path | None:
    path = Path(file).absolute()
    packages_above = module.count(".") + (path.stem == "__init__")
    for folder in path.parents[: packages_above + 1]:
        if (folder / "bot.py").is_file() or (folder / "bot.toml").is_file():
            return folder
    return None
