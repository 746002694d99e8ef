import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_core import Experiment, Settings, links, make_dataset
from nn_core.activations import ACTIVATIONS
from nn_core.datasets import DATASETS
from nn_core.features import FEATURES

# Stored work names its data by seed, so these may never change.
FINGERPRINTS = {
    "circle": 7.99231338,
    "xor": 172.35979487,
    "gauss": 513.81663568,
    "spiral": -4.18169713,
    "reg-plane": 715.08380093,
    "reg-gauss": 0.00276131,
}


@pytest.mark.parametrize("name", DATASETS)
def test_a_seed_gives_the_same_data_in_every_release(name):
    points, targets = make_dataset(name, noise=20, seed="0.5")
    fingerprint = (points[:, 0] * targets + points[:, 1]) @ np.linspace(0, 1, len(targets))
    assert fingerprint == pytest.approx(FINGERPRINTS[name], abs=1e-7)


def test_a_seed_gives_the_same_weights_in_every_release():
    assert Experiment(Settings(hidden=())).network.parameters.tolist() == [
        -0.055349890259094536,
        0.35265696595888585,
        0.1,
    ]


def test_changing_the_network_or_the_start_keeps_the_data():
    first, second = Experiment(Settings()), Experiment(Settings(hidden=(8,), start=1, features=["x1_sq"]))
    assert (first.train.points == second.train.points).all()
    assert (Experiment(Settings(start=1)).network.weights[0] != first.network.weights[0]).all()


def test_the_split_rounds_down():
    run = Experiment(Settings(dataset="reg-plane", train_percent=33))
    assert (len(run.train.y), len(run.test.y)) == (396, 804)


@given(
    st.builds(
        Settings,
        dataset=st.sampled_from(list(DATASETS)),
        noise=st.floats(0, 100),
        features=st.sets(st.sampled_from(list(FEATURES))),
        hidden=st.lists(st.integers(1, 32), max_size=8),
        activation=st.sampled_from(list(ACTIVATIONS)),
        learning_rate=st.floats(0, 1e6),
        init_zero=st.booleans(),
        seed=st.integers(0) | st.text(st.characters(codec="utf-8"), min_size=1, max_size=20),
        start=st.integers(0, 99),
    )
)
def test_settings_survive_a_link(settings):
    assert Settings.from_playground_url(links.fragment(links.write(settings))) == settings


@pytest.mark.parametrize("joiner", ["&", "&amp;", "&amp;amp;", r"\&"])
def test_a_link_copied_out_of_a_document_opens(joiner):
    parts = [
        "problem=regression",
        "regDataset=reg-gauss",
        "regularization=L2",
        "networkShape=3%2C2",
        "x=false",
    ]
    assert Settings.from_playground_url(f" https://example.org/?hl=en#{joiner.join(parts)}).") == Settings(
        dataset="reg-gauss", regularization="L2", hidden=(3, 2), features=["x2"]
    )


def test_empty_and_unknown_values_leave_the_defaults():
    link = (
        "#activation=swish&noise=&learningRate=fast&dataset=reg-plane&cosX=true&what=1&x=&seed=&batchSize=NaN"
    )
    assert Settings.from_playground_url(link) == Settings()


def test_any_flag_but_false_is_true():
    assert Settings.from_playground_url("#initZero=0&sinX=no") == Settings(
        init_zero=True, features=["x1", "x2", "sin_x1"]
    )


@pytest.mark.parametrize(
    "entry",
    ["noise=2000", "networkShape=1,1,1,1,1,1,1,1,1,1", "networkShape=1e99", "batchSize=0", "noise=inf"],
)
def test_a_value_past_the_limits_is_named(entry):
    with pytest.raises(ValueError, match=entry):
        Settings.from_playground_url("#" + entry)


@given(st.lists(st.tuples(st.sampled_from(list(links.write(Settings()))), st.text(max_size=8))))
def test_any_link_gives_settings_or_problems(pairs):
    values, problems = links.read(Settings(), links.entries("#" + "&".join(map("=".join, pairs))))
    assert Experiment(Settings(**values)).network.sizes[-1] == 1
    assert all(problem.startswith("The link has ") for problem in problems)


def test_a_misspelt_setting_gets_a_suggestion():
    with pytest.raises(ValueError, match=r'unknown dataset "cirle"\. Did you mean "circle"'):
        Settings(dataset="cirle")
