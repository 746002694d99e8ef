"""How wrong a network is. Predictions and targets are (rows, outputs), after any leading axis of runs."""

import numpy as np

from nn_core.steps import Array


def half_squared_error(predictions: Array, targets: Array) -> Array:
    """The mean over rows of ½ (ŷ − y)². The ½ makes the slope simply ŷ − y."""
    errors = predictions - targets
    return np.asarray(np.einsum("...ro,...ro->...", errors, errors) / (2 * errors.shape[-2]))


def cross_entropy(predictions: Array, targets: Array) -> Array:
    """The mean over rows of −log(the probability given to the right class)."""
    right = (predictions * targets).sum(axis=-1)
    return np.asarray(-np.log(np.maximum(right, np.finfo(float).tiny)).mean(axis=-1))


def loss(output: str, predictions: Array, targets: Array) -> Array:
    """The loss that goes with this output activation."""
    return (cross_entropy if output == "softmax" else half_squared_error)(predictions, targets)


def classify(output: str, values: Array) -> Array:
    """The class that each row of predictions or targets stands for: 0, 1, …"""
    if values.shape[-1] > 1:
        return np.asarray(values.argmax(axis=-1))
    middle = 0.5 if output in ("sigmoid", "step") else 0
    return np.asarray(values[..., 0] >= middle, dtype=int)


def accuracy(output: str, predictions: Array, targets: Array) -> Array:
    """The share of rows that are given the right class."""
    return np.asarray(np.mean(classify(output, predictions) == classify(output, targets), axis=-1))
