"""Why a run is not learning, where the reason is plain from its settings or its losses."""

from nn_labs.runtime.playground.run import Run

_SETTLED = 20  # epochs after which a loss above the starting one is no longer bad luck


def advice(run: Run) -> str:
    settings = run.experiment.settings
    if run.network.sizes[0] == 0:
        return "No feature is switched on, so the network is told nothing about a point. Click one."
    if settings.regularization != "none" and settings.regularization_rate == 0:
        return f"{settings.regularization} does nothing while its rate is 0."
    if run.now.epoch == 0:
        return ""
    if settings.activation == "step" and settings.hidden:
        return (
            "A step has no slope, so no gradient reaches the hidden neurons. Only the output neuron learns."
        )
    if settings.learning_rate == 0:
        return "At a learning rate of 0, every update is 0."
    losses = run.history.losses[:, 1]
    if run.now.epoch >= _SETTLED and min(losses[-5:].mean(), run.losses()[0]) > 1.25 * losses[0]:
        return (
            "The training loss is above where it started: the updates overshoot. Try a smaller learning rate."
        )
    return ""
