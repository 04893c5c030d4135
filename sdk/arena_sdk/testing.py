"""For a bot's unit tests: whole matches in this process, with no clock and no database."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from arena.games.chance import Chance, derive
from arena.games.contract import IllegalAction, Result
from arena.games.match import Match
from arena.games.registry import find_game
from arena.protocol.feed import Feed
from arena_sdk._bot import Bot
from arena_sdk._seat import Seat, load_once

__all__ = ["PlayedMatch", "play_match"]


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
    params: Mapping[int, Mapping[str, Any]] | None = None,
) -> PlayedMatch:
    """Play one match with a bot class in each seat; `params` gives parameters by seat.

    The bots are fed as in a tournament, with a clock that counts down but is not enforced.
    A bot's exception passes through, and an illegal move raises IllegalAction.
    """
    rules = find_game(game)(len(bots), options)
    deal_seed = derive(str(seed).encode(), "play_match")
    match = Match(rules, Chance(deal_seed))
    feed = Feed(match, deal_seed)
    seats = [
        Seat(load_once(bot), feed.start(seat, (params or {}).get(seat, {})), rules)
        for seat, bot in enumerate(bots)
    ]
    while (legal := match.next_question()) is not None:
        seat = match.state.to_move
        turn = feed.turn(legal)
        turn.move_time_s, turn.bank_s = 1.0, 5.0
        action = seats[seat].act(turn)
        try:
            match.play(action)
        except IllegalAction as error:
            raise IllegalAction(f"{bots[seat].__name__} in seat {seat} {error}") from None
    for seat, player in enumerate(seats):
        player.end(feed.end(seat))
    return PlayedMatch(match.result(), tuple(match.state.events(None)))
