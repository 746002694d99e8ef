import copy
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import Network, gradient, train
from nn_core.activations import ACTIVATIONS

TEXTBOOK = {
    "relu": lambda z: np.where(z > 0, z, 0),
    "leaky_relu": lambda z: np.where(z > 0, z, z / 100),
    "tanh": np.tanh,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "linear": lambda z: z,
    "sine": np.sin,
    "step": lambda z: 1.0 * (z > 0),
    "softmax": lambda z: np.exp(z) / np.exp(z).sum(axis=1, keepdims=True),
}
shapes = st.lists(st.integers(1, 6), min_size=2, max_size=5)


def textbook_predict(net, X):
    for W, b in zip(net.weights[:-1], net.biases[:-1], strict=True):
        X = TEXTBOOK[net.activation](X @ W + b)
    return TEXTBOOK[net.output](X @ net.weights[-1] + net.biases[-1])


def make_case(sizes, activation, output, rows, seed):
    rng = np.random.default_rng(seed)
    sizes = [*sizes[:-1], sizes[-1] + (output == "softmax")]
    y = rng.integers(sizes[-1], size=rows) if output == "softmax" else rng.random((rows, sizes[-1]))
    return Network(sizes, activation, output, seed), rng.normal(size=(rows, sizes[0])), y


@given(
    shapes, st.sampled_from(list(ACTIVATIONS)), st.sampled_from(list(TEXTBOOK)), st.sampled_from([1, 7, 5000])
)
def test_predictions_match_the_textbook(sizes, activation, output, rows):
    net, X, _ = make_case(sizes, activation, output, rows, 0)
    np.testing.assert_allclose(net.predict(X), textbook_predict(net, X), atol=1e-12)


@pytest.mark.parametrize("activation", ACTIVATIONS)
@given(sizes=shapes, output=st.sampled_from(list(TEXTBOOK)), rows=st.integers(1, 12), seed=st.integers(0, 99))
def test_gradients_match_finite_differences(activation, sizes, output, rows, seed):
    net, X, y = make_case(sizes, activation, output, rows, seed)
    nudges = 1e-7 * np.eye(net.parameters.size)
    up, down = (
        [net.with_parameters(net.parameters + sign * h).loss(X, y) for h in nudges] for sign in (1, -1)
    )
    np.testing.assert_allclose(gradient(net, X, y).parameters, np.subtract(up, down) / 2e-7, atol=1e-6)


def test_a_stack_predicts_what_each_of_its_networks_does():
    nets = [Network([3, 5, 2], seed=seed) for seed in range(4)]
    stack = nets[0].with_parameters(np.stack([net.parameters for net in nets]))
    X = np.random.default_rng(0).normal(size=(9, 3))
    np.testing.assert_allclose(stack.predict(X), [textbook_predict(net, X) for net in nets], atol=1e-12)


def test_weights_start_as_in_playground():
    net = Network([50, 50, 1])
    assert -0.5 < net.weights[0].min() < -0.49 and 0.49 < net.weights[0].max() < 0.5
    assert (net.biases[0] == 0.1).all()


def test_every_way_of_assigning_weights_reaches_the_network():
    net = Network([1, 1], output="linear")
    net.weights[0][...] = 2
    net.biases[0] = [1]
    net.weights[0] *= 3
    assert net.predict([[10]]) == 61
    twin = copy.deepcopy(net)
    twin.weights = [[[5]]]
    assert (twin.predict([[10]]), net.predict([[10]])) == (51, 61)


def test_huge_sums_saturate_without_a_warning(recwarn):
    X = np.repeat([[-1e6], [1e6]], 50, axis=0)
    for output, low in (("tanh", -1), ("sigmoid", 0)):
        net = Network([1, 1], output=output)
        net.weights[0] = 1
        assert net.predict(X)[[0, -1], 0].tolist() == [low, 1]
    assert not recwarn


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda net: Network([2, 0, 1]), "at least 1, not 0"),
        (lambda net: Network(3), r"\[2, 4, 1\]"),
        (lambda net: Network([2, 1], activation="ReLu"), 'Did you mean "relu"'),
        (lambda net: Network([2, 1], output="softmax"), "one neuron for each class"),
        (lambda net: net.predict([1, 2]), r"use \[X\]"),
        (lambda net: net.predict(np.zeros((2, 5))), r"X\.T"),
        (lambda net: net.predict([[1, 2], [3]]), "rows of equal length"),
        (lambda net: net.predict([[1, 2], [np.nan, 3]]), r"X\[1, 0\] is nan"),
        (lambda net: net.weights.__setitem__(0, np.zeros((4, 2))), r"shape \(2, 4\), not \(4, 2\)"),
        (lambda net: train(net, np.zeros((3, 2)), [1, 1]), r"X has 3 rows"),
        (lambda net: train(net, np.zeros((0, 2)), []), "no rows"),
        (lambda net: train(net, [[1, 2]], ["cat"]), "y must hold only numbers"),
        (lambda net: train(net, [[1, 2]], [1], batch_size=0), "batch_size must be a whole number"),
        (lambda net: train(net, [[1, 2]], [1], learning_rate=-1), "learning_rate must be a number"),
        (lambda net: train(net, [[1, 2]], [1], regularization="l1"), 'Did you mean "L1"'),
        (lambda net: train(net, [[1, 2]], [1], optimizer="rmsprop"), "Choose from: sgd, momentum, adam"),
        (lambda net: Network([2, 3], output="softmax").loss([[1, 2]], [3]), "numbered 0 to 2"),
    ],
)
def test_a_mistake_gets_an_error_that_says_what_to_change(mistake, message):
    with pytest.raises(ValueError, match=message):
        mistake(Network([2, 4, 1]))


def test_nn_core_imports_only_numpy_and_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import nn_core;"
        "print(*sorted({m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["nn_core", "numpy"]
