"""What the three environments share: their spaces, their options, and copying and saving a fight."""

import copy
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native

Floats = NDArray[np.float32]
FilePath = str | os.PathLike[str]

ACTIONS: tuple[str, ...] = tuple(_native.ACTIONS)
"""Each action's buttons, as a bot in a room would print them."""
CATEGORY_SIZES: tuple[int, ...] = tuple(_native.CATEGORY_SIZES)
"""How many values each of an observation's last sixteen numbers has."""
SIDES = ("p1", "p2")


class Options(TypedDict, total=False):
    """The keywords that every environment takes."""

    fighters: Sequence[str | None]
    packs: Sequence[FilePath]
    delay: int
    seed: int | None
    render_mode: None


class Settings:
    """Options, with their defaults."""

    def __init__(
        self,
        fighters: Sequence[str | None] = (None, None),
        packs: Sequence[FilePath] = (),
        delay: int = _native.HUMAN_DELAY,
        seed: int | None = None,
        render_mode: None = None,
    ) -> None:
        if isinstance(fighters, str) or len(fighters) != len(SIDES):
            raise ValueError(f'fighters is a pair, such as ("knight", None), and not {fighters!r}')
        if isinstance(packs, str | os.PathLike):
            raise ValueError(f"packs is a list of paths, and not {packs!r}")
        if render_mode is not None:
            raise ValueError("nothing is rendered: call save_replay(), and open the file in the game")
        self.fighters, self.packs, self.delay, self.seed = fighters, packs, delay, seed


def observation_space() -> spaces.Space[Any]:
    return spaces.Box(-4.0, 4.0, (_native.FEATURES,), np.float32)


def action_space() -> spaces.Space[Any]:
    return spaces.Discrete(len(ACTIONS))


def player_name(opponent: object) -> str:
    if not isinstance(opponent, str | os.PathLike):
        raise ValueError(f"opponent is a name or a path, and not {opponent!r}; parallel_env() lets you play both sides")
    return str(opponent)


def draw_seed(rng: np.random.Generator) -> int:
    return int(rng.integers(2**63))


@dataclass(frozen=True)
class Snapshot:
    """A fight at one step, with both players' memories and the opponent's luck."""

    _duel: _native.Duel


class OneFight:
    """An environment of a single fight."""

    def __init__(self, settings: Settings, opponent: FilePath | None) -> None:
        player = None if opponent is None else player_name(opponent)
        self._duel = _native.Duel(settings.fighters, settings.packs, player, settings.delay)

    def snapshot(self) -> Snapshot:
        """Copies the fight. The same actions always play out alike from it."""
        return Snapshot(copy.copy(self._duel))

    def restore(self, snapshot: Snapshot) -> None:
        """Goes back to a snapshot, which can be used again."""
        self._duel.restore(snapshot._duel)

    def save_replay(self, path: FilePath) -> None:
        """Writes the round so far as a replay, which opens in the game."""
        Path(path).write_bytes(self._duel.replay())
