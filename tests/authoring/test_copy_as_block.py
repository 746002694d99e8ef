import numpy as np
import pytest

from nn_core import Settings
from nn_labs.runtime.playground.session import Session
from nn_labs.runtime.playground.view import View
from nn_labs.worksheet.parse import parse


def pasted(session):
    [block] = parse("page.md", session.as_block()["text"]).blocks
    return block.public["first"]


def test_an_untouched_playground_needs_only_an_id():
    assert (
        Session(Settings(), View(), []).as_block()["text"] == "/// playground\n    id: circle-2-4-2-1\n///\n"
    )


@pytest.mark.parametrize("seed", [7, "0.12345", 'a: "b" # é', "no"])
def test_a_pasted_block_has_the_same_settings_view_and_controls(seed):
    settings = Settings(dataset="spiral", features=("x1", "sin_x2"), hidden=(), learning_rate=1e-5, seed=seed)
    view = View(discretize=True, stop_loss=0.03)
    scene = pasted(Session(settings, view, ["noise", "text"]))["scene"]
    assert (scene["settings"], scene["view"], scene["hidden"]) == (vars(settings), vars(view), ["noise"])


def test_a_pasted_block_starts_from_the_trained_weights():
    session = Session(Settings(), View(), [])
    session.run.advance(30, np.inf)
    assert pasted(session)["frame"]["losses"] == pytest.approx(session.show()["frame"]["losses"], rel=1e-4)


def test_a_block_copied_from_own_data_says_so_and_still_builds():
    session = Session(Settings(), View(), [])
    for brush in range(3):
        session.paint([[brush, y] for y in range(5)], brush)
    session.run.advance(2, np.inf)
    assert "cannot hold your own data" in session.as_block()["text"]
    assert pasted(session)["scene"]["sizes"][-1] == 1
