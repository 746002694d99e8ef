"""From settings to a run: its data, split in two, and its untrained network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nn_core.data import Data, Scaling
from nn_core.datasets import DATASETS, make_dataset
from nn_core.features import make_features
from nn_core.network import Network
from nn_core.randomness import Random
from nn_core.settings import Settings
from nn_core.steps import Array
from nn_core.training import Trainer


@dataclass(frozen=True)
class Examples:
    points: Array
    """Each example as the data has it: (x₁, x₂), or a row of a table."""
    X: Array
    """Its features, (rows, inputs)."""
    y: Array
    """Its target, (rows,)."""


class Experiment:
    """The run that the playground shows for these settings, on its dataset or on your own `data`.

    >>> run = Experiment(Settings(dataset="gauss", hidden=()))
    >>> trainer = run.trainer()
    >>> for _ in range(10):
    ...     trainer.run_epoch()
    >>> run.network.loss(run.test.X, run.test.y) < 0.03
    True
    """

    def __init__(self, settings: Settings, data: Data | None = None) -> None:
        self.settings, self.data = settings, data
        if data is None:
            points, targets = make_dataset(settings.dataset, settings.noise, settings.seed)
            self.regression = DATASETS[settings.dataset].regression
        else:
            order = Random(settings.seed, "rows").order(len(data.targets))
            points, targets = data.points[order], data.targets[order]
            self.regression = data.classes is None
        split = max(1, len(points) * settings.train_percent // 100)

        self.input_scaling = Scaling(points[:split], data.scaled) if data and not data.on_plane else None
        # Two deviations either side of the mean become ±1, the range of the playground's own targets.
        self.target_scaling = Scaling(targets[:split], deviations=2) if data and self.regression else None
        outputs, output = 1, "linear" if self.regression else "tanh"
        if self.target_scaling:
            targets = self.target_scaling.apply(targets)
        elif data and data.classes and len(data.classes) > 2:
            outputs, output = len(data.classes), "softmax"
        elif data:
            targets = 2 * targets - 1

        inputs = self.inputs(points)
        self.train = Examples(points[:split], inputs[:split], targets[:split])
        self.test = Examples(points[split:], inputs[split:], targets[split:])
        sizes = [inputs.shape[1], *settings.hidden, outputs]
        self.network = Network(sizes, settings.activation, output, seed=f"{settings.seed}/{settings.start}")
        if settings.init_zero:
            self.network.parameters[...] = 0

    def inputs(self, points: Array) -> Array:
        """What the network is told about these points."""
        if self.input_scaling:
            return self.input_scaling.apply(points)
        return make_features(points, self.settings.features)

    def trainer(self) -> Trainer:
        return trainer_for(self.network, [self])


def trainer_for(network: Network, runs: Sequence[Experiment]) -> Trainer:
    """A trainer for one run's network, or for a stack of the networks of like runs."""
    shared = runs[0].settings
    return Trainer(
        network,
        stack([run.train.X for run in runs]),
        stack([run.train.y for run in runs]),
        learning_rate=[run.settings.learning_rate for run in runs],
        regularization_rate=[run.settings.regularization_rate for run in runs],
        batch_size=shared.batch_size,
        regularization=shared.regularization,
        optimizer=shared.optimizer,
    )


def stack(arrays: Sequence[Array]) -> Array:
    """The arrays along a leading axis of runs. One run needs no such axis, and is quicker without."""
    return np.stack(arrays) if len(arrays) > 1 else arrays[0]
