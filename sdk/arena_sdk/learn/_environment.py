"""A game behind PettingZoo's agent-environment cycle."""

import secrets
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.games.chance import SEED_BYTES, Chance, derive
from arena.games.match import Match
from arena_sdk.learn._encoder import Encoder, Observer, check_allowed, rewards

_RENDER_MODES = ["ansi", "human"]


class Environment(AECEnv):  # type: ignore[misc]
    """An episode is a match. Agents are asked for the same moves as bots: none that is forced."""

    def __init__(self, encoder: Encoder, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}")
        self.encoder = encoder
        self.render_mode = render_mode
        self.metadata = {
            "name": encoder.name,
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self._game = encoder._game
        self.possible_agents = [f"player_{seat}" for seat in range(self._game.players)]
        self.observation_spaces = {agent: _space(encoder) for agent in self.possible_agents}
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(encoder.action_count) for agent in self.possible_agents
        }
        self._seed = secrets.token_bytes(SEED_BYTES)
        self._deals = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a match. A seed also decides those of the later resets that have none."""
        if seed is not None:
            self._seed, self._deals = str(seed).encode(), 0
        self._match = self._deal()
        self._observers = [Observer(self.encoder) for _ in self.possible_agents]
        self._log_read = [0] * self._game.players
        self._step_began = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._move_on()

    def _deal(self) -> Match:
        """An episode must have a step, so pass over a match that is won by the deal."""
        while True:
            self._deals += 1
            match = Match(self._game, Chance(derive(self._seed, "episode", self._deals)))
            if match.next_question() is not None:
                return match

    def observe(self, agent: str) -> dict[str, Any]:
        seat, state = self.possible_agents.index(agent), self._match.state
        new_events = state.events(seat, self._log_read[seat])
        self._log_read[seat] = len(state.log)
        return {
            "observation": self._observers[seat].observe(state.view(seat), new_events),
            "action_mask": self._mask * (agent == self.agent_selection),
        }

    def step(self, action: Any) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        state = self._match.state
        index = check_allowed(self._mask, action)
        self._step_began = len(state.log)
        self._match.play(self.encoder.action(state.view(state.to_move), index))
        self._move_on()

    def _move_on(self) -> None:
        legal, state = self._match.next_question(), self._match.state
        if legal is None:
            self._finish()
        else:
            self.agent_selection = self.possible_agents[state.to_move]
            self._mask = self.encoder.mask(state.view(state.to_move), legal)
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        result = self._match.result()
        self._mask = np.zeros_like(self._mask)
        self.rewards = dict(zip(self.agents, rewards(result.places), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)
        for agent, place, score in zip(self.agents, result.places, result.scores, strict=True):
            self.infos[agent] = {"place": place, "score": score}

    def render(self) -> str | None:
        """Tell what the latest step or the deal led to, secrets included."""
        if self.render_mode is None:
            raise ValueError("to render, make the environment with render_mode='ansi' or 'human'")
        events = self._match.state.events(None, self._step_began)
        text = "\n".join(self._game.describe(event, self.possible_agents) for event in events)
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is a `render`."""


def _space(encoder: Encoder) -> spaces.Space[Any]:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (encoder.observation_size,), np.float32),
        action_mask=spaces.Box(0, 1, (encoder.action_count,), np.int8),
    )
