from functools import partial

import numpy as np
import pytest

from tests.labs import sheets
from tests.labs.networks import changed

LAB = "backpropagation"
solution, solved, verdict = (
    partial(tool, LAB) for tool in (sheets.solution, sheets.solved_notebook, sheets.verdict)
)

OTHER_STYLES = [
    {
        "output_blame": "def output_blame(y_hat, y):\n"
        "    return -2 / y.size * (y - y_hat) * (y_hat - y_hat**2)",
        "layer_slopes": "def layer_slopes(a, d):\n    return sum(map(np.outer, a, d)), np.ones(len(d)) @ d",
        "hidden_blame": "def hidden_blame(d, W, h):\n    return np.einsum('rn,hn,rh->rh', d, W, h - h * h)",
        "descend": "def descend(net, x, y, lr):\n"
        "    net.update({name: net[name] - lr * slope for name, slope in backprop(net, x, y).items()})",
    },
    {
        "backprop": """
def backprop(net, x, y):
    total = dict.fromkeys(net, 0)
    h, y_hat = forward(net, x)
    after = output_blame(y_hat, y)
    before = after * net["W2"].T * h * (1 - h)
    total["W1"], total["b1"] = np.dot(before.T, x).T, np.sum(before, 0)
    total["W2"], total["b2"] = (h * after).sum(0)[:, None], np.array([after.sum()])
    return total
""",
        "hidden_blame": "def hidden_blame(blame, W, h):\n    blame = W.dot(blame.T).T\n    blame *= h\n"
        "    return blame * (1 - h)",
    },
]


@pytest.mark.parametrize("style", [{}, *OTHER_STYLES])
def test_correct_work_gets_full_marks(style):
    with solved(**style) as notebook:
        for id in (
            "output-blame",
            "layer-slopes",
            "hidden-blame",
            "backprop",
            "nudging",
            "descend",
            "circle",
        ):
            assert verdict(id, notebook)["state"] == "right", id


def test_the_circle_is_learnt_from_other_starts_too():
    for seed in range(1, 6):
        with solved(circle=changed(solution("circle"), "(2, 8)", f"(2, 8, {seed})")) as notebook:
            assert verdict("circle", notebook)["state"] == "right", seed


@pytest.mark.parametrize(
    ("id", "old", "new", "feedback"),
    [
        ("output-blame", "(y_hat - y)", "(y - y_hat)", "sign is reversed"),
        ("output-blame", "(y_hat - y)", "(y_hat - y.ravel())", "broadcast"),
        ("output-blame", " / len(y)", "", "divide by the number of rows"),
        ("output-blame", "2 * ", "", "factor of 2"),
        ("output-blame", " * y_hat * (1 - y_hat)", "", "sigmoid's slope"),
        ("layer-slopes", "sum(axis=0)", "mean(axis=0)", "not the mean"),
        ("layer-slopes", "axis=0", "axis=1", "one bias"),
        ("layer-slopes", "inputs.T @ blame", "blame.T @ inputs", "should be (2, 3)"),
        ("hidden-blame", " * h * (1 - h)", "", "through their sigmoid"),
        ("hidden-blame", " @ W.T", "", "Use `W`"),
        ("backprop", 'slopes["b1"]', "_", 'no `slopes["b1"]`'),
        ("nudging", "        W[index] = old\n", "", "Put each weight back"),
        ("descend", "-=", "+=", "uphill"),
        ("descend", "in net:", 'in ("W1", "W2"):', '`net["b1"]` never changes'),
    ],
)
def test_a_bug_gets_feedback_that_names_it(id, old, new, feedback):
    with solved(**{id: changed(solution(id), old, new)}) as notebook:
        assert feedback in verdict(id, notebook)["feedback"]


def test_nudging_agrees_best_at_the_size_that_the_lab_says():
    with solved() as notebook:
        notebook.run("compare")
        table = np.loadtxt(notebook.results["compare"].output.text.splitlines()[2:])
    worst = table[:, 1:].max(axis=1)
    assert table[worst.argmin(), 0] == 1e-5
    assert worst.min() < 1e-10 and worst[-1] > 1e-5


def test_hidden_neurons_that_start_at_zero_move_but_stay_alike():
    starter = next(block.public["starter"] for block in sheets.lab(LAB).blocks if block.id == "explore")
    with solved(explore=changed(starter, "# mine", "mine")) as notebook:
        notebook.run("explore")
        weights = notebook.variables["mine"]["W1"]
    assert np.abs(weights).max() > 0.1
    assert np.allclose(weights, weights[:, :1])


def test_nudging_takes_222_passes_and_backpropagation_one():
    with solved() as notebook:
        for id in ("backprop", "nudging"):
            notebook.run(id)
        names, passes = notebook.variables, []
        forward = names["forward"]
        names["forward"] = lambda *given: passes.append(1) or forward(*given)
        for method, count in (("by_nudging", 222), ("backprop", 1)):
            passes.clear()
            names[method](names["new_network"](9, 10), np.ones((2, 9)), np.ones((2, 1)))
            assert len(passes) == count


def test_the_spiral_is_learnt_with_the_neurons_and_epochs_that_the_lab_gives():
    starter = next(block.public["starter"] for block in sheets.lab(LAB).blocks if block.id == "explore")
    small = changed(starter, '"xor"', '"spiral"')
    losses = []
    for code in (small, changed(changed(small, "(2, 8,", "(2, 32,"), "3000", "10000")):
        with solved(explore=code + "\nreached = loss(mine, spots, targets)") as notebook:
            notebook.run("explore")
            losses.append(notebook.variables["reached"])
    assert losses[0] > 0.1 and losses[1] < 0.02
