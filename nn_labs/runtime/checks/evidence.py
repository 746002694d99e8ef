"""A stored run as a check sees it. Its losses are worked out again from its weights, never read."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from nn_core.experiment import Experiment
from nn_core.settings import Settings
from nn_core.steps import Array
from nn_core.validation import finite_array
from nn_labs.runtime import wire


class RunEvidence:
    """Attributes: `settings`, `epoch`, `network`, `train` and `test` (each with `points`, `X` and `y`)."""

    def __init__(self, settings: Settings, epoch: int, parameters: Array) -> None:
        self._experiment = Experiment(settings)
        self.settings, self.epoch = settings, epoch
        self.network, self.train, self.test = (
            self._experiment.network,
            self._experiment.train,
            self._experiment.test,
        )
        if parameters.shape != self.network.parameters.shape:
            raise ValueError("The stored weights do not fit the stored network.")
        self.network.parameters[...] = finite_array("The stored weights", parameters)

    @classmethod
    def from_saved(cls, saved: wire.Json) -> "RunEvidence":
        run = saved["run"]
        return cls(Settings(**saved["settings"]), int(run["epoch"]), wire.array(run["parameters"]))

    @cached_property
    def train_loss(self) -> float:
        return self.network.loss(self.train.X, self.train.y)

    @cached_property
    def test_loss(self) -> float:
        return self.network.loss(self.test.X, self.test.y)

    @cached_property
    def test_accuracy(self) -> float:
        return self.network.accuracy(self.test.X, self.test.y)

    def predict(self, points: ArrayLike) -> Array:
        """The output at each (x₁, x₂)."""
        return self.network.predict(self._experiment.inputs(np.asarray(points, dtype=float)))[:, 0]
