"""Gradients without calculus: nudge each weight up and down, and see what the loss does.

    dL/dw ≈ (L(w + h) − L(w − h)) / 2h

That is two forward passes for every weight, but they are nearly the same pass. A nudge to the weight from
unit i to neuron j changes nothing before that neuron, and nothing else in its layer. So we go forward once,
work out what each nudge does to its one neuron, and finish all the nudged passes as one stack of runs.
"""

import numpy as np
from numpy.typing import NDArray

from nn_core import losses
from nn_core.network import Network
from nn_core.passes import Forward
from nn_core.steps import Array, Plan, Planned, run
from nn_core.validation import number

NUDGE = 1e-5  # larger feels the loss's curvature, and smaller its rounding errors
_VALUES_AT_ONCE = 2**19  # keeps memory small however many weights there are


class Nudging(Forward):
    """Like `Backward`, its plan leaves in `gradient` the sum of every row's dL/dW."""

    def __init__(self, network: Network, rows: int, nudge: float = NUDGE) -> None:
        if network.runs:
            raise ValueError("Numerical gradients take one network at a time, not a stack of them.")
        if number("nudge", nudge) == 0:
            raise ValueError(f"A nudge of 0 changes nothing. Try {NUDGE:g}.")
        super().__init__(network, rows)
        self.gradient = network.with_parameters(np.zeros_like(network.parameters))

        at_once = max(1, _VALUES_AT_ONCE // (2 * rows * sum(network.sizes)))
        for layer, slopes in enumerate(self.gradient.matrices(), start=1):
            stacks: dict[int, NudgedRuns] = {}  # groups of the same size take turns in the same memory
            for group in np.array_split(np.arange(slopes.size), range(at_once, slopes.size, at_once)):
                if len(group) not in stacks:
                    stacks[len(group)] = NudgedRuns(self, layer, len(group), nudge)
                self.plan.append((stacks[len(group)].measure, *np.divmod(group, slopes.shape[1]), slopes))


class NudgedRuns:
    """Two runs for each of some weights in one layer. Arrays are (up or down, weight, …, row)."""

    def __init__(self, base: Forward, layer: int, weights: int, nudge: float) -> None:
        network, rows = base.network, base.a.targets.shape[-1]
        self.base, self.layer = base, layer
        self.nudges = np.reshape([nudge, -nudge], (2, 1, 1))
        self.scale = rows / (2 * nudge)

        # The nudged neuron in each run.
        self.z, self.a = np.empty((2, 2, weights, rows))
        self.activate: Plan = []
        _, f = list(network.layers())[layer - 1]
        Planned(self.a, self.activate)[...] = f.apply(Planned(self.z, self.activate))

        # From the next layer on, a run needs the whole pass. All runs share the network's own weights.
        shared = np.broadcast_to(network.parameters, (2 * weights, network.parameters.size))
        self.next = min(layer + 1, base.last)
        self.rest = Forward(network.with_parameters(shared), rows, from_sums_of=self.next)
        self.sums = self.rest.z[self.next].reshape(2, weights, -1, rows)
        # What a change in each neuron adds to those sums. An output neuron's sum is itself one of them.
        self.links = network.weights[layer] if layer < base.last else np.eye(network.sizes[-1])

    def measure(self, i: NDArray[np.intp], j: NDArray[np.intp], slopes: Array) -> None:
        """Fill in `slopes[i, j]`, for the weights from units i to neurons j."""
        base, layer = self.base, self.layer
        change = self.nudges * base.a.with_ones(layer - 1).take(i, axis=0)  # in the sum: h × the input
        if layer < base.last:
            np.add(base.z[layer].take(j, axis=0), change, out=self.z)
            run(self.activate)
            np.subtract(self.a, base.a[layer].take(j, axis=0), out=change)  # in the neuron's output

        np.multiply(self.links.take(j, axis=0)[:, :, None], change[:, :, None, :], out=self.sums)
        self.sums += base.z[self.next]
        loss = losses.loss(base.network.output, self.rest.predict(), base.a.targets.mT)
        up, down = loss[: len(i)], loss[len(i) :]
        slopes[i, j] = self.scale * (up - down)
