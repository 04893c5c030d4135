"""The SDK's gRPC stream, against grpcio's server."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from arena.protocol import wire
from arena.referee.lobby import SERVER_OPTIONS
from arena_sdk import _stream
from arena_sdk._stream import Stream


@contextmanager
def serving(play, *options):
    methods = {wire.METHOD: grpc.stream_stream_rpc_method_handler(play)}
    handler = grpc.method_handlers_generic_handler(wire.SERVICE, methods)
    server = grpc.server(ThreadPoolExecutor(1), [handler], options=options)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield Stream(f"127.0.0.1:{port}"), server
    finally:
        server.stop(None).wait()


@pytest.mark.parametrize("options", [(), SERVER_OPTIONS], ids=["grpcio's", "the referee's"])
def test_messages_of_any_size_arrive_whole_both_ways_until_the_call_ends(options, monkeypatch):
    monkeypatch.setattr(_stream, "_OUR_WINDOW", 1 << 17)  # So that it runs out many times.
    messages = [b"", b"x", *(bytes([n]) * (1 << 20) for n in range(12)), b"y" * 16_380]

    def echo_twice(requests, _):
        for _, message in zip(messages, requests, strict=False):
            yield from (message, message)

    with serving(echo_twice, *options) as (stream, _):
        arrivals = iter(stream)
        for message in messages:
            stream.send(message)
            assert next(arrivals) == next(arrivals) == message
        assert list(arrivals) == []


def test_the_servers_pings_are_answered():
    def slow_echo(requests, _):
        for message in requests:
            time.sleep(2)
            yield message

    pinging = [(f"grpc.{name}", 500) for name in ("keepalive_time_ms", "http2.ping_timeout_ms")]
    with serving(slow_echo, *pinging) as (stream, _):
        stream.send(b"hello")
        assert next(iter(stream)) == b"hello"


def test_a_refusal_ends_the_stream():
    def refuse(_, context):
        context.abort(grpc.StatusCode.UNAUTHENTICATED, "wrong token")

    with serving(refuse) as (stream, _):
        stream.send(b"hello")
        assert list(stream) == []


def test_a_peer_that_goes_away_breaks_the_stream():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        stream = Stream("{}:{}".format(*listener.getsockname()))
        listener.accept()[0].close()
        with pytest.raises(ConnectionError):
            list(stream)
