"""`watch`: the playground's picture and loss chart, drawn live for a model of the student's own."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nn_core.steps import Array
from nn_core.validation import whole_number
from nn_labs.runtime.cells import output
from nn_labs.runtime.cells.watched import Watched

_SECONDS_A_FRAME = 0.1  # the page's drawing competes with training for a slow computer
_MOST_LOSSES = 200
_MOVING_SIDE, _RESTING_SIDE = 40, 120
_MOST_SECONDS_AT_REST = 0.5


def watch(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    epochs: int = 0,
    *,
    columns: Sequence[int] = (0, 1),
    loss: Callable[[Array, Array], float] | None = None,
) -> "Watch":
    """Show what a model predicts, and keep showing it while a loop trains the model.

        for epoch in watch(net, X, y, epochs=500):
            net.update_weights()

    Args:
        model: A function from rows of inputs to outputs, or an object with `predict` or `feed_forward`.
        X: The inputs, (rows, inputs).
        y: Their labels or values.
        epochs: How many times the loop goes round.
        columns: The two inputs to draw. Any others are held at their means.
        loss: A function of predictions and targets, both (rows, outputs). By default, mean squared error.
    """
    return Watch(Watched(model, X, y, columns, loss), whole_number("epochs", epochs))


class Budget:
    """Lets a job take a twentieth of the time, after a first `allowance` of seconds."""

    def __init__(self, allowance: float = 0) -> None:
        self._free_at = perf_counter() - 20 * allowance

    def offer(self, job: Callable[[], None]) -> None:
        if (start := perf_counter()) >= self._free_at:
            job()
            self._free_at += 20 * (perf_counter() - start)


class Watch:
    """Counts epochs as `range` does, and redraws between them."""

    def __init__(self, watched: Watched, epochs: int) -> None:
        self._watched, self._epochs = watched, epochs
        self._epoch = 0
        self._losses: dict[int, float] = {}
        self._drawn_at = self._seconds_a_pixel = 0.0
        self._draw(_MOVING_SIDE)
        if not epochs:
            self._rest()

    def __repr__(self) -> str:
        return "To train, loop over it: for epoch in watch(…): and then one epoch of your training."

    def as_output(self) -> dict[str, str]:
        """As a cell's last value it has already shown itself, but a missing loop deserves a word."""
        return {"notice": repr(self)} if self._epochs > self._epoch else {}

    def __iter__(self) -> Iterator[int]:
        stride = -(-self._epochs // _MOST_LOSSES)
        measuring, drawing = Budget(allowance=0.05), Budget()
        try:
            for epoch in range(self._epochs):
                self._epoch += 1
                yield epoch
                if self._epoch % stride == 0:
                    measuring.offer(self._measure)
                if perf_counter() - self._drawn_at > _SECONDS_A_FRAME:
                    drawing.offer(lambda: self._draw(_MOVING_SIDE))
        except GeneratorExit:  # a break, an error or Stop, which a second error must not hide
            with suppress(Exception):
                self._draw(_MOVING_SIDE)
            raise
        self._rest()

    def _measure(self) -> None:
        self._losses[self._epoch] = self._watched.scores()[0]

    def _rest(self) -> None:
        """A last picture, as fine as the model's speed allows."""
        affordable = (_MOST_SECONDS_AT_REST / max(self._seconds_a_pixel, 1e-9)) ** 0.5
        self._draw(int(np.clip(affordable, _MOVING_SIDE, _RESTING_SIDE)))

    def _draw(self, side: int) -> None:
        start = perf_counter()
        picture = self._watched.picture(side)
        self._seconds_a_pixel = (perf_counter() - start) / side**2
        # X goes through last, in case the model keeps its latest pass for its next update.
        loss, accuracy = self._watched.scores()
        if not self._losses:
            self._losses[0] = loss
        losses = np.array([*self._losses.items(), (self._epoch, loss)])
        scores = {"Epoch": f"{self._epoch:,}", self._watched.loss_name: f"{loss:.4g}"}
        frame = {
            **picture,
            "losses": losses[np.isfinite(losses[:, 1])],
            "scores": scores | ({} if accuracy is None else {"Accuracy": f"{accuracy:.1%}"}),
            "problem": ""
            if np.isfinite(loss)
            else "The loss is not a number. Is the learning rate too high?",
        }
        output.current().show_live(self, {"watch": self._watched.scene}, {"frame": frame})
        self._drawn_at = perf_counter()
