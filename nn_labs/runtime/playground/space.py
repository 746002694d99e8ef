"""The two dimensions that the picture shows: the plane, or a slice through two of a table's columns."""

from collections.abc import Sequence

import numpy as np

from nn_core.datasets import EXTENT
from nn_core.experiment import Examples, Experiment
from nn_core.features import FEATURES
from nn_core.steps import Array
from nn_labs.runtime.playground import pictures
from nn_labs.runtime.wire import Json

MOST_POINTS = 1500
_MOST_INPUTS = 24


class Space:
    def __init__(self, experiment: Experiment, chosen: Sequence[str] = ()) -> None:
        self.experiment = experiment
        data = experiment.data
        self.classes = data.classes or () if data else ()
        self.is_table = experiment.input_scaling is not None
        self.columns, self.names = [0, 1], ["x₁", "x₂"]
        self.input_names = [FEATURES[name].label for name in experiment.settings.features]
        self._low, self._high, self._typical = np.full(2, -EXTENT), np.full(2, EXTENT), np.zeros(2)
        if data and self.is_table:
            self.names = self.input_names = list(data.names)
            numbers_first = sorted(range(len(self.names)), key=lambda column: not data.scaled[column])
            picked = [self.names.index(name) for name in chosen if name in self.names]
            self.columns = (picked if len(picked) == 2 else numbers_first * 2)[:2]
            low, high = data.points[:, self.columns].min(axis=0), data.points[:, self.columns].max(axis=0)
            margin = np.where(high > low, 0.06 * (high - low), np.maximum(1, abs(high) / 10))
            self._low, self._high = low - margin, high + margin
            self._typical = experiment.train.points.mean(axis=0)

    def inputs_at(self, places: Array) -> Array:
        """What the network is told at places in the picture. Other columns are at their training mean."""
        points = np.tile(self._typical, (len(places), 1))
        points[:, self.columns[::-1]] = places[:, ::-1]  # if both axes show one column, across is what counts
        return self.experiment.inputs(points)

    def inputs_on_grid(self, side: int) -> Array:
        shares = (pictures.grid(side) / EXTENT + 1) / 2
        return self.inputs_at(self._low + shares * (self._high - self._low))

    def axes(self) -> list[Json]:
        return [
            {"label": self.names[column], "low": float(low), "high": float(high)}
            for column, low, high in zip(self.columns, self._low, self._high, strict=True)
        ]

    def marks(self, part: Examples) -> Array:
        """Rows of across, up and target. The examples are shuffled, so the first are a fair sample."""
        marks = np.column_stack([part.points[:MOST_POINTS, self.columns], part.y[:MOST_POINTS]])
        return marks if self.is_table else marks.astype(np.float32)

    def inputs(self) -> list[Json]:
        """The boxes at the left of the network."""
        if not self.is_table:
            chosen = self.experiment.settings.features
            return [
                {"name": name, "label": FEATURES[name].label, "on": name in chosen, "picture": picture}
                for name, picture in pictures.feature_pictures().items()
            ]
        columns = self.inputs_on_grid(pictures.INPUT_SIDE // 2).T[:_MOST_INPUTS]
        return [
            {"name": None, "label": name, "on": True, "picture": pictures.shades(column / 2)}
            for name, column in zip(self.names, columns, strict=False)
        ]

    def neuron_names(self) -> list[list[str]]:
        *hidden, outputs = self.experiment.network.sizes[1:]
        names = [[f"Neuron {n + 1} of layer {i + 1}" for n in range(size)] for i, size in enumerate(hidden)]
        return [*names, [f"Output for {name}" for name in self.classes] if outputs > 1 else ["Output neuron"]]

    def legend(self) -> list[str]:
        """The classes' names, or the values at the two ends of the colour scale."""
        if scaling := self.experiment.target_scaling:
            return [f"{end:.4g}".replace("-", "−") for end in scaling.undo(np.array([-1.0, 1.0]))]
        return list(self.classes) or ["−1", "+1"]

    def caption(self) -> str:
        if not self.is_table:
            return ""
        notes = []
        if len(self.names) > 2:
            notes += [
                "The background is a slice, with the other columns at their mean, so a point may differ from it."
            ]
        if len(self.experiment.train.y) > MOST_POINTS:
            notes += [f"{MOST_POINTS:,} of the training rows are drawn."]
        if len(self.names) > _MOST_INPUTS:
            notes += [f"The network shows the first {_MOST_INPUTS} of its {len(self.names):,} inputs."]
        return " ".join(notes)
