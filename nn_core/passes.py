"""The passes of `propagation.py`, planned for a fixed number of rows so that they are quick to repeat."""

import numpy as np

from nn_core.network import Network
from nn_core.propagation import backward, forward
from nn_core.steps import Array, Plan, Planned, run
from nn_core.values import Values


class Forward:
    """Takes rows through a network, with whatever weights it has at the time."""

    def __init__(self, network: Network, rows: int, from_sums_of: int = 0) -> None:
        self.network = network
        self.last = len(network.sizes) - 1
        self.z = Values(network.sizes, network.runs, rows)
        self.a = self.z.blank()
        self.plan: Plan = []
        forward(network, self.z.planned(self.plan), self.a.planned(self.plan), from_sums_of)
        self._outputs: Array = self.a[self.last].mT

    def load(self, inputs: Array) -> None:
        """Set the inputs, given as (rows, inputs)."""
        self.a[0] = inputs.mT

    def predict(self) -> Array:
        """The outputs as (rows, outputs). The next call overwrites them."""
        run(self.plan)
        return self._outputs


class Backward(Forward):
    """Its plan goes forward and then back, and leaves in `gradient` the sum of every row's dL/dW."""

    def __init__(self, network: Network, rows: int) -> None:
        super().__init__(network, rows)
        self.gradient = network.with_parameters(np.zeros_like(network.parameters))
        gradients = [Planned(matrix, self.plan) for matrix in self.gradient.matrices()]
        backward(network, self.z.planned(self.plan), self.a.planned(self.plan), gradients)
