"""Trains with Stable-Baselines3, and plays the result as a bot.

python sb3.py train model.zip 2000000
clash-circuit --headless --cpu 'bot:python sb3.py play model.zip' LINK
"""

import json
import sys

import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import clash_circuit


def train(path: str, steps: int) -> None:
    env = make_vec_env(
        clash_circuit.ClashEnv, 64, seed=1, env_kwargs={"opponent": "normal", "fighters": ("knight", None)}
    )
    network = {"net_arch": [128, 64], "activation_fn": torch.nn.ReLU}
    model = PPO(
        "MlpPolicy",
        env,
        learning_rate=1e-3,
        n_steps=64,
        batch_size=1024,
        n_epochs=2,
        gae_lambda=0.9,
        ent_coef=0.01,
        policy_kwargs=network,
        seed=1,
    )
    model.learn(steps).save(path)


def play(path: str) -> None:
    model = PPO.load(path)
    for line in sys.stdin:
        seen = json.loads(line)
        if seen["result"] is None:
            action, _ = model.predict(np.array(seen["observation"], np.float32))
            print(clash_circuit.ACTIONS[int(action)], flush=True)


# The network is too small to gain from more.
torch.set_num_threads(1)
match sys.argv[1:]:
    case ["train", path, steps]:
        train(path, int(steps))
    case ["play", path]:
        play(path)
    case _:
        sys.exit(__doc__)
