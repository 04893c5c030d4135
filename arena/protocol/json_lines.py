"""JSON lines: the referee's messages as a line for each turn, and a bot's line as a move.

A line is made from the bytes that a gRPC bot would get, so it can hold nothing that those do not.
"""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any, NamedTuple

from arena.games.cards import DECK
from arena.games.contract import AnyGame
from arena.games.frozen import compiled
from arena.protocol.codec import Malformed, codec_for
from arena.protocol.json_format import from_json, json_text
from arena.protocol.settings import canonical, decode_settings
from arena.protocol.shapes import field_types
from arena.protocol.v1 import referee_pb2 as pb
from arena.text import excerpt

ANSWER = re.compile(
    rb'^(?:\r?\n)?(?:\xef\xbb\xbf)?[ \t]*(\{[ \t]*"action"[ \t]*:.*)\n', re.MULTILINE
)
"""A whole line that is meant as a move. A bare number could as well be a print for debugging.

A blank line before it is not output: a bot writes one in case its last print had no newline.
"""
EXAMPLE = '{"action": 0}'
MAX_LEGAL = 1000

_CACHED_LISTS = 512
_FIRST_MARK = 128
"""The lines are ASCII, so characters from this one on can stand for cards."""


class Opening(NamedTuple):
    """What all the lines of one match share."""

    text: str
    seed: bytes


@dataclass(frozen=True)
class Asked:
    """A turn as it is written, with what it takes to read the answer."""

    line: bytes
    match: int
    turn: int
    legal: Sequence[Any]


class LineFormat:
    """The conversions for one version of a game. Events and lists recur, so they are cached."""

    def __init__(self, game: type[AnyGame], max_legal: int = MAX_LEGAL) -> None:
        self._game, self._codec, self._max_legal = game, codec_for(game), max_legal
        self._event_text = lru_cache(4096)(self._write_event)
        self._legal = lru_cache(_CACHED_LISTS)(self._write_legal)
        self._short_answer = lru_cache(4096)(self._read_answer)
        self._view_text = _view_writer(game.view_type) if game.capabilities.messages else _plain

    def opening(self, start: pb.MatchStart, table: int) -> Opening:
        options, params = (canonical(decode_settings(s)) for s in (start.options, start.params))
        return Opening(
            f'{{"game":{json.dumps(start.game)},"rules_version":{start.rules_version},'
            f'"players":{start.players},"seat":{start.seat},"options":{options},'
            f'"params":{params},"table":{table}',
            start.seed,
        )

    def ask(self, opening: Opening, turn: pb.Turn) -> Asked:
        mixed = blake2b(turn.turn.to_bytes(4), key=opening.seed, digest_size=4).digest()
        legal, legal_text = self._legal(turn.choices)
        line = (
            f'{opening.text},"turn":{turn.turn},"seed":{int.from_bytes(mixed) >> 1},'
            f'"move_time_s":{turn.move_time_s:.6g},"bank_s":{turn.bank_s:.6g},'
            f'"view":{self._view_text(self._codec.decode_view(turn.view))},'
            f'"events":[{",".join(map(self._event_text, turn.events))}],'
        )
        return Asked(line.encode() + legal_text, turn.match, turn.turn, legal)

    def move(self, asked: Asked, answer: bytes) -> pb.Move:
        """Read what `ANSWER` found. Whether an action is legal is for the referee to say."""
        move = pb.Move(match=asked.match, turn=asked.turn)
        try:
            move.action = self._action(asked.legal, answer)
        except (ValueError, TypeError, RecursionError) as error:
            move.error.kind = pb.ERROR_KIND_ILLEGAL
            reason = f"answered {excerpt(answer[:200].decode(errors='replace'))}, but {error}"
            move.error.reason = reason[:400].encode(errors="backslashreplace").decode()
        return move

    def _action(self, legal: Sequence[Any], answer: bytes) -> bytes:
        chosen = (self._short_answer if len(answer) < 256 else self._read_answer)(answer)
        if isinstance(chosen, bytes):
            return chosen
        if not 0 <= chosen < len(legal):
            raise Malformed(f"the legal actions are numbered from 0 to {len(legal) - 1}")
        return self._codec.encode_played_action(legal[chosen])

    def _read_answer(self, answer: bytes) -> int | bytes:
        """Return an action's number, or the action as it is on the wire."""
        try:
            chosen = json.loads(answer)["action"]
        except ValueError as error:
            raise Malformed(f"that is not JSON ({error})") from None
        if type(chosen) is int:
            return chosen
        return self._codec.encode_action(from_json(self._game.action_type, chosen))

    def _write_event(self, data: bytes) -> str:
        return _plain(self._codec.decode_event(data))

    def _write_legal(self, data: bytes) -> tuple[Sequence[Any], bytes]:
        legal = self._codec.decode_choices(data)
        is_compact = self._game.choices_type is not None
        choices = _plain(legal) if is_compact else "null"
        listed = b"[]" if is_compact and len(legal) > self._max_legal else _list_text(legal)
        text = b'"choices":%b,"legal_count":%d,"legal":%b}\n'
        return legal, text % (choices.encode(), len(legal), listed)


line_format = lru_cache(8)(LineFormat)
"""One for all the processes of a referee, so that they share what is cached."""


def _plain(value: object) -> str:
    return json_text(value, {})


def _view_writer(view_type: Any) -> Any:
    """Most of a view's fields are as they were in some earlier one, so their texts are kept.

    That needs protobuf's strict types. In other games, 1 and True could share a field and a text.
    """

    def text_of(name: str, value: object) -> str:
        return f",{json.dumps(name)}:{_plain(value)}"

    scope: dict[str, Any] = {"start": f'{{"type":{json.dumps(view_type.__name__)}'}
    pieces = ["start"]
    for name in field_types(view_type):
        scope[f"of_{name}"] = lru_cache(_CACHED_LISTS)(partial(text_of, name))
        pieces.append(f"of_{name}(view.{name})")
    return compiled(["view"], [f"return ''.join(({', '.join(pieces)}, '}}'))"], scope)


def _list_text(legal: Any) -> bytes:
    """Hundreds of picks from a hand are written ten times faster by filling in a pattern."""
    if not getattr(legal, "_by_position", False):
        return _plain(list(legal)).encode()
    stand_ins = dict(zip(dict.fromkeys(legal.cards), DECK, strict=False))
    pattern = _pattern(replace(legal, cards=tuple(map(stand_ins.__getitem__, legal.cards))))
    for mark, card in enumerate(stand_ins, _FIRST_MARK):
        pattern = pattern.replace(bytes([mark]), _plain(card).encode())
    return pattern


@lru_cache(_CACHED_LISTS)
def _pattern(legal: Any) -> bytes:
    text = _plain(list(legal))
    for mark, card in enumerate(dict.fromkeys(legal.cards), _FIRST_MARK):
        text = text.replace(_plain(card), chr(mark))
    return text.encode("latin-1")
