"""A game's views, choices, actions and events as bytes: its protobuf messages, or else JSON."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from arena.games.capabilities import broken, load
from arena.games.contract import AnyGame
from arena.protocol.protobuf_format import protobuf_format
from arena.protocol.shapes import members

_CACHED_VALUES = 2048


class Malformed(ValueError):
    """Bytes that are not an action of the game, or a value that cannot be sent as one."""


class Codec:
    """The conversions for one version of a game. Small values recur, so they are cached."""

    def __init__(self, game: type[AnyGame]) -> None:
        self._action_classes = members(game.action_type)
        choices_type = game.choices_type or tuple[game.action_type, ...]  # type: ignore[name-defined]
        remembered = lru_cache(_CACHED_VALUES, typed=True)

        self.encode_view, self.decode_view = _format(game, game.view_type, "View")
        self.encode_choices, decode_choices = _format(game, choices_type, "Choices")
        self.decode_choices = remembered(decode_choices)
        self.encode_event, decode_event = _format(game, game.event_type, "Event")
        self.decode_event = remembered(decode_event)
        self.encode_played_action, self._decode_action = _format(game, game.action_type, "Action")
        self._decode_short_action = remembered(self._decode_action)
        self._encode_action = _format(game, game.action_type, "Action", checked=True)[0]

    def encode_action(self, action: Any) -> bytes:
        """Encode what a bot came up with, or raise Malformed, whatever was encoded before."""
        if not isinstance(action, self._action_classes):
            raise Malformed("it is not an action of this game")
        try:
            data: bytes = self._encode_action(action)
        except Exception as error:
            raise Malformed(f"a field has the wrong type or size ({error})") from error
        return data

    def decode_action(self, data: bytes) -> Any:
        """Decode bytes that a bot sent, or raise Malformed."""
        try:
            return (self._decode_short_action if len(data) < 256 else self._decode_action)(data)
        except KeyError as error:
            raise Malformed(f"{error} stands for no card or suit") from error
        except Exception as error:
            raise Malformed(str(error)) from error


def _format(
    game: type[AnyGame], annotation: Any, role: str, checked: bool = False
) -> tuple[Callable[[Any], bytes], Callable[[bytes], Any]]:
    if (messages := game.capabilities.messages) is None:
        from arena.protocol.json_format import json_format

        encode, decode = json_format(annotation)
        recurs = role in ("Event", "Action") and not checked
        return lru_cache(_CACHED_VALUES, typed=True)(encode) if recurs else encode, decode
    try:
        return protobuf_format(annotation, load(f"{messages}{role}"), checked=checked)
    except (TypeError, AttributeError) as error:
        raise broken(messages, str(error)) from error


@cache
def codec_for(game: type[AnyGame]) -> Codec:
    return Codec(game)
