"""Random numbers that are the same for a seed on every computer and in every release.

Links and handed-in work name their data by its seed, and numpy does not promise that a seed will always
give the same numbers. The SHAKE-128 hash is fixed by a standard, so we draw our bits from that.
"""

from hashlib import shake_128

import numpy as np
from numpy.typing import NDArray

from nn_core.steps import Array


class Random:
    """A stream of random numbers. Each purpose has its own, so drawing weights never shifts the data."""

    def __init__(self, seed: int | str, purpose: str) -> None:
        self._name = f"{seed}/{purpose}"
        self._draws = 0

    def uniform(self, low: float, high: float, *shape: int) -> Array:
        self._draws += 1
        stream = shake_128(f"{self._name}/{self._draws}".encode())
        bits = np.frombuffer(stream.digest(4 * int(np.prod(shape))), dtype="<u4")
        between_0_and_1: Array = (bits.reshape(shape) + 0.5) / 2.0**32
        return low + (high - low) * between_0_and_1

    def normal(self, *shape: int) -> Array:
        """Mean 0 and variance 1, by the Box–Muller transform."""
        radius = np.sqrt(-2 * np.log(self.uniform(0, 1, *shape)))
        return np.asarray(radius * np.cos(self.uniform(0, 2 * np.pi, *shape)))

    def order(self, count: int) -> NDArray[np.intp]:
        """The numbers from 0 to count − 1, shuffled."""
        return np.argsort(self.uniform(0, 1, count), kind="stable")
