"""One training run that can be advanced against the clock, wound back and edited."""

from collections.abc import Iterator
from time import perf_counter
from typing import Self

import numpy as np
from numpy.typing import NDArray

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
        self._train, self._test = (
            Evaluator(self.network, part.X, part.y) for part in (experiment.train, experiment.test)
        )
        self._trainer = experiment.trainer()
        self._updates: Iterator[None] | None = None
        self._scores: wire.Json | None = None
        self.confusion: NDArray[np.intp] | None = None
        """With own classes: test rows by their actual class, then the predicted one, as of the last `scores`."""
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
        self.now, self._scores = snapshot, None
        self.network.parameters[...] = snapshot.parameters

    def test_loss(self) -> float:
        return float(self._scores["test_loss"] if self._scores else self._test.loss())

    def scores(self) -> wire.Json:
        """The losses now, and for classification the accuracies."""
        if self._scores is None:
            self._scores = {}
            for name, evaluator in (("train", self._train), ("test", self._test)):
                scored = (self.network.output, evaluator.predict(), evaluator.targets)
                self._scores[f"{name}_loss"] = float(losses.loss(*scored))
                self._scores[f"{name}_accuracy"] = (
                    None if self.experiment.regression else float(losses.accuracy(*scored))
                )
            if self.experiment.data and self.experiment.data.classes:
                classes = len(self.experiment.data.classes)
                predicted, actual = (losses.classify(self.network.output, values) for values in scored[1:])
                self.confusion = np.bincount(actual * classes + predicted, minlength=classes**2).reshape(
                    classes, -1
                )
        return self._scores

    def remember(self) -> None:
        """Make now the end of the history."""
        self.history.add(self.now, self.scores()["train_loss"], self.scores()["test_loss"])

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
