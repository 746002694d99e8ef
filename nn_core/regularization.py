"""Regularisation: a pull of every weight towards 0 after each update. Biases are left alone."""

from collections.abc import Iterable

import numpy as np

from nn_core.network import Network
from nn_core.steps import Array, Step, Steps, step

REGULARIZATIONS = {"none": "None", "L1": "L1", "L2": "L2"}


def regularize(kind: str, strength: Array, network: Network, update: Iterable[Step]) -> Steps:
    """Wrap the optimizer's `update`. The pull depends on the weights as they were before it."""
    w = network.parameters
    pull = np.zeros_like(w)
    strengths = network.with_parameters(strength * np.ones_like(w))
    strengths.biases = [0] * len(strengths.biases)

    def cut_weights_that_cross_zero() -> None:
        network.dead |= w * (w - pull) < 0

    if kind == "L2":  # in proportion to the weight, so large weights shrink most
        yield step(np.multiply, strengths.parameters, w, out=pull)
    if kind == "L1":  # the same for every weight, so small weights reach 0
        yield step(np.sign, w, out=pull)
        yield step(np.multiply, strengths.parameters, pull, out=pull)
    yield from update
    if kind == "L1":
        yield (cut_weights_that_cross_zero,)
    if kind != "none":
        yield step(np.subtract, w, pull, out=w)
    if kind == "L1" or network.dead.any():
        yield (np.putmask, w, network.dead, 0)
