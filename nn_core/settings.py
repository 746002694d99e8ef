"""The table of settings. Controls, links, worksheet options and the manual all come from it."""

from dataclasses import dataclass, replace
from typing import Any, Self

from nn_core import links
from nn_core.activations import ACTIVATIONS
from nn_core.datasets import DATASETS
from nn_core.features import FEATURES
from nn_core.optimizers import OPTIMIZERS
from nn_core.options import Choice, Flag, Layers, Number, OptionTable, Seed, Subset, setting
from nn_core.regularization import REGULARIZATIONS
from nn_core.validation import known_name

_RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10)


def _labels(table: dict[str, Any]) -> dict[str, str]:
    return {name: entry.label for name, entry in table.items()}


@dataclass(frozen=True)
class Settings(OptionTable):
    """Everything that decides a run. The defaults are TensorFlow Playground's.

    >>> Settings(dataset="spiral", hidden=(8, 8)).but(learning_rate=0.1).hidden
    (8, 8)
    """

    dataset: str = setting(
        "circle", Choice("Dataset", "The points to learn from.", _labels(DATASETS), link_key="dataset")
    )
    noise: float = setting(
        0,
        Number(
            "Noise",
            "How far the classes run into each other.",
            0,
            100,
            presets=tuple(range(0, 51, 5)),
            link_key="noise",
        ),
    )
    train_percent: int = setting(
        50,
        Number(
            "Training share",
            "The percentage of points used for training. The rest are kept back to test on.",
            1,
            99,
            whole=True,
            presets=tuple(range(10, 91, 10)),
            link_key="percTrainData",
        ),
    )
    features: tuple[str, ...] = setting(
        ("x1", "x2"),
        Subset("Features", "What the network is told about a point.", _labels(FEATURES), link_key=""),
    )
    hidden: tuple[int, ...] = setting(
        (4, 2), Layers("Hidden layers", "The neurons in each hidden layer.", 8, 32, link_key="networkShape")
    )
    activation: str = setting(
        "tanh",
        Choice(
            "Activation",
            "What each hidden neuron does to its sum.",
            _labels(ACTIVATIONS),
            link_key="activation",
        ),
    )
    learning_rate: float = setting(
        0.03,
        Number(
            "Learning rate",
            "The size of each update.",
            presets=(0.00001, 0.0001, *_RATES),
            link_key="learningRate",
        ),
    )
    batch_size: int = setting(
        10,
        Number(
            "Batch size",
            "The training points in each update.",
            1,
            1_000_000,
            whole=True,
            presets=tuple(range(1, 31)),
            link_key="batchSize",
        ),
    )
    regularization: str = setting(
        "none",
        Choice(
            "Regularisation",
            "A pull of the weights towards 0. L1 cuts weak links; L2 shrinks strong ones.",
            REGULARIZATIONS,
            link_key="regularization",
        ),
    )
    regularization_rate: float = setting(
        0,
        Number(
            "Regularisation rate",
            "How hard that pull is.",
            presets=(0, *_RATES),
            link_key="regularizationRate",
        ),
    )
    optimizer: str = setting(
        "sgd",
        Choice("Optimizer", "How a gradient becomes an update.", _labels(OPTIMIZERS), link_key="optimizer"),
    )
    init_zero: bool = setting(
        False, Flag("Start at zero", "Start every weight and bias at 0.", link_key="initZero")
    )
    seed: int | str = setting(0, Seed("Seed", "Picks the data and the starting weights.", link_key="seed"))
    start: int = setting(
        0,
        Number(
            "Start",
            "Picks other starting weights for the same data. Reset adds 1.",
            0,
            10**9,
            whole=True,
            link_key="start",
        ),
    )

    def but(self, **changes: Any) -> Self:
        """These settings with some changed."""
        for name in changes:
            known_name("setting", name, self.options())
        return replace(self, **changes)

    @classmethod
    def from_playground_url(cls, url: str) -> Self:
        """The settings in a link to TensorFlow Playground or to ours.

        >>> Settings.from_playground_url("https://playground.tensorflow.org/#dataset=xor&networkShape=3").hidden
        (3,)
        """
        values, problems = links.read(cls(), links.entries(url))
        if problems:
            raise ValueError(" ".join(problems))
        return cls(**values)
