import os
import subprocess
import sys
from pathlib import Path

TRAIN = Path(__file__).parents[2] / "examples" / "learning" / "train.py"


def test_a_short_training_writes_a_bot_that_beats_random(against_random, tmp_path):
    command = [sys.executable, TRAIN, "learner", "--updates", "25"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"OMP_NUM_THREADS": "1"}, check=True)
    # Untrained, it plays at random, and would win 75 of 100 less than once in a million tries.
    assert against_random("learner", players=2, matches=100)["win_rate"] >= 0.75
