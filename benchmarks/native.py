"""nn_core on this computer's own numpy, beside scikit-learn's MLP doing the same updates."""

import warnings
from functools import partial
from timeit import timeit

import numpy as np
from sklearn.neural_network import MLPClassifier, MLPRegressor

from benchmarks.harness import Bench, report
from nn_core import Network, train

# Name, layer sizes, rows, batch size, optimizer, epochs.
_WORK = [
    ("default", [2, 4, 2, 1], 250, 10, "sgd", 200),
    ("batch 1", [2, 4, 2, 1], 250, 1, "sgd", 20),
    ("full batch", [2, 4, 2, 1], 250, 250, "sgd", 1000),
    ("six layers of 8, Adam", [2, *[8] * 6, 1], 250, 10, "adam", 50),
    ("five classes, 5,000 rows", [20, 32, 5], 5000, 32, "adam", 10),
    ("784-256-10, 5,000 rows", [784, 256, 10], 5000, 128, "sgd", 3),
]


def against_scikit_learn(_: Bench) -> None:
    """scikit-learn's time divided by nn_core's, the best of three turns each"""
    warnings.filterwarnings("ignore", module="sklearn")
    for name, sizes, rows, batch, optimizer, epochs in _WORK:
        X = np.random.default_rng(0).normal(size=(rows, sizes[0]))
        many = sizes[-1] > 1
        y = X[:, : sizes[-1]].argmax(axis=1) if many else np.tanh(X[:, 0] * X[:, 1])
        theirs = (MLPClassifier if many else MLPRegressor)(
            hidden_layer_sizes=sizes[1:-1],
            activation="tanh",
            solver=optimizer,
            alpha=0,
            batch_size=batch,
            learning_rate_init=0.01,
            max_iter=epochs,
            n_iter_no_change=epochs,
            shuffle=False,
            momentum=0,
        )
        ours = Network(sizes, output="softmax" if many else "linear")
        work = (
            partial(theirs.fit, X, y),
            partial(train, ours, X, y, epochs, 0.01, batch, optimizer=optimizer),
        )
        slow, quick = np.min([[timeit(side, number=1) for side in work] for _ in range(3)], axis=0)
        report(name, f"{slow / quick:.1f}×", slow >= 2 * quick if sizes[0] < 100 else None, "2×")
