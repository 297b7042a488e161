"""Steps for each CPU-second through Python, beside the Rust environment's and envpool's.

Its argument is the Rust environment's rate, from `clash-lab bench`.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import envpool
import gymnasium
import numpy as np

import clash_circuit

RNG = np.random.default_rng(1)


def rates(step: Callable[[Any], object], choices: int, batch: int) -> tuple[float, float]:
    """Steps for each second of processor time and of the clock, in the best of three timings."""
    actions = RNG.integers(choices, size=(256, batch))

    def timing() -> tuple[float, float]:
        steps, processor, clock = 0, time.process_time(), time.perf_counter()
        while time.perf_counter() - clock < 2:
            for row in actions[steps // batch % 16 :: 16]:
                step(row)
                steps += batch
        return steps / (time.process_time() - processor), steps / (time.perf_counter() - clock)

    return max(timing() for _ in range(3))


def batched(size: int, opponent: str) -> tuple[float, float]:
    env = gymnasium.make_vec("ClashCircuit-v0", num_envs=size, opponent=opponent, seed=1)
    env.reset()
    return rates(env.step, len(clash_circuit.ACTIONS), size)


def single() -> tuple[float, float]:
    env = gymnasium.make("ClashCircuit-v0", opponent="random", seed=1)
    env.reset()
    return rates(lambda row: env.step(row[0])[2] and env.reset(), len(clash_circuit.ACTIONS), 1)


def parallel() -> tuple[float, float]:
    env = clash_circuit.parallel_env(seed=1)
    actions = len(clash_circuit.ACTIONS)
    return rates(
        lambda row: env.step({"p1": row[0], "p2": actions - 1 - row[0]}) if env.agents else env.reset(), actions, 1
    )


def peer(name: str, size: int) -> tuple[float, float]:
    env = envpool.make_gymnasium(name, num_envs=size)
    env.reset()
    return rates(env.step, env.action_space.n, size)


rust, boxing = float(sys.argv[1]), peer("Boxing-v5", 16)
rows = {
    "the Rust environment": (rust, rust),
    "a batch of 1,024": batched(1024, "random"),
    "a batch of 16": batched(16, "random"),
    "a batch of 1,024 against Hard": batched(1024, "hard"),
    "one, through Gymnasium": single(),
    "one, through PettingZoo": parallel(),
    "envpool's Boxing": boxing,
    "envpool's CartPole": peer("CartPole-v1", 1024),
}
print(f"{'':32}{'a CPU-second':>14}{'a second':>12}{'over Rust':>11}{'over Boxing':>13}")
for name, (rate, wall) in rows.items():
    print(f"{name:32}{rate:14,.0f}{wall:12,.0f}{rate / rust:11.2f}{rate / boxing[0]:13.0f}")
