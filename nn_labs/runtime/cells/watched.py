"""A student's model and its data, in the terms of the playground's picture."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nn_core.datasets import EXTENT
from nn_core.steps import Array
from nn_core.validation import finite_array, whole_number
from nn_labs.runtime.playground.pictures import grid, picture_of
from nn_labs.runtime.wire import Json

_MOST_POINTS = 2_000
_MOST_INPUTS_AT_ONCE = 2**20
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Watched:
    """The arguments are those of `watch`."""

    def __init__(
        self,
        model: Any,
        X: ArrayLike,
        y: ArrayLike,
        columns: Sequence[int],
        loss: Callable[[Array, Array], float] | None,
    ) -> None:
        self._model = _function_of(model)
        self._X, y = finite_array("X", X), finite_array("y", y)
        if self._X.ndim != 2 or not self._X.size:
            raise ValueError(
                f"X has shape {self._X.shape}, but it needs (rows, inputs), with at least one of each."
            )
        if y.ndim not in (1, 2) or len(y) != len(self._X):
            raise ValueError(f"y has shape {y.shape}, but X has {len(self._X)} rows. Each needs one label.")
        self._y = y.reshape(len(y), -1)
        self._loss = loss or _mean_squared_error
        self.loss_name = "Loss" if loss else "Mean squared error"

        outputs = self._predict(self._X).shape[1]
        if outputs > 1 and self._y.shape[1] == 1 and np.isin(y, range(outputs)).all():  # class numbers
            self._y = np.asarray(self._y == np.arange(outputs), dtype=float)
        if self._y.shape[1] != outputs:
            raise ValueError(f"For each row, the model gives {outputs} outputs but y has {self._y.shape[1]}.")
        self._low, self._high = _label_range(self._y)
        self._is_classes = bool(np.isin(self._y, (self._low, self._high)).all())

        self._many = outputs > 1
        self.scene: Json = {
            "note": "The picture needs two or more inputs, and one output or one for each class."
        }
        """What stays the same from frame to frame."""
        if self._X.shape[1] > 1 and (self._is_classes or not self._many):
            if np.shape(columns) != (2,) or columns[0] == columns[1]:
                raise ValueError(
                    f"columns must be two different columns of X, such as (0, 1), not {columns}."
                )
            self._columns = [whole_number("A column", column, 0, self._X.shape[1] - 1) for column in columns]
            self._means = self._X.mean(axis=0)
            low, high = self._X[:, self._columns].min(axis=0), self._X[:, self._columns].max(axis=0)
            self._centre = (low + high) / 2
            self._reach = np.where(high > low, 0.6 * (high - low), np.maximum(1, np.abs(low)))
            self.scene = self._plane()

    def scores(self) -> tuple[float, float | None]:
        """The loss, and the accuracy if the targets are classes."""
        predictions = self._predict(self._X)
        with np.errstate(all="ignore"):
            loss = float(self._loss(predictions, self._y))
        if not self._is_classes or not np.isfinite(predictions).all():
            return loss, None
        if self._many:
            return loss, float(np.mean(predictions.argmax(axis=1) == self._y.argmax(axis=1)))
        return loss, float(np.mean((self._signed(predictions) >= 0) == (self._y == self._high)))

    def picture(self, side: int) -> Json:
        if "axes" not in self.scene:
            return {}
        places = self._centre + self._reach * grid(side) / EXTENT
        values = []
        for part in np.array_split(places, 1 + len(places) * len(self._means) // _MOST_INPUTS_AT_ONCE):
            inputs = np.tile(self._means, (len(part), 1))
            inputs[:, self._columns] = part
            values.append(self._predict(inputs))
        signed = np.nan_to_num(self._signed(np.concatenate(values))).T
        return picture_of((signed + 1) / 2 if self._many else signed)  # classes' outputs go from 0 to 1

    def _plane(self) -> Json:
        shown = np.s_[:: -(-len(self._X) // _MOST_POINTS)]
        notes = ["A slice: the other inputs are held at their means."] * (self._X.shape[1] > 2)
        notes += [f"One point in {shown.step:,} is drawn."] * (shown.step > 1)
        targets = self._y.argmax(axis=1) if self._many else self._signed(self._y)
        labels = range(self._y.shape[1]) if self._many else (self._low, self._high)
        return {
            "axes": [
                {
                    "label": f"x{column + 1}".translate(_SUBSCRIPTS),
                    "low": centre - reach,
                    "high": centre + reach,
                }
                for column, centre, reach in zip(self._columns, self._centre, self._reach, strict=True)
            ],
            "points": np.column_stack([self._X[shown, self._columns], targets[shown]]),
            "labels": [f"{label:.4g}".replace("-", "−") for label in labels],
            "many_classes": self._many,
            "note": " ".join(notes),
        }

    def _signed(self, values: Array) -> Array:
        """The lowest target as −1, which is orange, and the highest as 1, which is blue."""
        return 2 * (np.clip(values, self._low, self._high) - self._low) / (self._high - self._low) - 1

    def _predict(self, inputs: Array) -> Array:
        with np.errstate(all="ignore"):
            result = self._model(inputs)
        if result is None or result is ...:
            raise ValueError(
                "The model gives back nothing. Does its function, or `feed_forward`, `return` outputs?"
            )
        if isinstance(result, tuple):
            raise ValueError(
                "The model gives back several things. Give `watch` a function that returns only its outputs."
            )
        outputs = np.asarray(result, dtype=float)
        if outputs.ndim not in (1, 2) or len(outputs) != len(inputs):
            raise ValueError(
                f"Given {len(inputs):,} rows, the model gave outputs of shape {outputs.shape}. "
                "It has to use the inputs that it is given, and give a row for each."
            )
        return outputs.reshape(len(inputs), -1)


def _function_of(model: Any) -> Callable[[Array], Any]:
    function = getattr(model, "predict", None) or getattr(model, "feed_forward", model)
    if isinstance(model, type) or not callable(function):
        given = "the class itself" if isinstance(model, type) else type(model).__name__
        raise TypeError(
            "`watch` needs a function from inputs to outputs, or an object with a `predict` or "
            f"`feed_forward` method, but it was given {given}."
        )
    return function  # type: ignore[no-any-return]


def _label_range(y: Array) -> tuple[float, float]:
    """The lowest and highest target. If all are the same, the other class is taken to be 0, or else 1."""
    low, high = float(y.min()), float(y.max())
    return (low, high) if low < high else (0, high) if high > 0 else (low, 1)


def _mean_squared_error(predictions: Array, targets: Array) -> float:
    return float(np.mean((predictions - targets) ** 2))
