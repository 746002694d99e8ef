import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nn_core
from nn_core import Network, check_gradient, gradient, numerical


def by_a_loop(net, X, y, h):
    slopes = []
    for nudge in h * np.eye(net.parameters.size):
        up, down = (net.with_parameters(net.parameters + sign * nudge).loss(X, y) for sign in (1, -1))
        slopes.append((up - down) / (2 * h))
    return slopes


@given(
    sizes=st.lists(st.integers(1, 4), min_size=2, max_size=5),
    activation=st.sampled_from(["relu", "leaky_relu", "tanh", "sigmoid", "linear", "sine", "step"]),
    output=st.sampled_from(["tanh", "sigmoid", "linear", "softmax"]),
    rows=st.integers(1, 12),
    room=st.sampled_from([1, 300, 2**19]),
)
def test_all_nudges_at_once_give_what_a_loop_over_the_weights_gives(sizes, activation, output, rows, room):
    sizes[-1] += output == "softmax"
    net, rng = Network(sizes, activation, output), np.random.default_rng(rows)
    net.parameters[...] = rng.normal(size=net.parameters.size)
    X = rng.normal(size=(rows, sizes[0]))
    y = rng.integers(sizes[-1], size=rows) if output == "softmax" else rng.random((rows, sizes[-1]))
    before = net.parameters.copy()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(numerical, "_VALUES_AT_ONCE", room)
        slopes = gradient(net, X, y, "numerical", nudge=0.1).parameters
    assert np.allclose(slopes, by_a_loop(net, X, y, 0.1), rtol=1e-9, atol=1e-9)
    assert (net.parameters == before).all()


@pytest.mark.parametrize(
    "options", [{}, {"optimizer": "momentum"}, {"regularization": "L1", "regularization_rate": 0.01}]
)
def test_numerical_training_follows_backpropagation(options):
    X, y = nn_core.tic_tac_toe("full")
    nets = [Network([9, 5, 3, 1], output="sigmoid") for _ in range(2)]
    for net, method in zip(nets, ("backpropagation", "numerical"), strict=True):
        losses = nn_core.train(
            net, X, y, epochs=10, learning_rate=0.3, shuffle=True, method=method, **options
        )
        assert losses[-1] < losses[0]
    assert np.allclose(nets[0].parameters, nets[1].parameters, atol=1e-7)
    assert (nets[0].parameters != nets[1].parameters).any()


def test_memory_stays_small_on_a_large_network():
    net, rng = Network([200, 60, 30, 1]), np.random.default_rng(0)  # a stack of whole networks would be 3 GB
    X, y = rng.normal(size=(20, 200)), rng.random(20)
    tracemalloc.start()
    agrees = check_gradient(net, X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert agrees
    assert peak < 50e6


def test_the_checker_names_the_one_wrong_slope():
    net, (X, y) = Network([2, 3, 1], output="sigmoid"), nn_core.logic_gate("xor")
    right = gradient(net, X, y)
    assert check_gradient(net, X, y, right.weights, right.biases)
    right.biases[0][2] += 1e-4
    result = check_gradient(net, X, y, right.weights, right.biases)
    assert not result
    assert "biases[0][2] has slope" in repr(result)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "numeric"}, 'Did you mean "numerical"'),
        ({"method": "numerical", "nudge": 0}, "changes nothing"),
    ],
)
def test_a_bad_method_or_nudge_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        nn_core.train(Network([2, 1]), *nn_core.logic_gate("OR"), **options)
