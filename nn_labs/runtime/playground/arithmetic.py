"""A network's sums written out: for one point, neuron by neuron, or as a formula."""

from collections.abc import Sequence

import numpy as np

from nn_core.activations import OUTPUT_ACTIVATIONS
from nn_core.network import Network
from nn_core.passes import Forward
from nn_labs.runtime.numbers import show_number
from nn_labs.runtime.playground.space import Space
from nn_labs.runtime.wire import Json

_LONGEST_FORMULA = 12


def work_through(network: Network, space: Space, place: Sequence[float]) -> list[Json]:
    """For one place in the picture, each layer's title and each of its neurons' sum and output."""
    inputs, input_names = space.inputs_at(np.array([place])), space.input_names
    forward = Forward(network, rows=1)
    forward.load(inputs)
    forward.predict()
    given = [
        {"name": name, "output": show_number(value)}
        for name, value in zip(input_names, inputs[0], strict=True)
    ]
    layers: list[Json] = [{"title": "Inputs, scaled" if space.is_table else "Inputs", "neurons": given}]
    output_names = space.classes if network.sizes[-1] > 1 else ["ŷ"]
    for layer, (matrix, activation) in enumerate(network.layers(), start=1):
        last = layer == forward.last
        before = [_bracket(value) for value in forward.a[layer - 1][:, 0].tolist()]
        neurons = [
            {
                "name": output_names[neuron] if last else f"Neuron {neuron + 1}",
                "sum": _weighted_sum(column, [f" × {value}" for value in before]),
                "activation": f"{activation.label.lower()}({show_number(forward.z[layer][neuron, 0])})",
                "output": show_number(forward.a[layer][neuron, 0]),
            }
            for neuron, column in enumerate(matrix.T.tolist())
        ]
        layers.append({"title": "Output" if last else f"Hidden layer {layer}", "neurons": neurons})
    if scaling := space.experiment.target_scaling:
        prediction = show_number(scaling.undo(forward.a[forward.last]).item())
        layers.append({"title": "Unscaled", "neurons": [{"name": "prediction", "output": prediction}]})
    return layers


def formula(network: Network, input_names: Sequence[str]) -> Json | None:
    """The whole model, where it is a single neuron."""
    if network.sizes[1:] != (1,) or network.sizes[0] > _LONGEST_FORMULA:
        return None
    column = network.matrices()[0][:, 0].tolist()
    return {
        "activation": OUTPUT_ACTIVATIONS[network.output].label.lower(),
        "inputs": list(input_names),
        "weights": [show_number(weight) for weight in column[:-1]],
        "bias": _term(column[-1]),
        "sum": _weighted_sum(column, [f" {name}" for name in input_names]),
    }


def _weighted_sum(weights_then_bias: Sequence[float], factors: Sequence[str]) -> str:
    terms = [_term(weight) + factor for weight, factor in zip(weights_then_bias, [*factors, ""], strict=True)]
    text = " ".join(terms)
    return text[2:] if text.startswith("+") else "−" + text[2:]


def _term(value: float) -> str:
    return f"{'−' if value < 0 else '+'} {show_number(abs(value))}"


def _bracket(value: float) -> str:
    return f"({show_number(value)})" if value < 0 else show_number(value)
