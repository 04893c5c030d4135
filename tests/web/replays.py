"""Records of matches played at random, with the faults and logs that a test asks for."""

from random import Random

from arena.games.chance import Chance
from arena.games.match import Match
from arena.protocol.record import MatchRecord, SeatRecord, pack_replay

SEED = bytes(range(100, 116))


def record_of(game, *, seed=SEED, faults=None, logs=None):
    """`faults` and `logs` are by seat. A move that a bot is asked for takes its number in ms."""
    faults, logs = faults or {}, logs or {}
    match, rng, asked = Match(game, Chance(seed)), Random(seed), set()
    while True:
        move = len(match.actions) + 1
        match.forfeited.update(seat for seat, fault in faults.items() if fault.move <= move)
        if match.over:
            break
        legal = match.state.legal_actions()
        if match.state.to_move in match.forfeited:
            legal = [match.state.default_action()]
        if len(legal) > 1:
            asked.add(move)
        match.play(rng.choice(legal))
    # Half a tick less, since packing rounds up.
    times_s = [(each - 0.05) / 1000 * (each in asked) for each in range(1, move)]
    result = match.result()
    seats = tuple(
        SeatRecord(place, score, 1, 0.001, 0.001, faults.get(seat), tuple(logs.get(seat, ())))
        for seat, (place, score) in enumerate(zip(result.places, result.scores, strict=True))
    )
    return MatchRecord(seed, move - 1, pack_replay(game, match.actions, times_s), seats)
