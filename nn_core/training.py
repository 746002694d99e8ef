"""Mini-batch gradient descent: for each batch, go forward, go backward, and update the weights."""

import warnings
from collections.abc import Iterator
from operator import setitem
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nn_core.evaluation import Evaluator
from nn_core.network import Network
from nn_core.numerical import NUDGE, Nudging
from nn_core.optimizers import OPTIMIZERS
from nn_core.passes import Backward
from nn_core.randomness import Random
from nn_core.regularization import REGULARIZATIONS, regularized
from nn_core.steps import Array, Plan, Planned, run
from nn_core.validation import known_name, number, whole_number

LARGEST_WEIGHT = 1e12  # past this a run has diverged, even if its numbers have not yet overflowed
METHODS = ("backpropagation", "numerical")
_WORK_IN_A_PART = 1_000_000  # multiplications: a millisecond or two in a browser
_UPDATE_AS_ROWS = 10  # an update costs about as much as this many rows' passes
_MOST_BATCHES_IN_A_PART = 50


class DivergedError(FloatingPointError):
    """The weights grew without limit."""

    def __init__(self, epoch: int, learning_rate: float) -> None:
        super().__init__(
            f"Training diverged in epoch {epoch:,}: each update overshot by more than the last, so the "
            f"weights grew without limit. Try a smaller learning rate, such as {learning_rate / 10:g}."
        )


class Snapshot(NamedTuple):
    """All that training needs to carry on from the end of an epoch."""

    epoch: int
    parameters: Array
    dead: NDArray[np.bool_]
    memory: Array


class Trainer:
    """Trains a network an epoch at a time. The arguments are those of `train`.

    For a stack of networks, X and y may hold each run's own data, and the rates may be one for each run.
    """

    def __init__(
        self,
        network: Network,
        X: ArrayLike,
        y: ArrayLike,
        *,
        learning_rate: ArrayLike = 0.03,
        batch_size: int = 10,
        regularization: str = "none",
        regularization_rate: ArrayLike = 0,
        optimizer: str = "sgd",
        shuffle: bool = False,
        seed: int | str = 0,
        method: str = "backpropagation",
        nudge: float = NUDGE,
    ) -> None:
        inputs, targets = network.examples(X, y)
        batch_size = whole_number("batch_size", batch_size, 1)
        regularization = known_name("regularization", regularization or "none", REGULARIZATIONS)
        rate = _rates("learning_rate", learning_rate, network)
        strength = rate * _rates("regularization_rate", regularization_rate, network)

        self.network = network
        self.epoch = 0
        self.optimizer = OPTIMIZERS[known_name("optimizer", optimizer, OPTIMIZERS)](rate)
        self._shuffle_seed = seed if shuffle else None
        network.dead &= network.parameters == 0  # a cut weight that was set by hand is back in play

        def plan_for(rows: int) -> tuple[Array, Plan]:
            """Where a batch of this size goes, and the plan that learns from it."""
            slopes = _gradient_pass(network, rows, method, nudge)
            plan = slopes.plan
            w, gradient_sum = Planned(network.parameters, plan), Planned(slopes.gradient.parameters, plan)
            with regularized(regularization, strength, network, plan):
                self.optimizer.update(w, gradient_sum, rows, plan)
            return slopes.a.targets_and_inputs, plan

        self._examples = np.concatenate([targets, inputs], axis=-1)
        if self._examples.ndim == 3:  # each run has its own: store them so that a batch is all in one place
            self._examples = self._examples.transpose(1, 2, 0).copy().transpose(2, 0, 1)
        self._ordered = np.copy(self._examples) if shuffle else self._examples
        starts = range(0, inputs.shape[-2], batch_size)
        self._batches = [self._ordered[..., start : start + batch_size, :].mT for start in starts]
        plans = {rows: plan_for(rows) for rows in {batch.shape[-1] for batch in self._batches}}

        # An epoch's plan is, for each batch: load it, go forward, go backward, update.
        self._parts: list[Plan] = []
        batches_in_a_part = max(1, _WORK_IN_A_PART // (network.work * (batch_size + _UPDATE_AS_ROWS)))
        for index, batch in enumerate(self._batches):
            if index % min(batches_in_a_part, _MOST_BATCHES_IN_A_PART) == 0:
                self._parts.append([])
            place, plan = plans[batch.shape[-1]]
            self._parts[-1] += [(setitem, place, ..., batch), *plan]

    def epoch_in_parts(self) -> Iterator[None]:
        """Train for one epoch, pausing every few batches so that a caller can watch the clock."""
        if self._shuffle_seed is not None:
            order = Random(self._shuffle_seed, f"epoch {self.epoch}").order(self._examples.shape[-2])
            self._ordered[...] = self._examples[..., order, :]
        for part in self._parts:
            run(part)
            if part is self._parts[-1]:
                self.epoch += 1
            yield

    def run_epoch(self) -> None:
        for _ in self.epoch_in_parts():
            pass

    def diverged(self) -> NDArray[np.bool_] | np.bool_:
        """For each run, whether its weights have blown up."""
        parameters = self.network.parameters
        size: Array = np.vecdot(parameters, parameters)
        return ~(size < LARGEST_WEIGHT**2)  # true for NaN too

    def snapshot(self) -> Snapshot:
        network = self.network
        return Snapshot(
            self.epoch, network.parameters.copy(), network.dead.copy(), self.optimizer.memory.copy()
        )

    def restore(self, snapshot: Snapshot) -> None:
        self.epoch = snapshot.epoch
        self.network.parameters[...] = snapshot.parameters
        self.network.dead[...] = snapshot.dead
        self.optimizer.memory[...] = snapshot.memory
        self.optimizer.updates = snapshot.epoch * len(self._batches)


def train(
    network: Network,
    X: ArrayLike,
    y: ArrayLike,
    epochs: int = 100,
    learning_rate: float = 0.03,
    batch_size: int = 10,
    regularization: str = "none",
    regularization_rate: float = 0,
    optimizer: str = "sgd",
    shuffle: bool = False,
    seed: int | str = 0,
    method: str = "backpropagation",
    nudge: float = NUDGE,
) -> Array:
    """Train `network` in place, and return its training loss after each epoch.

    Args:
        network: The network to train.
        X: The inputs, (rows, inputs).
        y: The targets, (rows,) or (rows, outputs). Use ±1 for a tanh output, 0 and 1 for sigmoid, and class
            numbers for softmax.
        epochs: How many times to go through all the rows.
        learning_rate: The size of each update.
        batch_size: The rows in each update. The last batch of an epoch may be shorter.
        regularization: none, L1 or L2.
        regularization_rate: How hard weights are pulled towards 0.
        optimizer: sgd, momentum or adam.
        shuffle: Whether each epoch takes the rows in a new order.
        seed: Picks those orders.
        method: How gradients are found: backpropagation, or numerical to nudge each weight up and down.
        nudge: How far the numerical method moves a weight.

    Raises:
        DivergedError: If the weights blow up. The network keeps those of the epoch before.
    """
    trainer = Trainer(
        network,
        X,
        y,
        learning_rate=learning_rate,
        batch_size=batch_size,
        regularization=regularization,
        regularization_rate=regularization_rate,
        optimizer=optimizer,
        shuffle=shuffle,
        seed=seed,
        method=method,
        nudge=nudge,
    )
    evaluator = Evaluator(network, X, y)
    _warn_if_out_of_reach(network.output, evaluator.targets)
    losses = np.empty(whole_number("epochs", epochs))
    with np.errstate(all="ignore"):
        for epoch in range(len(losses)):
            before = trainer.snapshot()
            trainer.run_epoch()
            if trainer.diverged():
                trainer.restore(before)
                raise DivergedError(epoch + 1, learning_rate)
            losses[epoch] = evaluator.loss()
    return losses


def gradient(
    network: Network, X: ArrayLike, y: ArrayLike, method: str = "backpropagation", nudge: float = NUDGE
) -> Network:
    """The slope of the loss, by either of `train`'s methods, as `.weights` and `.biases` like the network's.

    >>> net = Network([1, 1], output="linear")
    >>> net.weights, net.biases = [[[2]]], [[0]]
    >>> gradient(net, [[3]], [5]).weights[0]  # (ŷ − y) x = (6 − 5) × 3
    array([[3.]])
    """
    inputs, targets = network.examples(X, y)
    slopes = _gradient_pass(network, inputs.shape[-2], method, nudge)
    slopes.load(inputs)
    slopes.a.targets[...] = targets.mT
    with np.errstate(over="ignore"):
        run(slopes.plan)
    slopes.gradient.parameters /= inputs.shape[-2]
    return slopes.gradient


def _gradient_pass(network: Network, rows: int, method: str, nudge: float) -> Backward | Nudging:
    if known_name("method", method, METHODS) == "numerical":
        return Nudging(network, rows, nudge)
    return Backward(network, rows)


def _rates(name: str, values: ArrayLike, network: Network) -> Array:
    """A rate for every parameter, from one for all runs or one for each."""
    rates = np.array([number(name, value) for value in np.ravel(values).tolist()])
    if rates.shape not in ((1,), network.runs):
        raise ValueError(f"{name} must be one number, not {len(rates)}.")
    return np.full(network.parameters.shape, rates[:, None] if network.runs else rates)


def _warn_if_out_of_reach(output: str, targets: Array) -> None:
    low, high = {"tanh": (-1, 1), "sigmoid": (0, 1)}.get(output, (-np.inf, np.inf))
    if targets.min() < low or targets.max() > high:
        warnings.warn(
            f"y runs from {targets.min():g} to {targets.max():g}, but a {output} output only reaches "
            f'{low} to {high}. Rescale y, or make the network with output="linear".',
            stacklevel=3,
        )
