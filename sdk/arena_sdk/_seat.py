"""One bot instance playing one match, fed with the referee's messages."""

import reprlib
import time
from functools import lru_cache
from types import MappingProxyType
from typing import Any

from arena.games.contract import AnyGame, IllegalAction, Result
from arena.games.registry import find_game
from arena.games.rng import StableRandom
from arena.protocol.codec import Malformed
from arena.protocol.settings import decode_settings
from arena.protocol.v1 import referee_pb2
from arena_sdk._bot import Bot
from arena_sdk._params import NotedParams
from arena_sdk._turn import Story, Turn

_loaded: set[type[Bot]] = set()


class Seat:
    """Runs a bot's lifecycle. Whatever the bot's code raises passes through to the caller."""

    def __init__(
        self,
        bot_class: type[Bot],
        start: referee_pb2.MatchStart,
        game: AnyGame | None = None,
        is_encoded: bool = True,
    ) -> None:
        options = tuple(decode_settings(start.options).items())
        game = game or _game(start.game, start.rules_version, start.players, options)
        self.story = Story(game, start.seat, is_encoded)
        self._bot_class = bot_class
        self._start = start
        self._bot: Bot | None = None
        self.params_read: set[str] | None = None
        """Kept only for a bot that was given parameters."""

    def act(self, message: referee_pb2.Turn) -> Any:
        """Return the bot's answer to a turn, unchecked."""
        turn: Turn[Any, Any, Any] = Turn(self.story, message, time.perf_counter())
        return (self._instance() if self._bot is None else self._bot).act(turn)

    def encode(self, answer: object) -> bytes:
        """Return an answer as it is sent, or raise IllegalAction if it is no action at all."""
        try:
            return self.story.codec.encode_action(answer)
        except Malformed as error:
            raise IllegalAction(_not_an_action(answer, error)) from None

    def as_received(self, answer: object) -> Any:
        """Return the action that the referee would read in an answer, or raise IllegalAction."""
        try:
            return self.story.codec.decode_action(self.encode(answer))
        except Malformed as error:
            raise IllegalAction(_not_an_action(answer, error)) from None

    def end(self, message: referee_pb2.MatchEnd) -> None:
        scores = tuple(int(score) if score.is_integer() else score for score in message.scores)
        if self._bot is not None or not message.fault:  # Else its __init__ has failed once already.
            self._instance().end(Result(tuple(message.places), scores))

    def _instance(self) -> Bot:
        if self._bot is None:
            bot = self._bot_class.__new__(self._bot_class)
            bot.seat = self._start.seat
            bot.players = self._start.players
            bot.options = self.story.game.options
            if params := decode_settings(self._start.params):
                params = NotedParams(params)
                self.params_read = params.read
            bot.params = MappingProxyType(params)
            bot.rng = StableRandom(self._start.seed)
            self._bot_class.__init__(bot)
            self._bot = bot
            bot.start()
        return self._bot


def load_once(bot_class: type[Bot]) -> type[Bot]:
    """Run the class's `load`, unless this process already has."""
    if bot_class not in _loaded:
        bot_class.load()
        _loaded.add(bot_class)
    return bot_class


def _not_an_action(answer: object, error: Malformed) -> str:
    if answer is None:
        return "returned None instead of an action; is a return statement missing?"
    shown = reprlib.Repr()
    shown.maxother = 100
    reason = f"returned {shown.repr(answer)}, but {error}; return one of turn.legal_actions"
    return reason.encode(errors="backslashreplace").decode()


@lru_cache(maxsize=64)
def _game(name: str, version: int, players: int, options: tuple[tuple[str, Any], ...]) -> AnyGame:
    return find_game(name, version)(players, dict(options))
