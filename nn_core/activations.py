"""Activation functions: what a neuron does to its weighted sum z to give its output a.

Each comes with its slope da/dz, which backpropagation needs.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nn_core.steps import Array, Steps, step

LEAK = 0.01
_MANY_VALUES = 40  # counted for one run, so that a run rounds the same alone as in a stack


@dataclass(frozen=True)
class Activation:
    label: str
    apply: Callable[[Array, Array], Steps]
    """Plans `a` from `z`."""
    slope: Callable[[Array, Array, Array], Steps]
    """Plans da/dz from `z` and `a`."""


def relu(z: Array, a: Array) -> Steps:
    """a = max(z, 0)"""
    yield step(np.maximum, z, 0, out=a)


def relu_slope(z: Array, a: Array, slope: Array) -> Steps:
    """1 where the neuron is on, 0 where it is off."""
    yield step(np.sign, a, out=slope)


def leaky_relu(z: Array, a: Array) -> Steps:
    """a = max(z, 0.01 z)"""
    yield step(np.multiply, z, LEAK, out=a)
    yield step(np.maximum, z, a, out=a)


def leaky_relu_slope(z: Array, a: Array, slope: Array) -> Steps:
    """1 where z is positive, 0.01 elsewhere."""
    yield step(np.sign, z, out=slope)
    yield step(np.maximum, slope, LEAK, out=slope)


def sigmoid(z: Array, a: Array, steepness: float = 1, height: float = 1) -> Steps:
    """a = 1 / (1 + exp(−z))"""
    yield step(np.multiply, z, -steepness, out=a)
    yield step(np.exp, a, out=a)
    yield step(np.add, 1, a, out=a)
    yield step(np.divide, height, a, out=a)


def sigmoid_slope(z: Array, a: Array, slope: Array) -> Steps:
    """a (1 − a)"""
    yield step(np.subtract, 1, a, out=slope)
    yield step(np.multiply, a, slope, out=slope)


def tanh(z: Array, a: Array) -> Steps:
    """a = tanh z, which is also 2 sigmoid(2z) − 1"""
    if z.shape[-2] * z.shape[-1] < _MANY_VALUES:
        yield step(np.tanh, z, out=a)
    else:  # in a browser, exp is so much quicker than tanh that it pays for the extra calls
        yield from sigmoid(z, a, steepness=2, height=2)
        yield step(np.subtract, a, 1, out=a)


def tanh_slope(z: Array, a: Array, slope: Array) -> Steps:
    """1 − a²"""
    yield step(np.square, a, out=slope)
    yield step(np.subtract, 1, slope, out=slope)


def linear(z: Array, a: Array) -> Steps:
    """a = z"""
    yield step(np.positive, z, out=a)


def unit_slope(z: Array, a: Array, slope: Array) -> Steps:
    """1 everywhere."""
    yield step(np.positive, 1, out=slope)


def sine(z: Array, a: Array) -> Steps:
    """a = sin z"""
    yield step(np.sin, z, out=a)


def sine_slope(z: Array, a: Array, slope: Array) -> Steps:
    """cos z"""
    yield step(np.cos, z, out=slope)


def binary_step(z: Array, a: Array) -> Steps:
    """a = 1 if z > 0, otherwise 0"""
    yield step(np.heaviside, z, 0, out=a)


def zero_slope(z: Array, a: Array, slope: Array) -> Steps:
    """A step is flat on both sides, so no gradient gets through it."""
    yield step(np.positive, 0, out=slope)


def softmax(z: Array, a: Array) -> Steps:
    """a = exp z / Σ exp z: a probability for each class."""

    def normalise() -> None:
        np.exp(z - z.max(axis=-2, keepdims=True), out=a)  # the shift cancels, and prevents overflow
        np.divide(a, a.sum(axis=-2, keepdims=True), out=a)

    yield (normalise,)


ACTIVATIONS = {
    "relu": Activation("ReLU", relu, relu_slope),
    "leaky_relu": Activation("Leaky ReLU", leaky_relu, leaky_relu_slope),
    "tanh": Activation("Tanh", tanh, tanh_slope),
    "sigmoid": Activation("Sigmoid", sigmoid, sigmoid_slope),
    "linear": Activation("Linear", linear, unit_slope),
    "sine": Activation("Sine", sine, sine_slope),
    "step": Activation("Step", binary_step, zero_slope),
}

# Softmax is scored by cross-entropy, whose slope cancels its own and leaves dL/dz = a − y.
OUTPUT_ACTIVATIONS = ACTIVATIONS | {"softmax": Activation("Softmax", softmax, unit_slope)}
