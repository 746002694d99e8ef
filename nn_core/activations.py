"""Activation functions: what a neuron does to its weighted sum z to give its output a.

Each comes with its slope da/dz, which backpropagation needs. The slope is often quickest to get from a.

>>> z = np.array([-1.0, 0.0, 1.0])
>>> sigmoid(z).round(2), sigmoid_slope(z, sigmoid(z)).round(2)
(array([0.27, 0.5 , 0.73]), array([0.2 , 0.25, 0.2 ]))
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nn_core.steps import Array, Numbers, in_one_step

LEAK = 0.01
_MANY_VALUES = 40  # counted for one run, so that a run rounds the same alone as in a stack


class Activation(NamedTuple):
    label: str
    apply: Callable[[Numbers], Numbers]
    slope: Callable[[Numbers, Numbers], Numbers]


def relu(z: Numbers) -> Numbers:
    return np.maximum(z, 0)


def relu_slope(z: Numbers, a: Numbers) -> Numbers:
    return np.sign(a)  # 1 where the neuron is on, and 0 where it is off


def leaky_relu(z: Numbers) -> Numbers:
    return np.maximum(z, LEAK * z)


def leaky_relu_slope(z: Numbers, a: Numbers) -> Numbers:
    return np.maximum(np.sign(z), LEAK)


def sigmoid(z: Numbers) -> Numbers:
    return 1 / (1 + np.exp(-z))


def sigmoid_slope(z: Numbers, a: Numbers) -> Numbers:
    return a * (1 - a)


def tanh(z: Numbers) -> Numbers:
    if math.prod(np.shape(z)[-2:]) < _MANY_VALUES:
        return np.tanh(z)
    # This is 2 sigmoid(2z) − 1. In a browser, powers of 2 are so much quicker that they pay for the extra calls.
    return 2 / (1 + np.exp2(z * (-2 / math.log(2)))) - 1


def tanh_slope(z: Numbers, a: Numbers) -> Numbers:
    return 1 - np.square(a)


def linear(z: Numbers) -> Numbers:
    return z


def unit_slope(z: Numbers, a: Numbers) -> Numbers:
    return 1


def sine_slope(z: Numbers, a: Numbers) -> Numbers:
    return np.cos(z)


def step(z: Numbers) -> Numbers:
    return np.heaviside(z, 0)  # 1 if z > 0, and otherwise 0


def zero_slope(z: Numbers, a: Numbers) -> Numbers:
    return 0  # a step is flat on both sides, so no gradient gets through it


@in_one_step
def softmax(z: Array) -> Array:
    """A probability for each class. `z` is (classes, rows)."""
    powers = np.exp(z - z.max(axis=-2, keepdims=True))  # the shift cancels, and prevents overflow
    return np.asarray(powers / powers.sum(axis=-2, keepdims=True))


ACTIVATIONS = {
    "relu": Activation("ReLU", relu, relu_slope),
    "leaky_relu": Activation("Leaky ReLU", leaky_relu, leaky_relu_slope),
    "tanh": Activation("Tanh", tanh, tanh_slope),
    "sigmoid": Activation("Sigmoid", sigmoid, sigmoid_slope),
    "linear": Activation("Linear", linear, unit_slope),
    "sine": Activation("Sine", np.sin, sine_slope),
    "step": Activation("Step", step, zero_slope),
}

# Softmax is scored by cross-entropy, whose slope cancels its own and leaves dL/dz = a − y.
OUTPUT_ACTIVATIONS = ACTIVATIONS | {"softmax": Activation("Softmax", softmax, unit_slope)}
