"""Holding rows back from training, to see how a network does on examples that it has never met."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nn_core.randomness import Random
from nn_core.validation import number


def train_test_split(
    X: ArrayLike, y: ArrayLike, train_percent: float = 80, seed: int | str = 0
) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], NDArray[Any]]:
    """Shuffle the rows, each with its label, and return X_train, X_test, y_train and y_test.

    >>> [part.shape for part in train_test_split(np.zeros((78, 9)), np.zeros(78))]
    [(62, 9), (16, 9), (62,), (16,)]
    """
    inputs, targets = np.atleast_1d(X), np.atleast_1d(y)
    if len(inputs) != len(targets):
        raise ValueError(f"X has {len(inputs)} rows, but y has {len(targets)}. Each row needs one label.")
    cut = int(len(inputs) * number("train_percent", train_percent, 0, 100) / 100)
    if cut == 0:
        raise ValueError(f"{train_percent}% of {len(inputs)} rows leaves none to train on.")
    train, test = np.split(Random(seed, "split").order(len(inputs)), [cut])
    return inputs[train], inputs[test], targets[train], targets[test]
