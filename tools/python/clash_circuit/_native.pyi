from collections.abc import Sequence
from os import PathLike
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

ACTIONS: list[str]
CATEGORY_SIZES: list[int]
FEATURES: int
HUMAN_DELAY: int
MAX_REPLAY_BYTES: int

class Duel:
    def __init__(
        self, fighters: Sequence[str | None], packs: Sequence[str | PathLike[str]], opponent: str | None, delay: int
    ) -> None: ...
    def reset(self, seed: int) -> list[NDArray[np.float32]]: ...
    def step(self, actions: Sequence[SupportsIndex]) -> tuple[list[NDArray[np.float32]], float, str | None]: ...
    def restore(self, other: Duel) -> None: ...
    def is_under_way(self) -> bool: ...
    def replay(self) -> bytes: ...

class Batch:
    def __init__(
        self,
        size: int,
        fighters: Sequence[str | None],
        packs: Sequence[str | PathLike[str]],
        opponent: str,
        delay: int,
        threads: int | None,
    ) -> None: ...
    def reset(self, seed: int) -> NDArray[np.float32]: ...
    def step(
        self, actions: NDArray[np.int64]
    ) -> tuple[NDArray[np.float32], NDArray[np.float32], NDArray[np.bool_], NDArray[np.bool_]]: ...

def follow_replay(file: bytes, side: int) -> tuple[NDArray[np.float32], NDArray[np.int64]]: ...
