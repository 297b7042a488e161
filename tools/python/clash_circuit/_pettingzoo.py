"""Both fighters as agents."""

from typing import Any, Unpack

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from ._common import SIDES, Floats, OneFight, Options, Settings, Snapshot, action_space, draw_seed, observation_space

Infos = dict[str, dict[str, Any]]


class ClashParallelEnv(OneFight, ParallelEnv[str, Floats, int]):
    """One round between the agents `p1` and `p2`. With an `opponent`, only `p1` is an agent."""

    metadata = {"name": "clash_circuit_v0", "render_modes": []}  # noqa: RUF012 - PettingZoo declares it so.
    render_mode = None

    def __init__(self, opponent: str | None = None, **options: Unpack[Options]) -> None:
        settings = Settings(**options)
        super().__init__(settings, opponent)
        self.possible_agents = list(SIDES if opponent is None else SIDES[:1])
        self.agents = []
        self.observation_spaces = {agent: observation_space() for agent in self.possible_agents}
        self.action_spaces = {agent: action_space() for agent in self.possible_agents}
        self._rng = np.random.default_rng(settings.seed)

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Floats], Infos]:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.agents = self.possible_agents[:]
        observations = self._duel.reset(draw_seed(self._rng))
        return dict(zip(self.agents, observations, strict=True)), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, int]
    ) -> tuple[dict[str, Floats], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        agents = self.agents
        observations, reward, result = self._duel.step([actions[agent] for agent in agents])
        if result:
            self.agents = []
        return (
            dict(zip(agents, observations, strict=True)),
            dict(zip(agents, (reward, -reward), strict=False)),
            dict.fromkeys(agents, result is not None),
            dict.fromkeys(agents, False),
            {agent: {"result": result, "won": result == agent} if result else {} for agent in agents},
        )

    def restore(self, snapshot: Snapshot) -> None:
        super().restore(snapshot)
        self.agents = self.possible_agents[:] if self._duel.is_under_way() else []
