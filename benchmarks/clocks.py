"""Whether the clock stays fair with twice as many busy processes as cores.

Run `python -m benchmarks.clocks`, and see docs/measurements.md.
"""

import json
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.commands import busy_machine, run, write_bot

LIMIT_S = 0.04
MOVES = 1000
GREEDY_MATCHES = 200

COMPUTE = """
import time

def compute(seconds):
    began, until = time.perf_counter(), time.process_time() + seconds
    while time.process_time() < until:
        pass
    print(time.perf_counter() - began)
"""


def seats_of_bot(share_of_limit: float, matches: int) -> list[dict[str, Any]]:
    """Play a bot that computes for this share of its limit, with no bank, against `random`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        bot = write_bot(folder, "timed", f"compute({share_of_limit * LIMIT_S})", COMPUTE)
        table = ["--game", "perudo", "--players", 2, "--matches", matches, "--seed", "clocks"]
        run(folder, "tournament", *table, "--move-time", LIMIT_S, "--bank", 0, bot, "random")
        lines = run(folder, "matches", "--json", "--logs").output.splitlines()
    return [seat for line in lines for seat in json.loads(line)["seats"] if seat["bot"] == "timed"]


def main() -> None:
    with busy_machine() as busy:
        modest, greedy = seats_of_bot(0.5, MOVES // 9), seats_of_bot(2, GREEDY_MATCHES)
    walls_s = [float(word) for seat in modest for word in seat["log"].split()]
    timeouts = sum(bool(seat["fault"]) for seat in modest)
    print(f"{busy} busy processes, {LIMIT_S * 1000:.0f} ms a move, no bank")
    print(f"half the limit: {timeouts} timeouts in {len(walls_s):,} moves")
    print(f"  by the wall, {sum(wall_s > LIMIT_S for wall_s in walls_s):,} were over the limit")
    caught = sum(seat["fault"] == "timeout" and seat["log"].count("\n") <= 1 for seat in greedy)
    print(f"twice the limit: caught on its first move in {caught} of {len(greedy)} matches")
    sys.exit(bool(timeouts) or len(walls_s) < MOVES or caught < len(greedy))


if __name__ == "__main__":
    main()
