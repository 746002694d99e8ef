"""A trained network in forms that work without NN Labs."""

import json
from pprint import pformat

from nn_core.experiment import Experiment
from nn_core.network import Network

_ACTIVATIONS = {
    "relu": "np.maximum(z, 0)",
    "leaky_relu": "np.maximum(z, 0.01 * z)",
    "tanh": "np.tanh(z)",
    "sigmoid": "1 / (1 + np.exp(-z))",
    "linear": "z",
    "sine": "np.sin(z)",
    "step": "np.heaviside(z, 0)",
    "softmax": "np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))",
}
_FEATURES = {
    "x1": "x1",
    "x2": "x2",
    "x1_sq": "x1**2",
    "x2_sq": "x2**2",
    "x1_x2": "x1 * x2",
    "sin_x1": "np.sin(x1)",
    "sin_x2": "np.sin(x2)",
}
_SCRIPT = '''"""A network from the NN Labs playground, at epoch {epoch}."""

import numpy as np

# For each layer: its weights as inputs x outputs, and its biases.
LAYERS = {layers}
{constants}

def predict(points):
    """The output for each row of {columns}."""
    {inputs}
    for weights, biases in LAYERS[:-1]:
        z = a @ np.reshape(weights, (a.shape[1], len(biases))) + biases
        a = {activation}
    weights, biases = LAYERS[-1]
    z = a @ np.reshape(weights, (a.shape[1], len(biases))) + biases
    return {output}


if __name__ == "__main__":
    print(predict({example}))
'''


def weights_file(experiment: Experiment, network: Network, epoch: int) -> str:
    contents = {
        "settings": vars(experiment.settings),
        "epoch": epoch,
        "output_activation": network.output,
        "weights": [weights.tolist() for weights in network.weights],
        "biases": [biases.tolist() for biases in network.biases],
    }
    return json.dumps(contents | _own_data(experiment), indent=1)


def script(experiment: Experiment, network: Network, epoch: int) -> str:
    layers = [(matrix[:-1].tolist(), matrix[-1].tolist()) for matrix in network.matrices()]
    own = _own_data(experiment)
    if experiment.input_scaling:
        inputs = "a = (np.array(points, dtype=float) - INPUT_CENTRES) / INPUT_SPREADS"
    else:
        features = ", ".join(_FEATURES[name] for name in experiment.settings.features)
        stacked = f"np.column_stack([{features}])" if features else "np.empty((len(x1), 0))"
        inputs = f"x1, x2 = np.array(points, dtype=float).T\n    a = {stacked}"
    return _SCRIPT.format(
        epoch=epoch,
        layers=pformat(layers, width=100, compact=True).replace("\n", "\n         "),
        constants="".join(f"{name.upper()} = {value!r}\n" for name, value in own.items()),
        columns="COLUMNS" if experiment.input_scaling else "(x1, x2)",
        inputs=inputs,
        activation=_ACTIVATIONS[network.activation],
        output="z * TARGET_SPREAD + TARGET_CENTRE"
        if experiment.target_scaling
        else _ACTIVATIONS[network.output],
        example=experiment.test.points[:2].round(3).tolist(),
    )


def _own_data(experiment: Experiment) -> dict[str, object]:
    """What is needed to feed a network that was trained on a reader's own data, and to read its output."""
    facts: dict[str, object] = {}
    if (data := experiment.data) and data.classes:
        facts["classes"] = list(data.classes)
    if data and (scaling := experiment.input_scaling):
        facts |= {
            "columns": list(data.names),
            "input_centres": scaling.centre.tolist(),
            "input_spreads": scaling.spread.tolist(),
        }
    if scaling := experiment.target_scaling:
        facts |= {"target_centre": scaling.centre.item(), "target_spread": scaling.spread.item()}
    return facts
