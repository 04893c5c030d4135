"""The SDK's gRPC stream, against grpcio's server."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
import pytest

from arena.protocol import wire
from arena_sdk._stream import Stream, StreamBroken


@contextmanager
def serving(play):
    methods = {wire.METHOD: grpc.stream_stream_rpc_method_handler(play)}
    handler = grpc.method_handlers_generic_handler(wire.SERVICE, methods)
    server = grpc.server(ThreadPoolExecutor(1), [handler], options=[("grpc.http2.bdp_probe", 0)])
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    try:
        yield Stream(f"127.0.0.1:{port}"), server
    finally:
        server.stop(None).wait()


def test_messages_of_any_size_arrive_whole_both_ways_until_the_server_closes_the_call():
    messages = [b"", b"x", *(bytes([n]) * (1 << 20) for n in range(12)), b"y" * 16_380]

    def echo_twice(requests, _):
        for _, message in zip(messages, requests, strict=False):
            yield from (message, message)

    with serving(echo_twice) as (stream, _):
        arrivals = iter(stream)
        for message in messages:
            stream.send(message)
            assert next(arrivals) == next(arrivals) == message
        assert list(arrivals) == []


def test_a_refusal_comes_with_its_words():
    def refuse(_, context):
        context.abort(grpc.StatusCode.UNAUTHENTICATED, "100% wrong, señor")

    with serving(refuse) as (stream, _), pytest.raises(StreamBroken, match="100% wrong, señor"):
        stream.send(b"hello")
        list(stream)


def test_a_server_that_goes_away_breaks_the_stream():
    with serving(lambda requests, _: requests) as (stream, server):
        stream.send(b"hello")
        arrivals = iter(stream)
        assert next(arrivals) == b"hello"
        server.stop(None).wait()
        with pytest.raises(StreamBroken):
            next(arrivals)


def test_an_address_where_nobody_listens_is_named(tmp_path):
    with pytest.raises(StreamBroken, match="cannot reach unix:"):
        Stream(f"unix:{tmp_path}/nobody")
