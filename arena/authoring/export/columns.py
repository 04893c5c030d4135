"""Decisions as numpy arrays."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from arena.authoring.export.decisions import Source, decisions
from arena.games.contract import AnyGame
from arena_sdk.learn._encoder import Encoder, Observer, rewards

Columns = dict[str, NDArray[Any]]


def convert(matches: Iterable[Source]) -> Columns:
    """Return arrays with a row for each decision, or none if there was no decision."""
    columns = defaultdict[str, list[Any]](list)
    for match in matches:
        _add(match, columns)
    return {name: np.array(rows) for name, rows in columns.items() if rows}


def _add(match: Source, columns: dict[str, list[Any]]) -> None:
    # A column at a time, which is a fifth quicker than a row at a time.
    encoder, made = _encoder(match.game), list(decisions(match))
    observers = {seat: Observer(encoder) for seat in match.bots}
    places = [seat.place for seat in match.record.seats]
    earned = list(map(np.float32, rewards(places)))
    seats = [each.seat for each in made]
    columns["observation"] += [
        observers[each.seat].observe(each.view, each.new_events) for each in made
    ]
    columns["mask"] += [encoder.mask(each.view, each.legal_actions) for each in made]
    columns["action"] += [encoder.index(each.view, each.action) for each in made]
    columns["place"] += [places[seat] for seat in seats]
    columns["reward"] += [earned[seat] for seat in seats]
    columns["match"] += [match.id] * len(made)
    columns["move"] += [each.move for each in made]
    columns["seat"] += seats
    columns["bot"] += [match.bots[seat][0] for seat in seats]
    columns["version"] += [match.bots[seat][1] for seat in seats]


@cache
def _encoder(game: AnyGame) -> Encoder:
    return Encoder(game.name, game.players, game.options, rules_version=game.version)
