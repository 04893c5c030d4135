"""Train a policy by self-play, and write it to a folder as a bot: python train.py learner

The method is REINFORCE with a learned baseline and an entropy bonus, optimised with Adam.
"""

import argparse
import shlex
import shutil
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from network import Array, Network

from arena_sdk import learn

WIDTH = 64
MATCHES_PER_UPDATE = 32
LEARNING_RATE = 0.005
ENTROPY_BONUS = 0.01


class Decision(NamedTuple):
    observation: Array
    mask: Array
    action: int


def play(env: Any, network: Network, rng: np.random.Generator) -> list[tuple[Decision, float]]:
    """Play a match with the network in every seat. Pair each decision with its seat's reward."""
    env.reset()
    made: dict[str, list[Decision]] = {agent: [] for agent in env.agents}
    rewarded = []
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        if over:
            rewarded += [(decision, reward) for decision in made[agent]]
            env.step(None)
            continue
        observation, mask = seen["observation"], seen["action_mask"]
        _, scores, _ = network.forward(observation)
        # The best score after Gumbel noise is a sample from their softmax.
        action = int(np.where(mask, scores + rng.gumbel(size=len(mask)), -np.inf).argmax())
        made[agent].append(Decision(observation, mask, action))
        env.step(action)
    return rewarded


def gradients(network: Network, batch: list[tuple[Decision, float]]) -> Network:
    """Point towards the actions that did better than expected, and towards truer expectations."""
    decisions, rewards = zip(*batch, strict=True)
    observations, masks, actions = map(np.array, zip(*decisions, strict=True))
    layer, scores, values = network.forward(observations)
    scores = np.where(masks, scores, -1e9)
    scores -= scores.max(1, keepdims=True)
    logs = scores - np.log(np.exp(scores).sum(1, keepdims=True))
    chances = np.exp(logs)
    advantages = np.array(rewards, np.float32) - values

    for_scores = -chances * advantages[:, None]
    for_scores[np.arange(len(actions)), actions] += advantages
    for_scores -= ENTROPY_BONUS * chances * (logs - (chances * logs).sum(1, keepdims=True))
    return network.backward(observations, layer, for_scores / len(batch), advantages / len(batch))


class Adam:
    def __init__(self, network: Network) -> None:
        self.weights = vars(network)
        self.means = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self.squares = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self.steps = 0

    def climb(self, slopes: Network, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for name, slope in vars(slopes).items():
            self.means[name] += 0.1 * (slope - self.means[name])
            self.squares[name] += 0.001 * (slope**2 - self.squares[name])
            self.weights[name] += rate * self.means[name] / (np.sqrt(self.squares[name]) + 1e-8)


def train(env: Any, updates: int, seed: int) -> Network:
    rng = np.random.default_rng(seed)
    env.reset(seed=seed)
    network = Network.untrained(env.encoder.observation_size, WIDTH, env.encoder.action_count, rng)
    adam = Adam(network)
    for update in range(updates):
        batch = [each for _ in range(MATCHES_PER_UPDATE) for each in play(env, network, rng)]
        adam.climb(gradients(network, batch), LEARNING_RATE * (1 - update / updates))
        if (update + 1) % 50 == 0:
            print(f"Update {update + 1} of {updates}", flush=True)
    return network


def write_bot(folder: Path, network: Network, encoding: str) -> None:
    folder.mkdir(parents=True)
    for name in ("bot.py", "network.py"):
        shutil.copy(Path(__file__).with_name(name), folder)
    network.save(folder / "weights.npz")
    (folder / "encoding.txt").write_text(f"{encoding}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a two-player Perudo bot by self-play.")
    parser.add_argument("folder", type=Path, help="a new folder for the bot")
    parser.add_argument("--updates", type=int, default=400, help="how long to train")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.folder.exists():
        parser.error(f"{given.folder} exists already")

    env = learn.env("perudo", players=2)
    write_bot(given.folder, train(env, given.updates, given.seed), env.encoder.name)
    bot = shlex.quote(str(given.folder))
    print(f"Try it: arena tournament --game perudo --players 2 {bot} random bluffer")


if __name__ == "__main__":
    main()
