import shutil

import numpy as np
import pytest

from nn_core import Data, Experiment, Settings
from nn_labs.runtime.playground.session import Session
from nn_labs.runtime.playground.view import View
from tests.conftest import SHARED


def session_on(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    session = Session(Settings(), View(), [])
    assert "problem" not in session.use_table({"file": path.name, "reading": {}, "roles": {}})["preview"]
    return session


@pytest.mark.parametrize(
    ("name", "accuracy"),
    [
        ("iris.csv", 0.9),
        ("banknote.csv", 0.97),
        ("penguins.csv", 0.95),
        ("breast-cancer-wisconsin.data", 0.93),
        ("tic-tac-toe.data", 0.93),
        ("winequality-red.csv", 0.5),
        ("auto-mpg.data", None),
    ],
)
def test_public_tables_train_to_a_sensible_result_at_the_default_settings(
    name, accuracy, tmp_path, monkeypatch
):
    if not (SHARED / "tables").is_dir():
        pytest.skip("../shared/tables is absent")
    shutil.copyfile(SHARED / "tables" / name, tmp_path / name)
    run = session_on(tmp_path / name, monkeypatch).run
    run.advance(200, np.inf)
    if run.experiment.regression:
        assert run.test_loss() < (0.25 if accuracy is None else 0.8) * run.experiment.test.y.var() / 2
    else:
        assert run.accuracies()[1] > accuracy
        assert np.trace(run.confusion()) / np.sum(run.confusion()) == pytest.approx(run.accuracies()[1])


def test_scaling_is_measured_on_the_training_rows_alone():
    rng = np.random.default_rng(0)
    points = np.column_stack([rng.exponential(1000, 40), np.full(40, 0.1), np.arange(40) % 2])
    run = Experiment(Settings(), Data(points, points[:, 0] + 5, scaled=[True, True, False]))
    np.testing.assert_allclose(run.train.X[:, :2].mean(axis=0), 0, atol=1e-12)
    assert run.train.X[:, 0].std() == pytest.approx(1) and run.test.X[:, 0].std() != pytest.approx(1)
    assert set(run.train.X[:, 2]) == {0, 1}
    np.testing.assert_allclose(run.target_scaling.undo(run.test.y), run.test.points[:, 0] + 5)


def test_a_slice_varies_its_two_columns_and_an_export_predicts_in_the_tables_units(tmp_path, monkeypatch):
    rows = np.random.default_rng(0).uniform(0, 100, (200, 3)).round(2)
    lines = [f"{a},{b},{c},{1000 + 3 * c:.2f}" for a, b, c in rows]
    (tmp_path / "t.csv").write_text("\n".join(["a,b,c,price", *lines]))
    session = session_on(tmp_path / "t.csv", monkeypatch)
    session.change("hidden", [])
    session.run.advance(100, np.inf)
    assert np.ptp(session.show()["frame"]["picture"].astype(int)) <= 1
    session.slice_through(["a", "c"])
    picture = session.show()["frame"]["picture"].reshape(120, 120)
    assert picture[0, 60] > 100 and picture[-1, 60] < -100
    assert session.probe(["50", "10"])["layers"][-1]["neurons"][0]["output"] == "1030.000"
    script = {}
    exec(session.export("script")["text"], script)
    assert script["predict"]([[0, 0, 20]]).item() == pytest.approx(1060)


def test_painted_points_outlive_a_visit_to_another_dataset():
    session = Session(Settings(), View(), [])
    session.paint([[0, 0], [0, 0.01], [1, 1], [5, 5]], 2)
    session.paint([[5, 5.2]], "erase")
    assert session.change("dataset", "xor")["scene"]["sizes"][-1] == 1
    scene = session.paint([], 0)["scene"]
    assert (scene["data"]["painted"][2:], scene["legend"]) == ([[0, 0, 2], [1, 1, 2]], ["A", "B", "C"])
