"""Decisions a second of other platforms, with random agents. It runs in their own environment.

Arena is not installed there, so this file stands alone. It prints one line of JSON.
"""

import contextlib
import importlib
import json
import random
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from urllib.parse import urlencode

SECONDS = 4

AGENT = "import random\ndef agent(observation, configuration):\n    return random.randrange(3)\n"


def rate(play_one: Callable[[], int]) -> float:
    play_one()
    began, decisions = time.perf_counter(), 0
    while (elapsed_s := time.perf_counter() - began) < SECONDS:
        decisions += play_one()
    return decisions / elapsed_s


def rlcard_bridge() -> float:
    """As RLCard is used: an environment, which encodes an observation at every step."""
    env = importlib.import_module("rlcard").make("bridge")

    def play() -> int:
        state, _ = env.reset()
        decisions = 0
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return rate(play)


def rlcard_bare_bridge() -> float:
    """The game object inside that environment, which makes no observations."""
    game = importlib.import_module("rlcard.games.bridge").Game()

    def play() -> int:
        game.init_game()
        decisions = 0
        while not game.is_over():
            game.step(random.choice(game.judger.get_legal_actions()))
            decisions += 1
        return decisions

    return rate(play)


def pettingzoo_leduc() -> float:
    env = importlib.import_module("pettingzoo.classic.leduc_holdem_v4").env()

    def play() -> int:
        env.reset()
        decisions = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            over = terminated or truncated
            env.step(None if over else random.choice(observation["action_mask"].nonzero()[0]))
            decisions += not over
        return decisions

    return rate(play)


def kaggle_rps(agents: list[str]) -> float:
    make = importlib.import_module("kaggle_environments").make

    def play() -> int:
        steps = make("rps", {"episodeSteps": 50}).run(agents)
        if [seat.status for seat in steps[-1]] != ["DONE", "DONE"]:
            sys.exit("A Kaggle agent failed.")
        return 2 * (len(steps) - 1)

    return rate(play)


@contextlib.contextmanager
def kaggle_agent_process() -> Iterator[str]:
    """Kaggle's way to give an agent its own process: an HTTP server, here on loopback."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "kaggle_environments.main", "http-server"]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None:
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}/?{urlencode({'agents[]': AGENT})}"
        finally:
            server.kill()


def main() -> None:
    rates = {
        "RLCard, bridge": rlcard_bridge(),
        "RLCard, bridge, the bare game object": rlcard_bare_bridge(),
        "PettingZoo, Leduc hold'em": pettingzoo_leduc(),
        "kaggle-environments, rps, in process": kaggle_rps([AGENT, AGENT]),
    }
    with kaggle_agent_process() as first, kaggle_agent_process() as second:
        rates["kaggle-environments, rps, a process each"] = kaggle_rps([first, second])
    print(json.dumps(rates))


if __name__ == "__main__":
    main()
