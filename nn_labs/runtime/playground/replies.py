"""What the page is sent to draw: a scene when the settings change, and a frame when the weights do."""

from itertools import zip_longest

import numpy as np

from nn_core.experiment import Experiment
from nn_core.options import Number
from nn_labs.runtime.numbers import show_number
from nn_labs.runtime.playground import arithmetic, controls
from nn_labs.runtime.playground.advice import advice
from nn_labs.runtime.playground.run import Run
from nn_labs.runtime.playground.space import Space
from nn_labs.runtime.playground.view import View
from nn_labs.runtime.wire import Json

_SCORES = ("train_loss", "test_loss", "train_accuracy", "test_accuracy")


def scene(space: Space, view: View, hidden: list[str]) -> Json:
    experiment = space.experiment
    values = vars(experiment.settings) | vars(view)
    numbers = {name: option for name, option in controls.OPTIONS.items() if isinstance(option, Number)}
    return {
        "text": {name: option.to_text(values[name]) for name, option in numbers.items()},
        "link": controls.link_for(experiment.settings, view, hidden, own_data=experiment.data is not None),
        "sizes": experiment.network.sizes,
        "neuron_names": space.neuron_names(),
        "regression": experiment.regression,
        "inputs": space.inputs(),
        "input_names": space.input_names,
        "is_table": space.is_table,
        "axes": space.axes(),
        "points": {"train": space.marks(experiment.train), "test": space.marks(experiment.test)},
        "legend": space.legend(),
        "caption": space.caption(),
        "baseline": _baseline(experiment),
    }


def frame(run: Run, space: Space) -> Json:
    losses, accuracies = run.losses(), run.accuracies()
    shown = [*map(show_number, losses), *(f"{share:.1%}" for share in accuracies or ())]
    return {
        "run": run.save(),
        "epoch": f"{run.now.epoch:,}",
        "losses": losses,
        "scores": dict(zip_longest(_SCORES, shown, fillvalue="")),
        "confusion": run.confusion(),
        "kept": [max(run.history.last_epoch, run.now.epoch), run.history.stride],
        "advice": advice(run),
        "formula": arithmetic.formula(run.network, space.input_names),
    }


def _baseline(experiment: Experiment) -> str:
    """What a model scores that has learnt nothing from the inputs."""
    data, train, test = experiment.data, experiment.train.y, experiment.test.y
    if data is None:
        return ""
    if data.classes is None:
        loss = np.mean((test - train.mean()) ** 2) / 2
        return f"Always guessing the training mean has a test loss of {show_number(loss)}."
    labels, counts = np.unique(train, return_counts=True)
    commonest = labels[counts.argmax()]
    name = data.classes[max(0, int(commonest))]  # with two classes, the labels are −1 and +1
    return f'Always guessing "{name}", the commonest class, has a test accuracy of {np.mean(test == commonest):.1%}.'
