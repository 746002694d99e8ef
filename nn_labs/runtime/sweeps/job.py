"""One worker's part of a sweep, trained in slices of time."""

from time import perf_counter

import numpy as np

from nn_core.experiment import Experiment
from nn_core.features import make_features
from nn_core.settings import Settings
from nn_core.stacks import Outcome
from nn_core.steps import Array
from nn_core.sweeps import Sweep
from nn_labs.runtime.playground import own_data
from nn_labs.runtime.playground.pictures import grid, picture_of
from nn_labs.runtime.playground.space import Space
from nn_labs.runtime.wire import Json

MOST_VARIANTS = 64
PICTURED_RUNS = 20
"""The runs of each variant whose boundary and curve the page shows. The table has them all."""

_SIDE = 24


class Job:
    def __init__(self, request: Json, part: int = 0, parts: int = 1) -> None:
        self.own: Json = request["data"]
        extent = {name: request[name] for name in ("vary", "runs", "until", "max_epochs")}
        self.sweep = Sweep(Settings(**request["settings"]), data=own_data.load(self.own), **extent)
        if len(self.sweep.variants) > MOST_VARIANTS:
            raise ValueError(
                f"This sweep has {len(self.sweep.variants)} variants, and a page can show {MOST_VARIANTS}."
            )
        self._training = self.sweep.train(part, parts)
        self._best: dict[int, tuple[float, float]] = {}

    def advance(self, deadline: float) -> Json:
        """Train until a time. Returns a row for each run that finished meanwhile."""
        rows = []
        for finished in self._training:
            rows += [self._row(outcome) for outcome in finished]
            if perf_counter() > deadline:
                return {"rows": rows, "done": False}
        return {"rows": rows, "done": True}

    def _row(self, outcome: Outcome) -> Json:
        variant, run = outcome.key
        ending = "reached" if outcome.reached else "diverged" if outcome.diverged else "not reached"
        row: Json = {"variant": variant, "run": run, "ending": ending, "epoch": outcome.epoch}
        row["test_loss"] = None if outcome.diverged else outcome.test_loss
        # Only a variant's best run is ever pinned, so only the best so far carries its weights.
        is_best = not outcome.diverged and rank(row) <= self._best.get(variant, (np.inf, np.inf))
        if is_best:
            self._best[variant] = rank(row)
            row["parameters"] = outcome.network.parameters
        if run < PICTURED_RUNS:
            row["curve"] = outcome.curve.astype(np.float32)
        if (is_best or run < PICTURED_RUNS) and not outcome.diverged:
            row |= picture_of(outcome.network.predict(self._grid(outcome.settings)).T)
        return row

    def _grid(self, settings: Settings) -> Array:
        if self.own.get("use") != "table":
            return make_features(grid(_SIDE), settings.features)
        # A table is scaled by each run's own training rows.
        return Space(Experiment(settings, self.sweep.data), self.own["slice"]).inputs_on_grid(_SIDE)


def rank(row: Json) -> tuple[float, float]:
    """Lower is better: sooner to the goal, or else nearer to it."""
    return (row["epoch"] if row["ending"] == "reached" else np.inf), row["test_loss"]
