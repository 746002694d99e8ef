import json

import numpy as np
import pytest

import nn_core
from nn_labs import watch
from nn_labs.runtime import wire
from nn_labs.runtime.cells import output, watching

X = np.array([[1000.0, -0.002], [3000, -0.002], [1000, 0.004], [3000, 0.004]])


@pytest.fixture
def sent():
    """What the page is sent. A test's own printing is captured apart from this."""
    items = []
    with output.capture(lambda item: items.append(json.loads(wire.dumps(item)))):
        yield items


def picture_in(item):
    shades = wire.array(item["frame"]["picture"])
    return shades.reshape(round(len(shades) ** 0.5), -1)


@pytest.mark.parametrize(("low", "high"), [(0, 1), (-1, 1), (1, 2)])
def test_any_two_labels_and_any_range_of_data_fill_the_picture(low, high, sent):
    watch(lambda x: np.where((x[:, 0] > 2000) & (x[:, 1] > 0.001), high, low), X, [low, low, high, high])
    across, up = sent[0]["watch"]["axes"]
    assert (across["low"], across["high"], up["high"]) == pytest.approx((800, 3200, 0.0046))
    assert wire.array(sent[0]["watch"]["points"])[2::3].tolist() == [-1, -1, 1, 1]
    assert np.array_equal(picture_in(sent[-1]), np.kron([[-128, 127], [-128, -128]], np.ones((60, 60))))
    scores = sent[-1]["frame"]["scores"]
    assert (scores["Accuracy"], float(scores["Mean squared error"])) == ("75.0%", (high - low) ** 2 / 4)


def test_watching_leaves_training_as_it_was_and_ends_on_its_last_loss(sent):
    points, labels = nn_core.make_dataset("circle")
    watched, alone = nn_core.Network([2, 3, 1]), nn_core.Network([2, 3, 1])
    trainer = nn_core.Trainer(watched, points, labels)
    for _ in watch(watched, points, labels, epochs=30):
        trainer.run_epoch()
    losses = nn_core.train(alone, points, labels, epochs=30)
    assert (watched.parameters == alone.parameters).all()
    assert wire.array(sent[-1]["frame"]["losses"])[-2:] == pytest.approx([30, 2 * losses[-1]])
    assert ["watch" in item for item in sent] == [True] + [False] * (len(sent) - 1)


def test_a_slow_model_is_drawn_in_a_tenth_of_the_time(sent, monkeypatch):
    clock = {"training": 0.0, "watching": 0.0}
    monkeypatch.setattr(watching, "perf_counter", lambda: sum(clock.values()))

    def model(x):
        clock["watching"] += 1e-4 * len(x)
        return x[:, 0] > 2000

    for _ in watch(model, X, [0, 1, 0, 1], epochs=10_000):
        clock["training"] += 0.01
    assert len(sent) > 20
    assert clock["watching"] < 0.1 * clock["training"]


def test_a_model_that_keeps_its_last_pass_is_left_with_the_training_rows(sent):
    class Keeper:
        def feed_forward(self, x):
            self.last = x
            return x[:, :1]

    model = Keeper()
    assert all(np.array_equal(model.last, X) for _ in watch(model, X, [0, 1, 0, 1], epochs=3))


def test_a_loop_that_breaks_shows_where_it_got_to(sent):
    for epoch in watch(lambda x: x[:, 0], X, X[:, 0], epochs=10**9):
        if epoch == 6:
            break
    assert sent[-1]["frame"]["scores"]["Epoch"] == "7"


def test_outputs_that_are_not_numbers_are_reported(sent):
    watch(lambda x: x[:, 0] * np.nan, X, [0, 1, 0, 1])
    assert "learning rate" in sent[-1]["frame"]["problem"]


def test_more_inputs_give_a_labelled_slice(sent):
    boards, wins = nn_core.tic_tac_toe()
    watch(lambda x: x[:, 4], boards, wins, columns=(4, 8))
    assert [axis["label"] for axis in sent[0]["watch"]["axes"]] == ["x₅", "x₉"]
    assert "slice" in sent[0]["watch"]["note"]


def test_many_classes_each_get_their_part_of_the_picture(sent):
    watch(lambda x: np.eye(3)[np.digitize(x[:, 0], [1600, 2400])], X, [0, 2, 0, 1])
    assert wire.array(sent[-1]["frame"]["winners"])[:120].tolist() == [0] * 40 + [1] * 40 + [2] * 40
    assert sent[-1]["frame"]["scores"]["Accuracy"] == "75.0%"


def test_one_input_gives_a_chart_and_says_why_there_is_no_picture(sent):
    watch(lambda x: x + 2, [[1], [2], [3]], [1, 2, 3])
    assert "two or more inputs" in sent[0]["watch"]["note"]
    assert sent[-1]["frame"]["scores"] == {"Epoch": "0", "Mean squared error": "4"}


def test_clearing_the_output_brings_the_whole_picture_again(sent):
    for _ in watch(lambda x: x[:, 0], X, X[:, 0], epochs=1):
        output.current().clear()
    assert "watch" in sent[sent.index({"clear": True}) + 1]


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (nn_core.Network, X[:, 0], "the class itself"),
        (lambda x: None, X[:, 0], "`return`"),
        (lambda x: (x, x), X[:, 0], "several things"),
        (lambda x: X[:, 0], X[:, 0], "use the inputs that it is given"),
        (lambda x: x[:, 0], [0, 1], "X has 4 rows"),
    ],
)
def test_a_model_or_data_that_cannot_be_drawn_is_explained(model, y, message):
    with pytest.raises((ValueError, TypeError), match=message):
        watch(model, X, y)
