"""A stored run as a check sees it. Its losses are worked out again from its weights, never read."""

from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from nn_core.data import Data
from nn_core.experiment import Experiment
from nn_core.settings import Settings
from nn_core.steps import Array
from nn_core.validation import finite_array
from nn_labs.runtime import wire
from nn_labs.runtime.playground import own_data
from nn_labs.runtime.playground.pins import show_setting


class RunEvidence:
    """A playground or a pin. docs/manual/checks.md lists what a check may use."""

    def __init__(self, settings: Settings, epoch: int, parameters: Array, data: Data | None = None) -> None:
        self._experiment = Experiment(settings, data)
        self.settings, self.epoch, self.data = settings, epoch, data
        self.dataset = "own" if data else settings.dataset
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
        return cls(
            Settings(**saved["settings"]),
            int(run["epoch"]),
            wire.array(run["parameters"]),
            own_data.load(saved.get("data") or {}),
        )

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
        """The output at each (x₁, x₂), or each row of own data: one number, or one for each of many classes."""
        outputs = self.network.predict(self._experiment.inputs(np.asarray(points, dtype=float)))
        return outputs[:, 0] if outputs.shape[1] == 1 else outputs


class VariantEvidence:
    """One row of a pinned sweep. Its `best` run is checked from weights; the counts are as the page gave them."""

    def __init__(self, sweep: wire.Json, variant: wire.Json) -> None:
        self.settings = Settings(**variant["settings"])
        self.dataset = "own" if sweep["data"] else self.settings.dataset
        self.until, self.max_epochs = float(sweep["until"]), int(sweep["max_epochs"])
        self.epochs = np.array(variant["epochs"], dtype=float)
        reached = self.epochs[np.isfinite(self.epochs)]
        self.runs, self.share = len(self.epochs), len(reached) / len(self.epochs)
        self.median = float(np.median(reached)) if len(reached) else np.nan
        self._best = variant["best"] and variant["best"] | {"data": sweep["data"]}

    @cached_property
    def best(self) -> RunEvidence | None:
        """The run that reached the goal soonest, or else came nearest. None if all diverged."""
        return RunEvidence.from_saved(self._best) if self._best else None

    @property
    def test_loss(self) -> float:
        return self.best.test_loss if self.best else np.inf


def read_pins(pins: list[wire.Json]) -> tuple[list[RunEvidence], list[VariantEvidence]]:
    """Every pinned run with the best run of every pinned variant, and those variants."""
    variants = [
        VariantEvidence(pin, variant) for pin in pins if pin["kind"] == "sweep" for variant in pin["variants"]
    ]
    runs = [RunEvidence.from_saved(pin) for pin in pins if pin["kind"] == "run"]
    return runs + [variant.best for variant in variants if variant.best], variants


Evidence = TypeVar("Evidence", RunEvidence, VariantEvidence)


def select(
    evidence: list[Evidence], layers: int | None = None, below: float | None = None, **wanted: Any
) -> list[Evidence]:
    """The evidence with these settings, this many hidden layers, and a test loss below `below`.

    If there is none, the check fails, with feedback that names the first condition that nothing met.
    """
    assert evidence, "This needs a sweep, in which not every run diverged. Run one, and pin it."
    standard = Settings().but(**wanted)
    for name in wanted:
        value = getattr(standard, name)
        values = [item.dataset if name == "dataset" else getattr(item.settings, name) for item in evidence]
        evidence = [item for item, its in zip(evidence, values, strict=True) if its == value]
        its = "your own" if values[-1] == "own" else show_setting(name, values[-1])
        assert evidence, (
            f"{Settings.options()[name].label} should be {show_setting(name, value)} here, but your pin has {its}."
        )
    if layers is not None:
        its_layers = len(evidence[-1].settings.hidden)
        evidence = [item for item in evidence if len(item.settings.hidden) == layers]
        assert evidence, f"Use {layers} hidden layer{'s' * (layers != 1)} here. Your pin has {its_layers}."
    if below is not None:
        least = min(item.test_loss for item in evidence)
        evidence = [item for item in evidence if item.test_loss < below]
        assert evidence, f"Your best pin has a test loss of {least:.4f}, which is not below {below:g}."
    return evidence
