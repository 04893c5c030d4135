"""The checks of one position: its actions, its copies and its samples.

Each takes the match, the state before one of its moves, that move's index and a generator.
"""

from collections import Counter
from dataclasses import dataclass
from random import Random
from typing import Any

from arena.conformance.findings import Check, Failure, difference, shown
from arena.conformance.illegal_actions import suspect_actions
from arena.conformance.playout import Playout, card_difference, play_on
from arena.games.cards import Card
from arena.games.contract import AnyGame, AnyState, IllegalAction, Result
from arena.games.rng import StableRandom

_MOST_ACTIONS = 2000
_MOVES_ON_A_COPY = 20


@dataclass(frozen=True)
class _Outside:
    """All that can be seen of a state without knowing its game."""

    to_move: int
    result: Result | None
    views: tuple[Any, ...]
    cards: tuple[Card, ...]
    log_length: int


def _outside(game: AnyGame, state: AnyState, logged_before: int = 0) -> _Outside:
    views = tuple(state.view(seat) for seat in range(game.players))
    cards = tuple(state.all_cards())
    return _Outside(state.to_move, state.result, views, cards, len(state.log) - logged_before)


def _require_same(check: Check, complaint: str, one: _Outside, other: _Outside) -> None:
    if one != other:
        raise Failure(check, f"{complaint}: {difference('state', one, other)}.")


def refusal(state: AnyState, action: Any) -> str | None:
    """The words with which an action is refused. A legal action gives None and is not played."""
    if state.objection(action) is None:
        return None
    try:
        state.apply(action)
    except IllegalAction as error:
        return str(error)
    raise Failure(Check.ACTIONS, f"objection refuses {action!r}, but apply plays it.")


def check_actions(playout: Playout, state: AnyState, move: int, rng: Random) -> None:
    game, legal = playout.game, state.legal_actions()
    before = _outside(game, state)
    listed = Counter(legal)
    if (most := listed.most_common(1)[0])[1] > 1:
        raise Failure(Check.ACTIONS, f"legal_actions lists {most[0]!r} {most[1]} times.")
    if (default := state.default_action()) not in listed:
        raise Failure(Check.ACTIONS, f"The default action {default!r} is not in {shown(legal)}.")
    tried = list(listed) if len(listed) <= _MOST_ACTIONS else rng.sample(legal, _MOST_ACTIONS)
    suspects = suspect_actions(game, legal, playout.actions, rng, 6)
    for action in [*tried, *suspects]:
        words = refusal(state, action)
        if words is None and action not in listed:
            raise Failure(Check.ACTIONS, f"{action!r} is accepted but is not in {shown(legal)}.")
        if words is not None and action in listed:
            raise Failure(Check.ACTIONS, f"{action!r} is listed but refused: {words}")
        if words == "":
            raise Failure(Check.ACTIONS, f"{action!r} is refused without a reason.")
    for action in suspects[-3:]:
        if (action in legal) != (action in listed):
            raise Failure(Check.ACTIONS, f"`in` is wrong about {action!r} and {shown(legal)}.")
    _require_same(
        Check.ACTIONS, "A refused action changed the state", before, _outside(game, state)
    )


def check_scores(playout: Playout, state: AnyState, move: int, rng: Random) -> None:
    scores = state.scores()
    if scores is not None and len(scores) != playout.game.players:
        raise Failure(Check.RESULT, f"scores() gives {shown(scores)}, not one for each seat.")


def check_copy(playout: Playout, state: AnyState, move: int, rng: Random) -> None:
    game, before = playout.game, _outside(playout.game, state)
    copy, logged = state.copy(), len(state.log)
    unlike = "A copy must be like its original, with an empty log"
    _require_same(Check.COPY, unlike, _outside(game, state, logged), _outside(game, copy))
    for action in playout.actions[move : move + _MOVES_ON_A_COPY]:
        copy.apply(action)
    _require_same(
        Check.COPY, "Playing on a copy changed its original", before, _outside(game, state)
    )
    expected = playout.end.log[logged : logged + len(copy.log)]
    if copy.log != expected:
        differs = difference("log", expected, copy.log)
        raise Failure(Check.COPY, f"The same moves go another way on a copy: {differs}.")


def check_sample(playout: Playout, state: AnyState, move: int, rng: Random) -> None:
    game, seat, seed = playout.game, state.to_move, rng.getrandbits(64)
    view, events = state.view(seat), tuple(state.events(seat))
    sample, again = (game.sample_state(seat, view, events, StableRandom(seed)) for _ in range(2))
    unsteady = "Two samples from equal generators differ, so some chance does not come from rng"
    _require_same(Check.SAMPLING, unsteady, _outside(game, sample), _outside(game, again))
    for name, real, sampled in (
        ("result", None, sample.result),
        ("to_move", seat, sample.to_move),
        ("view", view, sample.view(seat)),
        ("legal_actions", list(state.legal_actions()), list(sample.legal_actions())),
    ):
        if real != sampled:
            differs = difference(name, real, sampled)
            raise Failure(Check.SAMPLING, f"The real state and a sample differ: {differs}.")
    _require_cards(playout, sample)
    try:
        for _ in play_on(game, sample, playout.style, rng):
            pass
    except Failure as error:
        raise Failure(Check.SAMPLING, f"A sample could not be played out. {error}") from error
    _require_cards(playout, sample)


def _require_cards(playout: Playout, sample: AnyState) -> None:
    if lost := card_difference(playout.cards, sample):
        raise Failure(Check.SAMPLING, f"In a sample, {lost}.")
