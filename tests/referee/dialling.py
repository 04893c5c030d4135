"""A remote bot of Perudo that the test steps by hand, over a real stream."""

import queue

import grpc

from arena.games.registry import find_game
from arena.protocol import wire
from arena.protocol.codec import codec_for
from arena.protocol.v1 import referee_pb2 as pb

_CODEC = codec_for(find_game("perudo"))
_OPTIONS = [("grpc.enable_http_proxy", 0), ("grpc.use_local_subchannel_pool", 1)]


class Dialler:
    """A context manager. With no token at all, it does not even say hello."""

    def __init__(self, address, token=None, **hello):
        self.starts, self.ends = [], []
        self._outbox = queue.SimpleQueue()
        self._channel = grpc.insecure_channel(address, _OPTIONS)
        if token is not None:
            self.send(hello=pb.Hello(token=token, **hello))
        play = self._channel.stream_stream(
            f"/{wire.SERVICE}/{wire.METHOD}",
            pb.PlayRequest.SerializeToString,
            pb.PlayResponse.FromString,
        )
        self.call = play(iter(self._outbox.get, None), timeout=200)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._outbox.put(None)
        self._channel.close()

    def send(self, **fields):
        self._outbox.put(pb.PlayRequest(**fields))

    def hear(self):
        message = next(self.call)
        self.starts += message.starts
        self.ends += message.ends
        return message

    def next_turn(self):
        while not (turns := self.hear().turns):
            pass
        [turn] = turns
        return turn

    def answer(self, turn, **instead):
        action = _CODEC.encode_action(_CODEC.decode_choices(turn.choices)[0])
        self.send(
            moves=[pb.Move(**{"match": turn.match, "turn": turn.turn} | instead, action=action)]
        )

    def play(self, matches):
        """Answer until so many matches have ended in all."""
        while len(self.ends) < matches:
            for turn in self.hear().turns:
                self.answer(turn)

    def play_out(self):
        """Answer until the referee ends the stream, and return its status and its words."""
        try:
            self.play(float("inf"))
        except (StopIteration, grpc.RpcError):
            return self.call.code(), self.call.details()
