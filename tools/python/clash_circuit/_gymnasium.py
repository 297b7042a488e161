"""Player 1 as the agent, against a built-in opponent: alone, or in a batch."""

from typing import Any, Unpack

import numpy as np
from gymnasium import Env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._common import (
    FilePath,
    Floats,
    OneFight,
    Options,
    Settings,
    action_space,
    draw_seed,
    observation_space,
    player_name,
)

USUAL_OPPONENT = "normal"
Flags = NDArray[np.bool_]


class ClashEnv(OneFight, Env[Floats, np.int64]):
    """One round against `opponent`."""

    def __init__(self, opponent: FilePath = USUAL_OPPONENT, **options: Unpack[Options]) -> None:
        settings = Settings(**options)
        super().__init__(settings, player_name(opponent))
        self.observation_space, self.action_space = observation_space(), action_space()
        Env.reset(self, seed=settings.seed)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        super().reset(seed=seed)
        return self._duel.reset(draw_seed(self.np_random))[0], {}

    def step(self, action: int | np.int64) -> tuple[Floats, float, bool, bool, dict[str, Any]]:
        (observation,), reward, result = self._duel.step((action,))
        info = {"result": result, "won": result == "p1"} if result else {}
        return observation, reward, result is not None, False, info


class ClashVectorEnv(VectorEnv[Floats, ArrayLike, NDArray[Any]]):
    """Many rounds, stepped in Rust on `threads` threads without the GIL. One that ends is reset by the next step."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012 - As Gymnasium has it.

    def __init__(
        self,
        num_envs: int = 1,
        opponent: FilePath = USUAL_OPPONENT,
        threads: int | None = None,
        **options: Unpack[Options],
    ) -> None:
        settings = Settings(**options)
        player = player_name(opponent)
        self._batch = _native.Batch(num_envs, settings.fighters, settings.packs, player, settings.delay, threads)
        self.num_envs = num_envs
        self.single_observation_space, self.single_action_space = observation_space(), action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        super().reset(seed=settings.seed)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Floats, dict[str, Any]]:
        if options:
            raise ValueError(f"a batch is reset whole, and takes no options: {', '.join(options)}")
        super().reset(seed=seed)
        return self._batch.reset(draw_seed(self.np_random)), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, dict[str, Any]]:
        numbers = np.asarray(actions).astype(np.int64, casting="same_kind", copy=False).ravel()
        observations, rewards, ended, won = self._batch.step(numbers)
        return observations, rewards, ended, np.zeros_like(ended), {"won": won, "_won": ended.copy()}
