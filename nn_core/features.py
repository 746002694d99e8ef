"""Features: the numbers that a network is told about a point (x₁, x₂)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from nn_core.steps import Array
from nn_core.validation import known_name


@dataclass(frozen=True)
class Feature:
    label: str
    link_key: str
    compute: Callable[[Array, Array], Array]


FEATURES = {
    "x1": Feature("x₁", "x", lambda x1, x2: x1),
    "x2": Feature("x₂", "y", lambda x1, x2: x2),
    "x1_sq": Feature("x₁²", "xSquared", lambda x1, x2: x1**2),
    "x2_sq": Feature("x₂²", "ySquared", lambda x1, x2: x2**2),
    "x1_x2": Feature("x₁x₂", "xTimesY", lambda x1, x2: x1 * x2),
    "sin_x1": Feature("sin x₁", "sinX", lambda x1, x2: np.sin(x1)),
    "sin_x2": Feature("sin x₂", "sinY", lambda x1, x2: np.sin(x2)),
}


def make_features(points: ArrayLike, names: Sequence[str]) -> Array:
    """A column for each named feature, from points of (rows, 2).

    >>> make_features([[2, 3]], ["x1", "x1_x2"])
    array([[2., 6.]])
    """
    array = np.asarray(points, dtype=float)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"points must have shape (rows, 2), a row of x₁ and x₂ for each, not {array.shape}.")
    columns = [FEATURES[known_name("feature", name, FEATURES)].compute(*array.T) for name in names]
    return np.array(columns).reshape(len(names), len(array)).T
