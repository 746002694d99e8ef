import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import Data, Experiment, Settings, sweep
from nn_core.features import FEATURES
from nn_core.sweeps import Sweep, wilson_interval


def alone(settings, until, max_epochs, data=None):
    run = Experiment(settings, data)
    trainer = run.trainer()
    while trainer.epoch < max_epochs:
        trainer.run_epoch()
        if run.network.loss(run.test.X, run.test.y) < until:
            break
    return trainer.epoch, run.network.parameters


@pytest.mark.parametrize(
    "vary",
    [
        {"learning_rate": [0.03, 0.3], "noise": [0, 10]},
        {"neurons": [1, 3], "layers": [0, 2]},
        {"features": [["x1"], ["x1_sq", "x2_sq"]], "activation": ["relu", "sine"]},
        {"train_percent": [10, 75], "batch_size": [7, 500]},
        {"regularization": ["L1", "L2"], "regularization_rate": [0, 0.03]},
        {"optimizer": ["momentum", "adam"], "dataset": ["gauss", "xor", "reg-plane"]},
    ],
)
def test_each_run_of_a_sweep_is_the_run_that_its_seed_gives_alone(vary):
    for variant in sweep(Settings(hidden=(4,), learning_rate=0.05), vary, runs=3, until=0.3, max_epochs=12):
        assert len({outcome.settings.seed for outcome in variant.outcomes}) == 3
        for outcome in variant.outcomes:
            epoch, parameters = alone(outcome.settings, 0.3, 12)
            assert outcome.epoch == epoch
            np.testing.assert_allclose(outcome.network.parameters, parameters, atol=1e-9)


def test_variants_come_in_the_order_given_and_set_their_layers():
    result = sweep(Settings(), {"layers": [1, 3], "neurons": [2, 5]}, runs=1, max_epochs=1)
    assert [variant.settings.hidden for variant in result] == [(2,), (5,), (2, 2, 2), (5, 5, 5)]


def test_a_diverged_run_does_not_spoil_its_neighbours(recwarn):
    settings = Settings(dataset="reg-plane", activation="linear")
    wild, calm = sweep(settings, {"learning_rate": [10, 0.003]}, runs=4, until=0.001)
    assert wild.diverged.all() and np.isnan(wild.epochs).all()
    assert calm.epochs.tolist() == [alone(outcome.settings, 0.001, 1000)[0] for outcome in calm.outcomes]
    assert not recwarn


def test_parts_cover_every_run_once():
    plan = Sweep(Settings(dataset="gauss"), {"neurons": [1, 2]}, runs=7, until=0.03, max_epochs=3)
    keys = [outcome.key for part in range(3) for finished in plan.train(part, 3) for outcome in finished]
    assert sorted(keys) == [(variant, run) for variant in range(2) for run in range(7)]


def test_a_sweep_works_on_own_data_with_many_classes():
    rng = np.random.default_rng(0)
    labels = np.arange(90) % 3
    data = Data(np.eye(3)[labels] * 500 + rng.normal(0, 50, (90, 3)), labels, classes="abc")
    (variant,) = sweep(Settings(hidden=()), runs=3, until=0.2, data=data)
    assert variant.epochs.tolist() == [
        alone(outcome.settings, 0.2, 1000, data)[0] for outcome in variant.outcomes
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"runs": 10**6}, "1,000,000 runs"),
        ({"vary": {"noise": range(100), "batch_size": range(1, 10_000)}}, "19,998,000 runs"),
        ({"vary": {"learningrate": [1]}}, 'Did you mean "learning_rate"'),
        ({"vary": {"noise": 5}}, "a list of at least one value"),
        ({"vary": {"neurons": [40]}}, "from 1 to 32"),
    ],
)
def test_a_sweep_that_cannot_run_is_refused_with_the_reason(arguments, message):
    with pytest.raises(ValueError, match=message):
        sweep(Settings(), **arguments)


@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_the_ends_of_the_interval_are_1_96_standard_errors_from_the_share(counts):
    successes, trials = counts
    for end in wilson_interval(successes, trials):
        assert (successes / trials - end) ** 2 == pytest.approx(1.96**2 * end * (1 - end) / trials, abs=1e-12)


@pytest.mark.parametrize("index", range(24))
def test_success_rates_and_epochs_agree_with_playgrounds_engine(reference, index):
    row = list(csv.DictReader((reference / "convergence.csv").read_text().splitlines()))[index]
    settings = Settings(
        dataset=row["dataset"],
        features=FEATURES if row["features"] == "all" else row["features"].split(),
        hidden=[int(size) for size in row["hidden"].split()],
        learning_rate=float(row["learning_rate"]),
    )
    theirs, their_runs = int(row["reached"]), int(row["runs"])
    runs = 8 if row["dataset"] == "spiral" else 40
    (variant,) = sweep(settings, runs=runs, max_epochs=int(row["max_epochs"]))
    epochs = variant.epochs[np.isfinite(variant.epochs)]
    # Three standard errors, since there are 24 rows.
    pooled = (theirs + len(epochs)) / (their_runs + runs)
    assert abs(variant.share - theirs / their_runs) <= 3 * np.sqrt(
        pooled * (1 - pooled) * (1 / runs + 1 / their_runs)
    )
    if row["epochs_median"] and theirs > 5 and len(epochs) > 5:
        margin = 3 * 0.5 * np.sqrt(1 / len(epochs) + 1 / theirs)
        median = float(row["epochs_median"])
        assert np.mean(epochs < median) - margin <= 0.5 <= np.mean(epochs <= median) + margin
