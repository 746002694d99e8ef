"""A network: layers of neurons, and the weights and biases that join them."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nn_core import losses
from nn_core.activations import ACTIVATIONS, OUTPUT_ACTIVATIONS, Activation
from nn_core.propagation import forward
from nn_core.randomness import Random
from nn_core.steps import Array
from nn_core.validation import finite_array, input_rows, known_name, target_rows, whole_number
from nn_core.values import Values

_ROWS_AT_ONCE = 2048  # keeps memory small however long X is


class Network:
    """A fully connected network.

    Args:
        sizes: The number of inputs, then of neurons in each hidden layer, then of outputs.
        activation: For hidden neurons: relu, leaky_relu, tanh, sigmoid, linear, sine or step.
        output: For output neurons: any of those, or softmax for several classes.
        seed: Picks the starting weights, uniform between −0.5 and 0.5. Biases start at 0.1.

    >>> net = Network([2, 4, 1])
    >>> net
    Network([2, 4, 1], activation='tanh', output='tanh')  # 17 weights and biases
    >>> net.weights[0].shape, net.biases[0].shape, net.predict([[0.5, -1]]).shape
    ((2, 4), (4,), (1, 1))
    """

    def __init__(
        self, sizes: Sequence[int], activation: str = "tanh", output: str = "tanh", seed: int | str = 0
    ) -> None:
        if np.ndim(sizes) != 1 or len(sizes) < 2:
            raise ValueError(
                f"sizes must list the inputs, any hidden layers and the outputs: [2, 4, 1], not {sizes}."
            )
        inputs, *neurons = sizes
        self.sizes: tuple[int, ...] = (whole_number("The number of inputs", inputs),)
        self.sizes += tuple(whole_number("A layer's size", size, 1) for size in neurons)
        self.activation = known_name("activation", activation, ACTIVATIONS)
        self.output = known_name("output activation", output, OUTPUT_ACTIVATIONS)
        if output == "softmax" and self.sizes[-1] == 1:
            raise ValueError("A softmax output needs one neuron for each class, so at least 2.")

        # Every weight and bias lives in this one vector, so that one subtraction updates them all.
        self.parameters: Array = np.full(sum((m + 1) * n for m, n in pairwise(self.sizes)), 0.1)
        # The weights that L1 regularisation has cut. They stay at 0.
        self.dead: NDArray[np.bool_] = np.zeros(self.parameters.shape, dtype=bool)
        random = Random(seed, "weights")
        for weights in self.weights:
            weights[...] = random.uniform(-0.5, 0.5, *weights.shape)

    def __repr__(self) -> str:
        return (
            f"Network({list(self.sizes)}, activation={self.activation!r}, output={self.output!r})"
            f"  # {self.parameters.shape[-1]} weights and biases"
        )

    def matrices(self) -> list[Array]:
        """For each layer, a view of its weights as (inputs, outputs), with its biases as one more row."""
        views, start = [], 0
        for inputs, outputs in pairwise(self.sizes):
            end = start + (inputs + 1) * outputs
            views.append(self.parameters[..., start:end].reshape(*self.runs, inputs + 1, outputs))
            start = end
        return views

    def layers(self) -> Iterator[tuple[Array, Activation]]:
        """Each layer's matrix and activation."""
        names = [self.activation] * (len(self.sizes) - 2) + [self.output]
        return zip(self.matrices(), (OUTPUT_ACTIVATIONS[name] for name in names), strict=True)

    @property
    def weights(self) -> "LayerArrays":
        """`weights[layer][i, j]` joins input i of that layer to its neuron j. Assign to change them."""
        return LayerArrays(matrix[..., :-1, :] for matrix in self.matrices())

    @weights.setter
    def weights(self, values: Sequence[ArrayLike]) -> None:
        self.weights.set_all(values)

    @property
    def biases(self) -> "LayerArrays":
        """`biases[layer][j]` is added to the sum of that layer's neuron j. Assign to change them."""
        return LayerArrays(matrix[..., -1, :] for matrix in self.matrices())

    @biases.setter
    def biases(self, values: Sequence[ArrayLike]) -> None:
        self.biases.set_all(values)

    @property
    def runs(self) -> tuple[int, ...]:
        """() for one network, and (n,) for a stack of n networks of the same shape."""
        return self.parameters.shape[:-1]

    @property
    def work(self) -> int:
        """Roughly the cost of one row's forward pass, in multiplications."""
        return int(self.parameters.shape[-1]) + 15 * sum(self.sizes)

    def with_parameters(self, parameters: Array) -> Self:
        """A network of this shape that uses `parameters`. Several rows of them make a stack of networks."""
        other = copy(self)
        other.parameters, other.dead = parameters, np.zeros(parameters.shape, dtype=bool)
        return other

    def predict(self, X: ArrayLike) -> Array:
        """The outputs, (rows, outputs), for inputs X of (rows, inputs)."""
        inputs = input_rows(X, self.sizes[0], self.runs)
        predictions = np.empty((*self.runs, inputs.shape[-2], self.sizes[-1]))
        for start in range(0, inputs.shape[-2], _ROWS_AT_ONCE):
            rows = np.s_[..., start : start + _ROWS_AT_ONCE, :]
            z, a = (Values(self.sizes, self.runs, inputs[rows].shape[-2]) for _ in range(2))
            a[0] = inputs[rows].mT
            with np.errstate(over="ignore"):  # exp overflows harmlessly in a saturated sigmoid
                forward(self, z, a)
            predictions[rows] = a[len(self.sizes) - 1].mT
        return predictions

    def examples(self, X: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        """X and y as (rows, inputs) and (rows, outputs), or an error that says why they do not fit."""
        inputs = input_rows(X, self.sizes[0], self.runs)
        return inputs, target_rows(y, inputs, self.sizes[-1], self.output)

    def loss(self, X: ArrayLike, y: ArrayLike) -> float:
        """The mean of ½ (ŷ − y)², or the cross-entropy for a softmax output."""
        inputs, targets = self.examples(X, y)
        return float(losses.loss(self.output, self.predict(inputs), targets))

    def accuracy(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of rows that get the right class, from 0 to 1."""
        inputs, targets = self.examples(X, y)
        return float(losses.accuracy(self.output, self.predict(inputs), targets))


class LayerArrays(tuple[Array, ...]):
    """An array for each layer. Assigning to one copies the numbers into the network."""

    def __setitem__(self, layer: int, values: ArrayLike) -> None:
        array = finite_array("The new values", values)
        if array.shape not in (self[layer].shape, ()):
            raise ValueError(f"Layer {layer} needs an array of shape {self[layer].shape}, not {array.shape}.")
        self[layer][...] = array

    def set_all(self, values: Sequence[ArrayLike]) -> None:
        if len(values) != len(self):
            raise ValueError(f"Give one array for each of the {len(self)} layers, not {len(values)}.")
        for layer, array in enumerate(values):
            self[layer] = array
