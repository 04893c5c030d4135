"""Real bot processes from a few lines of source, and small jobs for them to play."""

import asyncio
import textwrap

from arena.bots.sandbox.limits import Limits
from arena.bots.source.finding import find_bot
from arena.bots.source.spec import parse_spec
from arena.games.chance import derive
from arena.games.registry import find_game
from arena.referee.job import Block, Clock, Job, Setup
from arena.referee.referee import open_referee
from tests.processes import children_running

PATIENT = Clock(move_time_s=20, bank_s=20, start_time_s=60)
STRICT = Clock(move_time_s=0.2, bank_s=0.1, start_time_s=60)

PREAMBLE = "import os, signal, subprocess, sys, threading, time\nfrom arena_sdk import Bot\n"

SOUND = """
    def act(self, turn):
        return self.rng.choice(turn.legal_actions)
"""

# A client written without the SDK's, which takes over the process before that one connects.
BY_HAND = """
import queue, grpc
from arena.games.registry import find_game
from arena.protocol.codec import codec_for
from arena.protocol.v1 import referee_pb2 as pb

def dial(token):
    outbox = queue.SimpleQueue()
    outbox.put(pb.PlayRequest(hello=pb.Hello(token=token)).SerializeToString())
    channel = grpc.insecure_channel(os.environ["ARENA_ADDRESS"], [("grpc.enable_http_proxy", 0)])
    play = channel.stream_stream("/arena.protocol.v1.RefereeService/Play")
    return channel, outbox, play(iter(outbox.get, None))

def answer(turn):
    codec = codec_for(find_game("perudo"))
    action = codec.encode_action(codec.decode_choices(turn.choices)[0])
    return pb.Move(match=turn.match, turn=turn.turn, action=action)

def request(*moves, **rest):
    return pb.PlayRequest(moves=moves, **rest).SerializeToString()

def converse(replies, token=None):
    channel, outbox, stream = dial(token or os.environ["ARENA_TOKEN"])
    for data in stream:
        for turn in pb.PlayResponse.FromString(data).turns:
            for reply in replies(turn):
                outbox.put(reply)
"""


def program(folder, name, body=SOUND, top=""):
    """A bot whose class has this body, with `top` above it."""
    path = folder / f"{name}.py"
    body = textwrap.indent(textwrap.dedent(body), "    ")
    path.write_text(f"{PREAMBLE}{textwrap.dedent(top)}\nclass It(Bot):\n{body}\n", encoding="utf-8")
    return find_bot(parse_spec(str(path)), "perudo").program


def acting(folder, name, statements, top=""):
    """A bot that runs these statements before each move."""
    code = textwrap.indent(textwrap.dedent(statements).strip(), "    ")
    body = f"def act(self, turn):\n{code}\n    return self.rng.choice(turn.legal_actions)"
    return program(folder, name, body, top)


def by_hand(folder, name, script):
    return program(folder, name, top=BY_HAND + textwrap.dedent(script))


def job(programs, blocks=1, clock=PATIENT, *, rotations=1, limits=None, first=0, **setup):
    """Short matches of Perudo, with the programs seated in order and then rotated."""
    size = len(programs)
    seatings = tuple(
        tuple((seat + turned) % size for seat in range(size)) for turned in range(rotations)
    )
    return Job(
        Setup(find_game("perudo")(size, {"lives": 3}), clock, limits or Limits(), **setup),
        dict(enumerate(programs)),
        tuple(Block(n, derive(b"test", "deal", n), seatings) for n in range(first, first + blocks)),
    )


def seat_of(played, bot):
    return played.record.seats[played.seating.index(bot)]


def log_of(played, bot):
    return "".join(entry.text for entry in seat_of(played, bot).log)


def outcomes(job, played):
    """All that promises to repeat: everything but times and logs."""
    return [
        (
            each[:3],
            each.record.actions(job.setup.game),
            [
                (s.place, s.score, s.fault and (s.fault.kind, s.fault.move))
                for s in each.record.seats
            ],
        )
        for each in sorted(played, key=lambda each: each[:2])
    ]


def collect(workers, jobs):
    played = []
    while jobs:
        for report in workers.wait(1):
            played += report.played
            jobs -= report.finished
    return played


def worker_processes():
    return children_running("arena.workers.worker")


def play_job(job):
    """Play a job in this process, and return its matches in order."""
    played = []

    async def play():
        async with open_referee(job.setup) as referee:
            await referee.play(job, played.append)

    asyncio.run(play())
    return sorted(played, key=lambda each: (each.block, each.rotation))
