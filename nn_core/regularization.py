"""Regularisation: a pull of every weight towards 0 after each update. Biases are left alone."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from nn_core.network import Network
from nn_core.steps import Array, Plan, Planned

REGULARIZATIONS = {"none": "None", "L1": "L1", "L2": "L2"}


@contextmanager
def regularized(kind: str, strength: Array, network: Network, plan: Plan) -> Iterator[None]:
    """Goes around an optimizer's update, since the pull depends on the weights as they were before it."""
    w, pull = Planned(network.parameters, plan), Planned(np.zeros_like(network.parameters), plan)
    strengths = network.with_parameters(strength.copy())
    strengths.biases = [0] * len(strengths.biases)

    def cut_weights_that_cross_zero() -> None:
        network.dead |= w.array * (w.array - pull.array) < 0

    if kind == "L2":  # in proportion to the weight, so large weights shrink most
        pull[...] = strengths.parameters * w
    if kind == "L1":  # the same for every weight, so small weights reach 0
        pull[...] = strengths.parameters * np.sign(w)
    yield
    if kind == "L1":
        plan.append((cut_weights_that_cross_zero,))
    if kind != "none":
        w[...] = w - pull
    if kind == "L1" or network.dead.any():
        plan.append((np.putmask, w.array, network.dead, 0))
