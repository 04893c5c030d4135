"""The floor: a bare gRPC stream that echoes 200 bytes, one message a decision.

A server and its client are pinned to each core. They use the same gRPC interfaces as the referee
and the SDK: an asyncio server and a blocking client.
"""

import asyncio
import os
import queue
import subprocess
import sys
import tempfile
import time
from typing import Any

import grpc

PAYLOAD = bytes(200)
WARM_UP = 500
SECONDS = 4


def floor_rate() -> float:
    """Decisions a second, over all cores."""
    command = [sys.executable, "-m", "benchmarks.floor", "server"]
    servers = [
        subprocess.Popen([*command, str(core)], stdout=subprocess.PIPE)
        for core in os.sched_getaffinity(0)
    ]
    return sum(float(server.communicate()[0]) for server in servers)


async def serve(address: str) -> None:
    async def play(_requests: object, context: Any) -> None:
        async def decide() -> None:
            await context.write(PAYLOAD)
            await context.read()

        for _ in range(WARM_UP):
            await decide()
        began, decisions = time.perf_counter(), 0
        while (elapsed_s := time.perf_counter() - began) < SECONDS:
            await decide()
            decisions += 1
        print(decisions / elapsed_s)

    methods: dict[str, Any] = {"Play": grpc.stream_stream_rpc_method_handler(play)}
    server = grpc.aio.server(handlers=[grpc.method_handlers_generic_handler("Echo", methods)])
    server.add_insecure_port(address)
    await server.start()
    client = subprocess.Popen([sys.executable, "-m", "benchmarks.floor", "client", address])
    await asyncio.to_thread(client.wait)
    await server.stop(None)


def echo(address: str) -> None:
    outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        play: Any = channel.stream_stream("/Echo/Play")
        for message in play(iter(outbox.get, None)):
            outbox.put(message)
        outbox.put(None)


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["server", core]:
            os.sched_setaffinity(0, {int(core)})
            with tempfile.TemporaryDirectory() as folder:
                asyncio.run(serve(f"unix:{folder}/echo"))
        case ["client", target]:
            echo(target)
        case _:
            print(f"{floor_rate():,.0f} decisions/s")
