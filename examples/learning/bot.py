"""The bot that train.py writes, beside a copy of network.py and the trained weights."""

from pathlib import Path
from typing import ClassVar

from network import Array, Network

from arena_sdk.learn import PolicyBot

HERE = Path(__file__).parent


class Learner(PolicyBot):
    encoding = (HERE / "encoding.txt").read_text("utf-8").strip()
    temperature = 1.0  # Sample moves as in training: a bluffer must not be predictable.
    network: ClassVar[Network]

    @classmethod
    def load(cls) -> None:
        cls.network = Network.load(HERE / "weights.npz")

    def policy(self, observation: Array, mask: Array) -> Array:
        _, scores, _ = self.network.forward(observation)
        return scores
