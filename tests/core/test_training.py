import numpy as np
import pytest

from nn_core import DivergedError, Experiment, Network, Settings, gradient, make_dataset, train


def line(weight, bias=0.0):
    net = Network([1, 1], output="linear")
    net.weights[0], net.biases[0] = weight, bias
    return net


def test_a_short_last_batch_is_averaged_over_its_own_rows():
    net = line(0)
    train(net, [[0], [0], [0]], [1, 1, 4], epochs=1, learning_rate=0.5, batch_size=2)
    assert net.biases[0] == 0.5 + 0.5 * (4 - 0.5)


def test_l1_keeps_a_dead_link_at_zero_until_it_is_set_by_hand():
    net = line(0.01)
    train(net, [[0]], [0], epochs=1, learning_rate=0.1, regularization="L1", regularization_rate=1)
    train(net, [[1]], [5], epochs=3)
    assert net.weights[0] == 0
    net.weights[0] = 1
    train(net, [[1]], [5], epochs=1)
    assert net.weights[0] > 1


def test_l2_shrinks_weights_and_leaves_biases():
    net = line(2, 3)
    train(net, [[0]], [3], epochs=1, learning_rate=0.1, regularization="L2", regularization_rate=0.5)
    assert (net.weights[0].item(), net.biases[0].item()) == pytest.approx((1.9, 3))


@pytest.mark.parametrize("optimizer", ["momentum", "adam"])
def test_optimizers_follow_their_published_rules(optimizer):
    X, y = make_dataset("xor")
    net, expected = Network([2, 3, 1]), Network([2, 3, 1])
    train(net, X, y, epochs=2, learning_rate=0.01, batch_size=100, optimizer=optimizer)
    m = v = 0
    for t in range(1, 11):
        rows = slice((t - 1) % 5 * 100, (t - 1) % 5 * 100 + 100)
        g = gradient(expected, X[rows], y[rows]).parameters
        if optimizer == "momentum":
            m = 0.9 * m + g
            expected.parameters -= 0.01 * m
        else:
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
            expected.parameters -= 0.01 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    np.testing.assert_allclose(net.parameters, expected.parameters, atol=1e-12)


def test_shuffling_keeps_rows_with_their_targets_and_follows_the_seed():
    X = np.linspace(-1, 1, 30)[:, None]

    def fitted(**options):
        net = line(0)
        train(net, X, 3 * X, epochs=30, learning_rate=0.3, batch_size=4, **options)
        return net.weights[0].item()

    assert fitted(shuffle=True) == pytest.approx(3)
    assert fitted(shuffle=True) == fitted(shuffle=True) != fitted(shuffle=True, seed=1)


def test_softmax_learns_three_classes():
    X = np.repeat([[0, 2], [2, -1], [-2, -1]], 20, axis=0) + np.random.default_rng(0).normal(0, 0.4, (60, 2))
    y = np.repeat([0, 1, 2], 20)
    net = Network([2, 3], output="softmax")
    losses = train(net, X, y, shuffle=True)
    assert net.accuracy(X, y) == 1
    assert losses[-1] == pytest.approx(-np.log(net.predict(X)[np.arange(60), y]).mean())


def test_divergence_says_what_to_try_and_leaves_finite_weights():
    net = line(1)
    with pytest.raises(DivergedError, match=r"smaller learning rate, such as 1\."):
        train(net, [[10]], [0], learning_rate=10)
    assert np.isfinite(net.parameters).all()


def test_targets_that_the_output_cannot_reach_get_a_warning():
    with pytest.warns(UserWarning, match="y runs from 2 to 4"):
        train(Network([1, 1]), [[0], [1]], [2, 4])


@pytest.mark.parametrize("optimizer", ["sgd", "momentum", "adam"])
def test_a_snapshot_carries_on_exactly(optimizer):
    settings = Settings(optimizer=optimizer, regularization="L1", regularization_rate=0.03)
    first, second = Experiment(settings).trainer(), Experiment(settings).trainer()
    for _ in range(10):
        first.run_epoch()
    second.restore(first.snapshot())
    first.run_epoch()
    second.run_epoch()
    assert first.network.parameters.tolist() == second.network.parameters.tolist()
