"""One training run that can be advanced against the clock, wound back and edited."""

from collections.abc import Iterator
from time import perf_counter
from typing import Self

import numpy as np

from nn_core import losses
from nn_core.evaluation import Evaluator
from nn_core.experiment import Experiment
from nn_core.steps import Array
from nn_core.training import LARGEST_WEIGHT, DivergedError, Snapshot
from nn_core.validation import number
from nn_labs.runtime import wire
from nn_labs.runtime.playground.history import History


class Run:
    """A large network's epoch outlasts a frame, so the trainer may be part-way through one.

    `now` is the last whole epoch, and `network` has its weights. Only those are ever shown.
    """

    def __init__(self, experiment: Experiment, given: Array | None = None) -> None:
        self.experiment = experiment
        self.given = given
        """Starting weights that were set by hand, in place of the seed's."""
        if given is not None:
            experiment.network.parameters[...] = given
        self.network = experiment.network.with_parameters(experiment.network.parameters.copy())
        parts = {"train": experiment.train, "test": experiment.test}
        self._parts = {name: Evaluator(self.network, part.X, part.y) for name, part in parts.items()}
        self._predictions: dict[str, Array] = {}
        self._trainer = experiment.trainer()
        self._updates: Iterator[None] | None = None
        self.history = History()
        self.now = self._trainer.snapshot()
        self.remember()

    def advance(self, until: float, deadline: float, stop_loss: float | None = None) -> bool:
        """Train up to an epoch or a time. Returns whether it stopped because the loss fell below the goal."""
        self.history.forget_from(self.now.epoch + 1)
        with np.errstate(all="ignore"):
            while self.now.epoch < until and self._finish_epoch(deadline):
                if self._trainer.diverged():
                    error = DivergedError(self._trainer.epoch, self.experiment.settings.learning_rate)
                    self.go_to(self.now)
                    raise error
                self._show(self._trainer.snapshot())
                if self.now.epoch % self.history.stride == 0:
                    self.remember()
                if stop_loss is not None and self.test_loss() < stop_loss:
                    return True
        return False

    def _finish_epoch(self, deadline: float) -> bool:
        self._updates = self._updates or self._trainer.epoch_in_parts()
        while perf_counter() < deadline:
            next(self._updates)
            if self._trainer.epoch > self.now.epoch:
                self._updates = None
                return True
        return False

    def _show(self, snapshot: Snapshot) -> None:
        self.now, self._predictions = snapshot, {}
        self.network.parameters[...] = snapshot.parameters

    def test_loss(self) -> float:
        return self._loss("test")

    def losses(self) -> list[float]:
        return [self._loss("train"), self._loss("test")]

    def accuracies(self) -> list[float] | None:
        """On the training rows and the test rows, or None for regression."""
        if self.experiment.regression:
            return None
        return [float(losses.accuracy(*self._scored(part))) for part in self._parts]

    def confusion(self) -> list[list[int]] | None:
        """With own classes: the test rows by their actual class, then the predicted one."""
        if not (self.experiment.data and self.experiment.data.classes):
            return None
        classes = len(self.experiment.data.classes)
        output, *values = self._scored("test")
        predicted, actual = (losses.classify(output, each) for each in values)
        counts = np.bincount(actual * classes + predicted, minlength=classes**2)
        rows: list[list[int]] = counts.reshape(classes, -1).tolist()
        return rows

    def _loss(self, part: str) -> float:
        return float(losses.loss(*self._scored(part)))

    def _scored(self, part: str) -> tuple[str, Array, Array]:
        """The arguments of `losses`' functions. Each part goes through the network once an epoch at most."""
        if part not in self._predictions:
            self._predictions[part] = self._parts[part].predict()
        return self.network.output, self._predictions[part], self._parts[part].targets

    def remember(self) -> None:
        """Make now the end of the history."""
        self.history.add(self.now, *self.losses())

    def go_to(self, snapshot: Snapshot) -> None:
        self._trainer.restore(snapshot)
        self._updates = None
        self._show(snapshot)

    def seek(self, epoch: float) -> None:
        """Show the nearest kept epoch. Later ones stay until training carries on from here."""
        if self.now.epoch > self.history.last_epoch:
            self.remember()
        self.go_to(self.history.nearest(epoch))

    def replan(self) -> None:
        """Carry on from now, after a change to the learning rate or to which weights are cut."""
        self._trainer.restore(self.now)
        self._trainer = self.experiment.trainer()
        self.go_to(self.now)

    def set_parameters(self, parameters: Array) -> None:
        for extreme in (parameters.min(), parameters.max()):
            number("A weight or bias", extreme, -int(LARGEST_WEIGHT / 1e6), int(LARGEST_WEIGHT / 1e6))
        self._show(Snapshot(self.now.epoch, parameters, self.now.dead & (parameters == 0), self.now.memory))
        self.replan()
        self.remember()
        if self.now.epoch == 0:
            self.given = parameters

    def save(self) -> wire.Json:
        arrays = {"dead": self.now.dead.view(np.uint8), "losses": self.history.losses, "given": self.given}
        return self.now._asdict() | arrays

    def load(self, saved: wire.Json) -> Self:
        start = self.now
        now = Snapshot(
            int(saved["epoch"]),
            wire.array(saved["parameters"]).reshape(start.parameters.shape),
            wire.array(saved["dead"]).reshape(start.dead.shape).astype(bool),
            wire.array(saved["memory"]).reshape(start.memory.shape),
        )
        self.history = History(wire.array(saved["losses"]).reshape(-1, 3))
        if saved["given"]:
            self.given = wire.array(saved["given"]).reshape(start.parameters.shape)
            start = start._replace(parameters=self.given)
        self.history.snapshots[0] = start
        self._show(now)
        self.replan()
        self.remember()
        return self
