import json

import numpy as np
import pytest

from nn_core import Experiment, Settings
from nn_core.activations import ACTIVATIONS
from nn_core.features import FEATURES
from nn_labs.runtime import wire
from nn_labs.runtime.playground import controls, history
from nn_labs.runtime.playground.session import Session
from nn_labs.runtime.playground.view import EPOCHS_A_SECOND, View


def play(session):
    while not (reply := session.advance())["stopped"]:
        pass
    return reply


def trained(epochs, **settings):
    session = Session(Settings(**settings), View(speed="max", stop_epoch=epochs), [])
    play(session)
    return session


@pytest.mark.parametrize("speed", EPOCHS_A_SECOND)
def test_stops_are_exact_at_any_speed(speed):
    run = Experiment(Settings())
    trainer = run.trainer()
    while run.network.loss(run.test.X, run.test.y) >= 0.05:
        trainer.run_epoch()
    session = Session(Settings(), View(speed=speed, stop_epoch=13, stop_loss=0.05), [])
    assert [play(session)["frame"]["run"]["epoch"] for _ in range(2)] == [13, trainer.epoch]
    assert not session.advance()["stopped"]


def test_an_epoch_longer_than_a_frame_is_never_shown_half_done():
    session = Session(
        Settings(hidden=(32,) * 8, dataset="reg-gauss", batch_size=1, learning_rate=0.001), View(), []
    )
    start = session.run.network.parameters.copy()
    while not session.step(to=1)["stopped"]:
        assert (session.run.network.parameters == start).all()
    trainer = Experiment(session.settings).trainer()
    trainer.run_epoch()
    assert (session.run.network.parameters == trainer.network.parameters).all()


def test_history_stays_bounded_and_any_kept_epoch_carries_on_exactly():
    session = trained(1500, hidden=(), batch_size=250, optimizer="momentum")
    end = session.run.network.parameters.copy()
    assert len(session.run.history.snapshots) == len(session.run.history.losses) <= history.CAPACITY + 1
    assert session.seek(701)["frame"]["run"]["epoch"] == 704
    play(session)
    assert (session.run.network.parameters == end).all()


def test_saved_state_carries_on_exactly():
    settings = {"optimizer": "adam", "regularization": "L1", "regularization_rate": 0.01}
    reply = trained(10, **settings).change("stop_epoch", "20")
    session = Session.from_saved(json.loads(wire.dumps(reply["scene"] | reply["frame"])))
    play(session)
    assert (session.run.network.parameters == trained(20, **settings).run.network.parameters).all()


def test_only_the_learning_rate_changes_without_a_restart():
    session = trained(5)
    before = session.run.network.parameters.copy()
    session.change("learning_rate", "0")
    session.step(to=6)
    assert session.run.now.epoch == 6 and (session.run.network.parameters == before).all()
    assert session.change("batch_size", "5")["frame"]["run"]["epoch"] == 0


@pytest.mark.parametrize("kind", ["L1", "L2"])
def test_choosing_a_regularisation_visibly_shrinks_the_weights(kind):
    session = trained(300)
    plain = sum(abs(weights).sum() for weights in session.run.network.weights)
    session.change("regularization", kind)
    play(session)
    assert sum(abs(weights).sum() for weights in session.run.network.weights) < 0.8 * plain
    assert session.run.accuracies()[1] > 0.95


def test_the_picture_has_x1_rightward_and_x2_upward():
    session = Session(Settings(hidden=()), View(), [])
    for index, text in enumerate(["1", "2", "0"]):
        session.set_parameter(index, text)
    picture = session.show()["frame"]["picture"].reshape(120, 120)
    assert (picture[[0, 0, -1, -1], [0, -1, 0, -1]] > 0).tolist() == [True, True, False, False]
    assert picture[60, 0] < 0 < picture[60, -1]


@pytest.mark.parametrize("activation", ACTIVATIONS)
@pytest.mark.parametrize("features", [(), tuple(FEATURES)])
def test_the_exported_script_gives_the_same_predictions(activation, features):
    session = trained(2, activation=activation, features=features, learning_rate=0.001)
    script, test = {}, session.run.experiment.test
    exec(session.export("script")["text"], script)
    np.testing.assert_allclose(
        script["predict"](test.points), session.run.network.predict(test.X), atol=1e-12
    )


def test_hidden_controls_survive_our_own_link():
    session = Session(Settings(), View(), [])
    session.open_link(controls.link_for(Settings(), View(), [*controls.LINK_KEYS, controls.TEXT]))
    assert session.hidden == [*controls.LINK_KEYS, controls.TEXT]


def test_an_unstable_run_gets_advice_and_a_sound_one_none():
    assert "smaller learning rate" in trained(50, learning_rate=10).show()["frame"]["advice"]
    assert trained(50).show()["frame"]["advice"] == ""


@pytest.mark.parametrize("dataset", ["circle", "reg-plane"])
def test_the_tables_hold_what_the_pictures_show(dataset):
    session = trained(5, dataset=dataset)
    network, train = session.run.network, session.run.experiment.train
    output, losses, points, weights = session.tabulate()["tables"]

    def number(text):
        return float(text.replace("−", "-"))

    assert (output["head"][1], output["rows"][0][0]) == ("−4.5", "4.5")
    assert number(output["rows"][0][1]) == pytest.approx(network.predict([[-4.5, 4.5]]).item(), abs=0.005)
    assert number(losses["rows"][-1][1]) == pytest.approx(network.loss(train.X, train.y), abs=0.0005)
    name, _, listed = weights["rows"][5]
    assert name == "Neuron 2 of layer 2"
    assert list(map(number, listed.split(", "))) == pytest.approx(network.weights[1][:, 1], abs=0.0005)
    central = train.y[abs(train.points).max(axis=1) < 0.75]
    if dataset == "circle":
        assert points["rows"][3][4] == f"+1 ({len(central)})"
    else:
        assert number(points["rows"][3][4]) == pytest.approx(central.mean(), abs=0.005)

    session.look([0, 2], fine=False)
    neuron = session.tabulate()["tables"][0]
    assert neuron["title"] == "Neuron 3 of layer 1"
    assert number(neuron["rows"][3][4]) == pytest.approx(np.tanh(network.biases[0][2]), abs=0.005)
