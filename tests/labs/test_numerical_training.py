import os
import re
from functools import partial

import numpy as np
import pytest

import nn_core
from nn_labs.runtime.cells import output
from nn_labs.runtime.cells.environment import student_environment
from tests.labs import sheets
from tests.labs.networks import BUGGY, CORRECT, changed

LAB = "numerical-training"
solution, solved, verdict = (
    partial(tool, LAB) for tool in (sheets.solution, sheets.solved_notebook, sheets.verdict)
)
SEEDS = int(os.environ.get("LAB_SEEDS", "3"))

SPLITS = [
    solution("split"),
    """
def split(x, y, train_share):
    table = np.column_stack([x, y])
    np.random.default_rng().shuffle(table)
    train, test = np.split(table, [round(len(x) * train_share)])
    return train[:, :-1], train[:, -1:], test[:, :-1], test[:, -1:]
""",
    """
def split(x, y, train_share):
    chosen = np.arange(len(x)) < train_share * len(x)
    np.random.default_rng().shuffle(chosen)
    return [x[chosen], y[chosen], x[~chosen], y[~chosen]]
""",
]


@pytest.fixture
def reseed(monkeypatch):
    """Decides what a student's unseeded generators draw."""
    make = np.random.default_rng

    def reseed(seed):
        np.random.seed(seed)
        seeds = np.random.SeedSequence(seed)
        monkeypatch.setattr(np.random, "default_rng", lambda given=None: make(given or seeds.spawn(1)[0]))

    return reseed


@pytest.mark.parametrize(("suffix", "games"), [("", "small"), ("Full", "full"), ("All", "all")])
def test_the_attached_files_are_what_the_rules_make(suffix, games):
    table = np.loadtxt(sheets.LABS / "data" / f"tic-tac-toe{suffix}.csv", delimiter=",")
    assert np.array_equal(table, np.column_stack(nn_core.tic_tac_toe(games)))


@pytest.mark.parametrize("style", CORRECT)
def test_a_correct_network_gets_full_marks_whatever_it_draws(style, reseed):
    for seed in range(SEEDS):
        reseed(seed)
        short = changed(solution("gates"), "train(300)", "train(100)")
        with solved(nn=CORRECT[style], split=SPLITS[seed % 3], gates=short) as notebook:
            for id in ("nn", "gates", "tests", "split", "experiment"):
                result = verdict(id, notebook)
                assert result["state"] == "right", (seed, id, result)


@pytest.mark.parametrize("bug", BUGGY)
def test_a_bug_in_the_network_always_gets_the_same_feedback_that_names_it(bug, reseed):
    code, feedback = BUGGY[bug]
    results = []
    for seed in range(SEEDS):
        reseed(seed)
        with solved(nn=code) as notebook:
            results.append(verdict("nn", notebook))
    assert results[0]["state"] != "right"
    assert feedback in results[0]["feedback"]
    assert results == results[:1] * SEEDS


@pytest.mark.parametrize(
    ("bug", "test"),
    [
        ("wrong sign", "test_an_update_lowers_the_loss"),
        ("no biases", "test_every_weight_and_bias_learns"),
        ("not restored", "test_nudges_are_undone"),
        ("flat labels in loss", "test_flat_labels_give_the_mean_squared_error"),
    ],
)
def test_the_provided_tests_fail_first_at_the_bug(bug, test):
    with solved(nn=BUGGY[bug][0]) as notebook:
        assert f"starting with {test}" in verdict("tests", notebook)["feedback"]


@pytest.mark.parametrize(
    ("id", "old", "new", "feedback"),
    [
        ("given-weights", " + b1", "", "add the biases"),
        ("slopes", "        W[index] = old\n", "", "Put each weight back"),
        ("slopes", "up - down", "down - up", "wrong way round"),
        ("slopes", "(2 * nudge)", "2 * nudge", "brackets"),
        ("slopes", "old - nudge", "old", "half the size"),
        ("load", ":9]", ":]", "still has the label"),
        ("load", '","', '",", skiprows=1', "no header"),
        (
            "split",
            "rng.shuffle(order)",
            "x = rng.permutation(x); y = rng.permutation(y)",
            "parted from their labels",
        ),
        ("split", "rng.shuffle(order)", "rng.shuffle(x)", "parted from their labels"),
        ("split", "rng.shuffle(order)", "pass", "Shuffle before you cut"),
        ("split", "order[cut:]", "order[:len(x) - cut]", "also training rows"),
        ("split", "order[cut:]", "order[cut - len(x):]", "also training rows"),
        ("split", "y[train], x[test]", "x[test], y[train]", "in that order"),
        ("experiment", "accuracy(x_test, y_test)", "accuracy()", "rows that the network trained on"),
        ("experiment", "accuracy(x_test, y_test)", "accuracy(x, y)", "rows that the network trained on"),
        ("experiment", "(x_train, y_train, h", "(x, y, h", "trained on the test rows too"),
        ("experiment", ", hidden, lr)\n", ")\n", "Pass `hidden` and `lr`"),
        ("experiment", "else None", "else train_accuracy", "no test rows"),
    ],
)
def test_a_bug_in_another_cell_gets_feedback_that_names_it(id, old, new, feedback, reseed):
    for seed in range(SEEDS):
        reseed(seed)
        with solved(**{id: changed(solution(id), old, new)}) as notebook:
            assert feedback in verdict(id, notebook)["feedback"]


def test_a_file_that_uses_a_cells_function_is_told_to_copy_it_in():
    with solved(nn=changed(solution("nn"), "def slopes_of", "def unused")) as notebook:
        assert "which nn.py cannot see. Copy it" in verdict("nn", notebook)["feedback"]


def test_a_test_accuracy_for_a_split_with_no_test_rows_is_refused():
    table = next(block.public for block in sheets.lab(LAB).blocks if block.id == "results")
    typed = dict(zip(table["columns"], ["8", "5", "500", "100", "62.5%"], strict=True))
    with solved() as notebook:
        result = verdict("results", notebook, {"answer": dict.fromkeys(table["rows"], typed)})
    assert "no test rows" in result["feedback"]


def test_the_baselines_are_as_the_lab_says():
    with solved() as notebook:
        notebook.run("reporter")
        notebook.variables["experiment"] = lambda *settings: (1, None, [0])
        for file, expected in (("Full", ["79.5%", "79.5%"]), ("All", ["65.3%", "98.3%"])):
            with output.capture(lambda item: None) as shown, student_environment():
                notebook.variables["report"](f"tic-tac-toe{file}.csv", 1, 1, 1, 1)
            assert re.findall(r"[\d.]+%", shown.text.splitlines()[-1]) == expected


def test_the_run_on_the_full_file_usually_overfits_to_below_the_baseline():
    X, y = nn_core.tic_tac_toe("full")
    scores = []
    for seed in range(20):
        X_train, X_test, y_train, y_test = nn_core.train_test_split(X, y, seed=seed)
        net = nn_core.Network([9, 8, 1], "sigmoid", "sigmoid")
        net.parameters[...] = np.random.RandomState(seed).normal(size=89)
        nn_core.train(net, X_train, y_train, 500, 2 * 5, batch_size=62)  # the lab's loss is twice ours
        scores.append([net.accuracy(X_train, y_train), net.accuracy(X_test, y_test)])
    assert np.mean(scores, axis=0) == pytest.approx([1, 0.65], abs=0.05)


def gate_losses(labels, hidden, lr, epochs, seed):
    """The lab's loss after every ten epochs. It is twice ours, and so are its slopes."""
    pairs = [[0, 0], [0, 1], [1, 0], [1, 1]]
    net = nn_core.Network([2, hidden, 1], "sigmoid", "sigmoid")
    net.parameters[...] = np.random.RandomState(seed).normal(size=net.parameters.shape)
    losses = []
    for _ in range(epochs // 10):
        nn_core.train(net, pairs, labels, 10, 2 * lr, batch_size=4)
        losses.append(2 * net.loss(pairs, labels))
    return losses


def test_xor_rests_near_a_quarter_before_it_falls_and_needs_two_hidden_neurons():
    def typical(labels, *settings):
        return np.median([gate_losses(labels, *settings, seed) for seed in range(5)], axis=0)

    xor = typical([0, 1, 1, 0], 4, 5, 300)
    assert xor[:3] == pytest.approx([0.25] * 3, abs=0.04) and xor[-1] < 0.01
    assert typical([0, 0, 0, 1], 4, 5, 50)[-1] < xor[4] / 2
    assert typical([0, 1, 1, 0], 1, 2, 1500)[-1] > 0.1 > typical([0, 1, 1, 0], 2, 2, 1500)[-1]


def test_the_files_hold_the_games_that_the_lab_says_with_the_wins_first():
    for games, counts in (("full", (62, 16)), ("small", (16, 16)), ("all", (626, 316 + 16))):
        assert nn_core.tic_tac_toe(games)[1].tolist() == [1] * counts[0] + [0] * counts[1]
