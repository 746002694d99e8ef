"""What labs 1 to 3 say about runs, held against runs."""

import numpy as np
import pytest

from nn_core import Experiment, Network, Settings, sweep
from nn_core.features import FEATURES


def trained(epochs, weights=None, **settings):
    run = Experiment(Settings(**settings))
    if weights:
        run.network.weights = weights
    trainer = run.trainer()
    for _ in range(epochs):
        trainer.run_epoch()
    return (
        run.network,
        run.network.loss(run.train.X, run.train.y),
        run.network.loss(run.test.X, run.test.y),
        run,
    )


def medians(settings, name, values, **limits):
    return [np.nanmedian(variant.epochs) for variant in sweep(settings, {name: values}, **limits)]


def test_lab_1_starts_poor_is_solved_in_an_epoch_and_ends_with_like_weights():
    settings = {"dataset": "gauss", "hidden": (), "train_percent": 90, "learning_rate": 0.1, "seed": 2}
    (start, *_, run), (first, *_), (last, *_) = (
        trained(n, [[[0.5], [-0.5]]], **settings) for n in (0, 1, 214)
    )
    assert len(run.train.y) / run.settings.batch_size == 45
    assert start.predict([[-1, 3]]).item() == pytest.approx(-0.956, abs=0.001)
    assert 0.45 < start.accuracy(run.test.X, run.test.y) < 0.55
    assert first.accuracy(run.test.X, run.test.y) >= 0.98
    assert (first.weights[0] > 0).all() and (last.weights[0] > first.weights[0]).all()
    assert last.weights[0].min() / last.weights[0].max() > 0.7
    linear = trained(214, [[[0.5], [-0.5]]], activation="linear", **settings)[0]
    np.testing.assert_allclose(linear.parameters, last.parameters)


def test_in_lab_1_every_lucky_start_has_a_positive_larger_weight_and_the_same_bias():
    lucky = 0
    for start in range(1, 100):
        net, *_, run = trained(0, dataset="gauss", hidden=(), train_percent=90, seed=2, start=start)
        assert net.biases[0] == 0.1
        if net.accuracy(run.test.X, run.test.y) > 0.9:
            lucky += 1
            assert max(net.weights[0].ravel(), key=abs) > 0
    assert 20 < lucky < 60  # "a few times" is enough to find one


def test_lab_2s_fixed_weights_predict_what_it_says():
    net = Network([2, 3, 1], "sigmoid", "sigmoid")
    net.weights[0] = [
        [-1.7954523152, -2.3995541333, 2.0190845485],
        [-0.6268589576, 0.5134169333, -0.2569430758],
    ]
    net.weights[1], net.biases = [[1.17738651], [1.13874316], [1.51333898]], [0, 0]
    predictions = net.predict(np.array([[3, 5], [5, 1], [10, 2]]) / 10)[:, 0]
    np.testing.assert_allclose(predictions, [0.84886714, 0.84574255, 0.82952205], atol=1e-8)


def test_lab_2s_playground_learns_the_circle_unless_it_is_linear():
    assert trained(200, hidden=(3,), activation="sigmoid", learning_rate=0.3)[2] < 0.05
    assert trained(200, hidden=(4,) * 4, activation="linear", learning_rate=0.3)[2] > 0.4


def test_lab_3s_worked_example():
    neuron = Network([2, 1], output="linear")
    neuron.weights[0], neuron.biases[0] = [[0.77], [0.75]], -0.039
    sums = neuron.predict([[4, 5], [-2, -1], [4, -4]])[:, 0]
    assert (sums.round(2).tolist(), np.tanh(sums).round(2).tolist()) == (
        [6.79, -2.33, 0.04],
        [1, -0.98, 0.04],
    )


def test_in_lab_3_one_neuron_solves_only_the_gaussian_data():
    losses = {
        name: trained(100, dataset=name, hidden=(1,))[2] for name in ("gauss", "circle", "xor", "spiral")
    }
    assert losses.pop("gauss") < 0.03 and min(losses.values()) > 0.2


def test_in_lab_3_a_network_that_can_solve_the_spiral_often_does_not():
    (deep,) = sweep(Settings(dataset="spiral"), {"hidden": [(8, 8)]}, runs=10, max_epochs=2000)
    assert 0 < deep.share < 0.8


def test_in_lab_3_a_rate_of_3_makes_the_loss_leap_and_leaves_the_training_loss_high():
    curves = []
    for seed in range(9):
        run = Experiment(Settings(hidden=(4,), learning_rate=3, seed=seed))
        trainer, losses = run.trainer(), []
        for _ in range(100):
            trainer.run_epoch()
            losses.append(run.network.loss(run.train.X, run.train.y))
        curves.append(losses)
    assert np.median(np.diff(curves)[:, :20].max(axis=1)) > 0.1
    assert np.median(np.array(curves)[:, -1]) > 0.05


def test_lab_3s_neuron_counts():
    two, three = sweep(Settings(hidden=(4,)), {"neurons": [2, 3]}, max_epochs=500)
    four, five = sweep(Settings(dataset="xor", hidden=(4,)), {"neurons": [4, 5]})
    assert two.share == 0 and three.share > 0.8
    assert 0.35 < four.share < 0.65 < five.share


def test_lab_3s_learning_rates():
    *sound, wild = sweep(Settings(hidden=(4,)), {"learning_rate": [0.003, 0.03, 0.3, 3]}, max_epochs=2000)
    slow, usual, quick = (np.nanmedian(variant.epochs) for variant in sound)
    assert 5 < slow / usual < 15 and 5 < usual / quick < 15
    assert wild.share < 0.5


def test_lab_3s_activations_and_batch_sizes():
    relu, tanh, sigmoid = medians(Settings(hidden=(4,)), "activation", ["relu", "tanh", "sigmoid"], runs=10)
    assert relu < tanh < sigmoid
    assert (trained(5, activation="step")[0].weights[0] == trained(0)[0].weights[0]).all()
    one, ten, thirty = medians(Settings(hidden=(4,)), "batch_size", [1, 10, 30], runs=5)
    assert one < ten < thirty
    assert len(trained(0)[3].train.y) == 250  # so 25 updates an epoch in batches of 10


def test_lab_3s_noise_and_regularisation():
    assert trained(200, noise=50, hidden=(8, 8))[2] > 0.2
    overfit = {"noise": 30, "train_percent": 10, "hidden": (8, 8), "features": FEATURES}
    _, train, test, run = trained(1000, **overfit)
    assert len(run.train.y) == 50 and test > 3 * train
    for kind, rate in (("L1", 0.01), ("L2", 0.03)):
        net, its_train, its_test, _ = trained(1000, **overfit, regularization=kind, regularization_rate=rate)
        assert its_train > train and its_test < test
        assert (np.mean(net.parameters == 0) > 0.5) == (kind == "L1")
    assert trained(200, **overfit, regularization="L2", regularization_rate=1)[1] > 0.4
