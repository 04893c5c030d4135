"""A small neural network in numpy: one hidden layer, a score for each action, and a value."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass
class Network:
    hidden: Array
    bias: Array
    scores: Array
    value: Array

    @classmethod
    def untrained(cls, inputs: int, width: int, actions: int, rng: np.random.Generator) -> Self:
        """All its scores are 0, so it starts out as a random player."""
        return cls(
            hidden=rng.normal(0, 0.2, (inputs, width)).astype(np.float32),
            bias=np.zeros(width, np.float32),
            scores=np.zeros((width, actions), np.float32),
            value=np.zeros(width, np.float32),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as weights:
            return cls(**weights)

    def save(self, path: Path) -> None:
        np.savez(path, **vars(self))

    def forward(self, observations: Array) -> tuple[Array, Array, Array]:
        """Return the hidden layer, the actions' scores and the expected reward."""
        layer = np.maximum(observations @ self.hidden + self.bias, 0)
        return layer, layer @ self.scores, layer @ self.value

    def backward(self, observations: Array, layer: Array, scores: Array, values: Array) -> Self:
        """Turn a batch's gradients for the scores and the values into those for the weights."""
        inner = (scores @ self.scores.T + np.outer(values, self.value)) * (layer > 0)
        return type(self)(observations.T @ inner, inner.sum(0), layer.T @ scores, layer.T @ values)
