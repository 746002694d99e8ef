"""Data of your own, in place of one of the playground's datasets."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from nn_core.steps import Array
from nn_core.validation import finite_array


class Data:
    """Rows for an `Experiment` or a `sweep`, which shuffle and split them by the seed.

    Args:
        points: A row of numbers for each example.
        targets: For each example, its class as 0, 1, …, or the number to predict.
        classes: The classes' names, or None for regression.
        names: The columns' names.
        scaled: For each column, whether to bring it to mean 0 and deviation 1. By default, all.
        on_plane: Whether the rows are (x₁, x₂) points of the playground's plane. They are then left
            unscaled, and the network is told the features that the settings choose.
    """

    def __init__(
        self,
        points: ArrayLike,
        targets: ArrayLike,
        classes: Sequence[str] | None = None,
        names: Sequence[str] | None = None,
        scaled: ArrayLike = True,
        on_plane: bool = False,
    ) -> None:
        self.points, self.targets = finite_array("points", points), finite_array("targets", targets)
        if self.points.ndim != 2 or self.targets.shape != self.points.shape[:1]:
            raise ValueError(
                f"points has shape {self.points.shape} and targets {self.targets.shape}, "
                "but they should be (rows, columns) and (rows,)."
            )
        if len(self.targets) < 2:
            raise ValueError("At least two rows are needed: one to train on and one to test on.")
        self.classes = None if classes is None else tuple(classes)
        if self.classes is not None and not np.isin(self.targets, range(len(self.classes))).all():
            raise ValueError(
                f"With {len(self.classes)} classes, targets must be 0 to {len(self.classes) - 1}."
            )
        self.names = tuple(names or (f"column {i + 1}" for i in range(self.points.shape[1])))
        self.scaled = np.broadcast_to(np.asarray(scaled, dtype=bool), self.points.shape[1])
        self.on_plane = on_plane


class Scaling:
    """(value − centre) / spread, both measured on training rows alone, so that test rows stay unseen."""

    def __init__(self, training: Array, where: ArrayLike = True, deviations: float = 1) -> None:
        deviation = training.std(axis=0)
        # Rounding gives a constant column a tiny deviation, and dividing by that would blow up any other value.
        varies = np.logical_and(where, np.ptp(training, axis=0) > 0)
        self.centre: Array = np.where(where, training.mean(axis=0), 0)
        self.spread: Array = np.where(varies, deviations * deviation, 1)

    def apply(self, values: Array) -> Array:
        return (values - self.centre) / self.spread

    def undo(self, values: Array) -> Array:
        return values * self.spread + self.centre
