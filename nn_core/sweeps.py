"""Sweeps: many runs of each of several variants, to see how much of a result is the setting and how much luck."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import Any

import numpy as np

from nn_core.data import Data
from nn_core.experiment import Experiment
from nn_core.settings import Settings
from nn_core.stacks import Outcome, Stack, shape_of, stack_size
from nn_core.steps import Array
from nn_core.validation import known_name, number, whole_number

MOST_RUNS = 20_000
MOST_RUN_EPOCHS = 50_000_000
VARIABLE = ("neurons", "layers", *(name for name in Settings.options() if name not in ("seed", "start")))
_STACKS_AT_ONCE = 12


@dataclass(frozen=True)
class Variant:
    """How the runs of one variant ended."""

    settings: Settings
    changes: dict[str, Any]
    """The varied settings' values."""
    outcomes: list[Outcome]
    """For each run: its `settings`, last `epoch`, `test_loss`, `network` and loss `curve`."""

    @property
    def epochs(self) -> Array:
        """For each run, the first epoch whose test loss was below the goal, or NaN if none was."""
        return np.array([outcome.epoch if outcome.reached else np.nan for outcome in self.outcomes])

    @property
    def diverged(self) -> Array:
        return np.array([outcome.diverged for outcome in self.outcomes])

    @property
    def share(self) -> float:
        """The share of runs that reached the goal."""
        return float(np.isfinite(self.epochs).mean())

    @property
    def interval(self) -> tuple[float, float]:
        """Where the true share lies, with 95% confidence."""
        return wilson_interval(int(np.isfinite(self.epochs).sum()), len(self.outcomes))

    def __repr__(self) -> str:
        reached = self.epochs[np.isfinite(self.epochs)]
        typical = f", in a median of {np.median(reached):g} epochs" if len(reached) else ""
        return f"<{self.changes}: {len(reached)} of {len(self.outcomes)} runs reached the goal{typical}>"


def sweep(
    settings: Settings,
    vary: Mapping[str, Iterable[Any]] | None = None,
    runs: int = 20,
    until: float = 0.03,
    max_epochs: int = 1000,
    data: Data | None = None,
) -> list[Variant]:
    """Train `runs` networks of each variant, each on its own data and from its own starting weights.

    Args:
        settings: What all the variants share.
        vary: Values for each setting to vary. Every combination is a variant, the last setting changing
            fastest. "neurons" sets the size of every hidden layer, and "layers" their number.
        runs: The runs of each variant. `Experiment(outcome.settings)` replays one alone.
        until: A run stops at the first epoch whose test loss is below this.
        max_epochs: Or else at this one.
        data: Your own rows, in place of the dataset in `settings`.

    >>> few, enough = sweep(Settings(hidden=(4,)), vary={"neurons": [2, 6]}, runs=10, max_epochs=300)
    >>> few.share, enough.share
    (0.0, 1.0)
    """
    plan = Sweep(settings, vary, runs, until, max_epochs, data)
    outcomes = {outcome.key: outcome for finished in plan.train() for outcome in finished}
    return [
        Variant(variant, changes, [outcomes[index, run] for run in range(plan.runs)])
        for index, (changes, variant) in enumerate(plan.variants)
    ]


class Sweep:
    """A sweep that can be trained a little at a time, or in parts. The arguments are those of `sweep`."""

    def __init__(
        self,
        settings: Settings,
        vary: Mapping[str, Iterable[Any]] | None,
        runs: int,
        until: float,
        max_epochs: int,
        data: Data | None = None,
    ) -> None:
        self.runs = whole_number("The number of runs", runs, 1)
        self.until = number("The goal", until)
        self.max_epochs = whole_number("The most epochs", max_epochs, 1)
        self.data = data
        values = {
            known_name("setting to vary", name, VARIABLE): _listed(name, v)
            for name, v in (vary or {}).items()
        }

        total = self.runs * int(np.prod([len(listed) for listed in values.values()], dtype=float))
        if total > MOST_RUNS or total * self.max_epochs > MOST_RUN_EPOCHS:
            raise ValueError(
                f"This sweep is {total:,} runs of up to {self.max_epochs:,} epochs, or {total * self.max_epochs:,} "
                f"in all. The limits are {MOST_RUNS:,} runs and {MOST_RUN_EPOCHS:,} epochs in all."
            )
        combinations = (dict(zip(values, chosen, strict=True)) for chosen in product(*values.values()))
        self.variants = [(changes, _changed(settings, changes)) for changes in combinations]

    def settings_of(self, variant: int, run: int) -> Settings:
        """Run n of every variant has the same seed, so that variants are compared on the same luck."""
        settings = self.variants[variant][1]
        return settings.but(seed=f"{str(settings.seed)[:90]}-{run + 1}")

    def train(self, part: int = 0, parts: int = 1) -> Iterator[list[Outcome]]:
        """Train every `parts`-th run. Yields every few batches, with any runs that have just finished."""
        waiting = self._stacks(range(part, self.runs, parts))
        active: deque[Iterator[list[Outcome]]] = deque()
        while True:
            if len(active) < _STACKS_AT_ONCE and (keys := next(waiting, None)):
                runs = {key: Experiment(self.settings_of(*key), self.data) for key in keys}
                active.append(Stack(runs).train(self.until, self.max_epochs))
            if not active:
                return
            finished = next(active[0], None)
            if finished is None:
                active.popleft()
            else:
                active.rotate(-1)  # stacks take turns, so that every variant has results early
                yield finished

    def _stacks(self, runs: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
        """(variant, run) pairs, in groups whose arrays have the same shapes and so can be stacked."""
        alike: dict[object, list[int]] = {}
        for index, (_, settings) in enumerate(self.variants):
            alike.setdefault(shape_of(settings), []).append(index)
        groups = []
        for variants in alike.values():
            keys = [(variant, run) for run in runs for variant in variants]
            count = -(-len(keys) // stack_size(Experiment(self.variants[variants[0]][1], self.data)))
            groups.append([keys[i * len(keys) // count : (i + 1) * len(keys) // count] for i in range(count)])
        return (keys for turn in zip_longest(*groups) for keys in turn if keys)


def wilson_interval(successes: int, trials: int, z: float = 1.96) -> tuple[float, float]:
    """Unlike the usual share ± error, this stays sensible when no run succeeds, or all do."""
    centre = (successes + z**2 / 2) / (trials + z**2)
    half = z * np.sqrt(successes * (trials - successes) / trials + z**2 / 4) / (trials + z**2)
    return max(0.0, float(centre - half)), min(1.0, float(centre + half))


def _listed(name: str, values: Iterable[Any]) -> list[Any]:
    listed = list(values) if isinstance(values, Iterable) and not isinstance(values, str) else []
    if not listed:
        raise ValueError(f"Give a list of at least one value for {name}, not {values!r}.")
    return listed


def _changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    settings = settings.but(**{name: changes[name] for name in changes.keys() - {"neurons", "layers"}})
    hidden = settings.hidden
    if "neurons" in changes:
        hidden = (changes["neurons"],) * max(1, len(hidden))
    if "layers" in changes:
        hidden = (hidden[0] if hidden else 4,) * whole_number(
            "The number of layers", changes["layers"], 0, 100
        )
    return settings.but(hidden=hidden)
