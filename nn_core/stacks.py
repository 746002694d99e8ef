"""Training many like runs at once, as one network with a leading axis of runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from nn_core.datasets import DATASETS
from nn_core.evaluation import Evaluator
from nn_core.experiment import Experiment, stack, trainer_for
from nn_core.network import Network
from nn_core.settings import Settings
from nn_core.steps import Array
from nn_core.training import Snapshot

Key = tuple[int, int]

_LARGEST_STACK = 256
_WORK_IN_AN_EPOCH = (
    2.5e7  # multiplications: enough to hide the cost of calling numpy, and still quick to stop
)
_CURVE_POINTS = 60


@dataclass(frozen=True)
class Outcome:
    """How one run ended."""

    key: Key
    settings: Settings
    epoch: int
    reached: bool
    diverged: bool
    test_loss: float
    network: Network
    curve: Array
    """Rows of epoch and test loss, for epochs that are further apart as the run goes on."""


def shape_of(settings: Settings) -> object:
    """Runs can share a stack if they agree on this. Their data and their rates may differ."""
    per_run = {
        "noise": 0,
        "learning_rate": 0,
        "regularization_rate": 0,
        "init_zero": False,
        "dataset": "circle",
    }
    return settings.but(**per_run), DATASETS[settings.dataset].regression


def stack_size(run: Experiment) -> int:
    work = (len(run.train.y) + len(run.test.y)) * run.network.work
    return int(np.clip(_WORK_IN_AN_EPOCH // work, 1, _LARGEST_STACK))


class Stack:
    def __init__(self, runs: Mapping[Key, Experiment]) -> None:
        self._runs = dict(runs)
        self._plan()

    def _plan(self) -> None:
        runs = list(self._runs.values())
        self._network = runs[0].network.with_parameters(
            stack([run.network.parameters for run in runs]).copy()
        )
        self._trainer = trainer_for(self._network, runs)
        self._test = Evaluator(
            self._network, stack([run.test.X for run in runs]), stack([run.test.y for run in runs])
        )

    def train(self, until: float, max_epochs: int) -> Iterator[list[Outcome]]:
        """Yields every few batches, with any runs that have just finished."""
        sampled = set(np.geomspace(1, max_epochs, _CURVE_POINTS).round().astype(int).tolist())
        curves: dict[Key, list[tuple[int, float]]] = {key: [] for key in self._runs}
        going = np.ones(len(self._runs), dtype=bool)
        wasted = 0
        while going.any():
            yield from self._epoch()
            epoch, keys = self._trainer.epoch, list(self._runs)
            with np.errstate(all="ignore"):  # a diverged run's NaNs stay in its own rows
                diverged = np.atleast_1d(self._trainer.diverged())
                losses = np.where(diverged, np.nan, self._test.loss())
            reached = losses < until
            ending = going & (reached | diverged | (epoch == max_epochs))
            for i in np.flatnonzero((going if epoch in sampled else ending) & ~diverged):
                curves[keys[i]].append((epoch, losses[i]))

            finished = []
            for i in np.flatnonzero(ending):
                run = self._runs[keys[i]]
                network = run.network.with_parameters(np.atleast_2d(self._network.parameters)[i].copy())
                ends = (epoch, bool(reached[i]), bool(diverged[i]), float(losses[i]))
                finished.append(
                    Outcome(keys[i], run.settings, *ends, network, np.reshape(curves.pop(keys[i]), (-1, 2)))
                )
            going &= ~ending
            yield finished

            # Dropping finished runs costs about two epochs, so wait until carrying them has cost as much.
            wasted += int(np.count_nonzero(~going))
            if wasted >= 2 * len(going) and going.any():
                self._keep(np.flatnonzero(going).tolist())
                going, wasted = going[going], 0

    def _epoch(self) -> Iterator[list[Outcome]]:
        epoch, parts = self._trainer.epoch, self._trainer.epoch_in_parts()
        while True:
            with np.errstate(all="ignore"):
                next(parts)
            if self._trainer.epoch > epoch:
                return
            yield []

    def _keep(self, places: list[int]) -> None:
        state, runs = self._trainer.snapshot(), list(self._runs.items())
        self._runs = dict(runs[i] for i in places)
        self._plan()
        kept = places if len(places) > 1 else places[0]
        self._trainer.restore(
            Snapshot(state.epoch, state.parameters[kept], state.dead[kept], state.memory[:, kept])
        )
