"""Clash Circuit, a 2D fighting game, as PettingZoo and Gymnasium environments. `docs/bots.md` is its manual."""

import gymnasium

from ._common import ACTIONS, CATEGORY_SIZES, Snapshot
from ._gymnasium import ClashEnv, ClashVectorEnv
from ._pettingzoo import ClashParallelEnv
from ._replays import read_replay

parallel_env = ClashParallelEnv

__all__ = [
    "ACTIONS",
    "CATEGORY_SIZES",
    "ClashEnv",
    "ClashParallelEnv",
    "ClashVectorEnv",
    "Snapshot",
    "parallel_env",
    "read_replay",
]

gymnasium.register("ClashCircuit-v0", "clash_circuit:ClashEnv", vector_entry_point="clash_circuit:ClashVectorEnv")
