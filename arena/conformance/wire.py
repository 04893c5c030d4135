"""Checking that a bot receives the very values that the game made, and cannot change them."""

from collections.abc import Callable
from random import Random
from typing import Any

from arena.conformance.findings import Check, Failure, difference, shown
from arena.conformance.playout import Playout
from arena.games.contract import AnyGame, AnyState
from arena.protocol.codec import codec_for


def check_sent_history(playout: Playout) -> None:
    """Check the events and actions of a whole match, and the views at its end."""
    codec = codec_for(type(playout.game))
    for role, values, encode, decode in (
        ("event", playout.events(), codec.encode_event, codec.decode_event),
        ("action", playout.actions, codec.encode_action, codec.decode_action),
    ):
        for value in values:
            _require_immutable(role, value)
        for value in dict.fromkeys(values):
            _round_trip(role, value, encode, decode)
    _check_views(playout.game, playout.end)


def check_sent_position(playout: Playout, state: AnyState, move: int, rng: Random) -> None:
    codec, legal = codec_for(type(playout.game)), state.legal_actions()
    _check_views(playout.game, state)
    sent = tuple(legal) if isinstance(legal, list) else legal
    _round_trip("legal_actions", sent, codec.encode_choices, codec.decode_choices)
    for action in rng.choices(legal, k=3):
        _round_trip("action", action, codec.encode_action, codec.decode_action)


def _check_views(game: AnyGame, state: AnyState) -> None:
    codec = codec_for(type(game))
    for seat in range(game.players):
        _round_trip("view", state.view(seat), codec.encode_view, codec.decode_view)


def _round_trip(
    role: str, value: Any, encode: Callable[[Any], bytes], decode: Callable[[bytes], Any]
) -> None:
    _require_immutable(role, value)
    try:
        received = decode(encode(value))
    except (ValueError, TypeError, KeyError) as error:
        raise Failure(
            Check.WIRE, f"{shown(value)} does not fit the type declared for {role}: {error}"
        ) from error
    if received != value:
        raise Failure(Check.WIRE, f"The wire changes a value: {difference(role, value, received)}.")


def _require_immutable(role: str, value: Any) -> None:
    try:
        hash(value)
    except TypeError as error:
        raise Failure(
            Check.WIRE, f"The {role} {shown(value)} can be changed ({error}). Use tuples."
        ) from error
