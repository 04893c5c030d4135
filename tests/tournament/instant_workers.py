"""Workers that play real matches in this process, and hand them back in any order they like."""

import itertools
import random

from arena.games.chance import Chance, derive
from arena.games.match import Match
from arena.games.rng import StableRandom
from arena.protocol.record import MatchRecord, SeatRecord, pack_replay
from arena.referee.job import Played
from arena.workers.contract import Report

QUICK_GAME = {"game": "perudo", "players": 2, "options": {"lives": 1}, "sandbox": "off"}


class InstantWorkers:
    """A bot plays at random with the chance `params["slips"]`, and otherwise cautiously."""

    def __init__(self, count=1, *, order=0, interrupt_after=None, move_time_s=0.0):
        self.count = count
        self.jobs = []
        self.delivered = []
        self._rng = random.Random(order)
        self._interrupt_after = interrupt_after
        self._move_time_s = move_time_s
        self._tickets = itertools.count()
        self._unplayed = {}

    def submit(self, job):
        ticket = next(self._tickets)
        self.jobs.append(job)
        self._unplayed[ticket] = [
            (job, block, rotation)
            for block in job.blocks
            for rotation in range(len(block.seatings))
            if rotation not in block.done
        ]
        self._rng.shuffle(self._unplayed[ticket])
        return ticket

    def wait(self, timeout_s):
        if self._interrupt_after is not None and len(self.delivered) >= self._interrupt_after:
            raise KeyboardInterrupt
        ticket = self._rng.choice(list(self._unplayed)[: self.count])
        waiting = self._unplayed[ticket]
        played = [self._play(*waiting.pop()) for _ in range(min(3, len(waiting)))]
        self.delivered += [(each.block, each.rotation) for each in played]
        if not waiting:
            del self._unplayed[ticket]
        return [Report(ticket, played, finished=not waiting)]

    def _play(self, job, block, rotation):
        game, seating = job.setup.game, block.seatings[rotation]
        match, rng = Match(game, Chance(block.seed)), StableRandom(derive(block.seed, "bots"))
        params = job.params(block, rotation)
        while (legal := match.next_question()) is not None:
            slips = params[match.state.to_move].get("slips", 0.5)
            match.play(rng.choice(legal) if rng.random() < slips else match.state.default_action())
        result, moves = match.result(), len(match.actions)
        time_s = self._move_time_s * moves / game.players
        seats = zip(result.places, result.scores, strict=True)
        record = MatchRecord(
            block.seed,
            moves,
            pack_replay(game, match.actions, [0.0] * moves),
            tuple(SeatRecord(place, score, 1, time_s, time_s) for place, score in seats),
        )
        return Played(block.number, rotation, seating, record)
