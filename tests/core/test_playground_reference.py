"""nn_core against measurements of TensorFlow Playground's own engine."""

import csv
import json

import numpy as np
import pytest

from nn_core import Network, Settings, make_dataset, make_features, train


@pytest.mark.parametrize("index", range(9))
def test_training_follows_playgrounds_trajectory(reference, index):
    case = json.loads((reference / "trajectories.json").read_text())[index]
    settings = Settings(**case["settings"])
    (X, y), test = (
        (make_features(np.array(case[part])[:, :2], settings.features), np.array(case[part])[:, 2])
        for part in ("train", "test")
    )
    net = Network([X.shape[1], *settings.hidden, 1], settings.activation, case["output_activation"])
    net.weights, net.biases = case["checkpoints"][0]["weights"], case["checkpoints"][0]["biases"]
    names = ("learning_rate", "batch_size", "regularization", "regularization_rate")
    done = 0
    for checkpoint in case["checkpoints"]:
        train(net, X, y, checkpoint["epoch"] - done, **{name: getattr(settings, name) for name in names})
        done = checkpoint["epoch"]
        expected = checkpoint["weights"] + checkpoint["biases"]
        for ours, theirs in zip([*net.weights, *net.biases], expected, strict=True):
            np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-9)
        assert net.loss(X, y) == pytest.approx(checkpoint["train_loss"], abs=1e-9)
        assert net.loss(*test) == pytest.approx(checkpoint["test_loss"], abs=1e-9)
    assert done == 20


def moments(points, label):
    x1, x2 = points.T
    radius = np.hypot(x1, x2)
    return {
        "mean_label": label.mean(),
        "sd_label": label.std(),
        "mean_radius": radius.mean(),
        "sd_radius": radius.std(),
        "mean_label_x1": (label * x1).mean(),
        "mean_label_x2": (label * x2).mean(),
        "mean_label_x1_x2": (label * x1 * x2).mean(),
        "mean_label_radius": (label * radius).mean(),
    }


def test_datasets_have_playgrounds_moments(reference):
    rows = list(csv.DictReader((reference / "dataset_moments.csv").read_text().splitlines()))
    assert len(rows) == 18
    for row in rows:
        draws = [moments(*make_dataset(row["dataset"], int(row["noise"]), seed)) for seed in range(200)]
        for name in draws[0]:
            values = np.array([draw[name] for draw in draws])
            # The reference is a sample too, and is rounded to three places.
            margin = 4 * np.sqrt(2) * values.std() / np.sqrt(len(values)) + 0.002
            assert values.mean() == pytest.approx(float(row[name]), abs=margin), (row["dataset"], name)


def test_links_from_courses_give_their_settings(reference):
    links = (reference / "links.txt").read_text().split()
    assert [Settings.from_playground_url(link) for link in links] == [
        Settings(seed="0.66230"),
        Settings(dataset="gauss", hidden=(), seed="0.19214"),
        Settings(dataset="spiral", batch_size=30, learning_rate=0.3, seed="0.51575"),
        Settings(dataset="gauss", activation="linear", noise=5, hidden=(1,), seed="0.07855"),
        Settings(dataset="gauss", activation="sigmoid", noise=50, hidden=(), seed="0.26637"),
    ]
