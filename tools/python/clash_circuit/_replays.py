"""Replays as examples to imitate."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._common import SIDES, FilePath, Floats


def read_replay(path: FilePath, side: Literal["p1", "p2"] = "p1") -> tuple[Floats, NDArray[np.int64]]:
    """Gives one side's observations of a duel, a row for each decision, and the action that is nearest to what it did.

    The file holds a replay, or a link to one.
    """
    if side not in SIDES:
        raise ValueError(f'side is "p1" or "p2", and not {side!r}')
    with open(path, "rb") as file:
        return _native.follow_replay(file.read(_native.MAX_REPLAY_BYTES + 1), SIDES.index(side))
