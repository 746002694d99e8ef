"""From settings to a run: its data, split in two, and its untrained network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nn_core.datasets import DATASETS, make_dataset
from nn_core.features import make_features
from nn_core.network import Network
from nn_core.settings import Settings
from nn_core.steps import Array
from nn_core.training import Trainer


@dataclass(frozen=True)
class Examples:
    points: Array
    """Where each example is, (rows, 2)."""
    X: Array
    """Its features, (rows, inputs)."""
    y: Array
    """Its target, (rows,)."""


class Experiment:
    """The run that the playground shows for these settings.

    >>> run = Experiment(Settings(dataset="gauss", hidden=()))
    >>> trainer = run.trainer()
    >>> for _ in range(10):
    ...     trainer.run_epoch()
    >>> run.network.loss(run.test.X, run.test.y) < 0.03
    True
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.regression = DATASETS[settings.dataset].regression
        points, targets = make_dataset(settings.dataset, settings.noise, settings.seed)
        split = len(points) * settings.train_percent // 100
        self.train, self.test = (
            Examples(points[rows], self.inputs(points[rows]), targets[rows])
            for rows in (np.s_[:split], np.s_[split:])
        )
        self.network = Network(
            [self.train.X.shape[1], *settings.hidden, 1],
            settings.activation,
            output="linear" if self.regression else "tanh",
            seed=f"{settings.seed}/{settings.start}",
        )
        if settings.init_zero:
            self.network.parameters[...] = 0

    def inputs(self, points: Array) -> Array:
        """What the network is told about these points."""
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
