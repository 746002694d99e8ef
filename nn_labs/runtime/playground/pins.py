"""A run as evidence: enough to work out its losses again, and a line that describes it."""

from collections.abc import Iterable
from typing import Any

from nn_core.experiment import Experiment
from nn_core.network import Network
from nn_core.options import Choice, Flag, Layers, Subset
from nn_core.settings import Settings
from nn_labs.runtime.numbers import show_number
from nn_labs.runtime.playground import own_data
from nn_labs.runtime.wire import Json

_ALWAYS_SHOWN = ("features", "hidden", "learning_rate")


def run_pin(experiment: Experiment, own: Json, epoch: int, network: Network) -> Json:
    train, test = (
        show_number(network.loss(part.X, part.y), 4) for part in (experiment.train, experiment.test)
    )
    row = describe(experiment.settings, own) | {
        "Result": f"Test loss {test}, training loss {train}, at epoch {epoch:,}"
    }
    return {
        "kind": "run",
        **weights_of(experiment.settings, epoch, network),
        "data": own_data.in_use(own),
        "rows": [row],
    }


def weights_of(settings: Settings, epoch: int, network: Network) -> Json:
    return {"settings": vars(settings), "run": {"epoch": epoch, "parameters": network.parameters.copy()}}


def describe(settings: Settings, own: Json, leave_out: Iterable[str] = ()) -> dict[str, str]:
    """Columns for a table that compares runs: the main settings, and any others that are not the default."""
    options, values, usual = Settings.options(), vars(settings), vars(Settings())
    columns = {"Data": own_data.name_of(own) or show_setting("dataset", settings.dataset)}
    columns |= {options[name].label: show_setting(name, values[name]) for name in _ALWAYS_SHOWN}
    if own.get("use") == "table":
        columns["Features"] = ", ".join(own["table"]["roles"].get("features") or ["the table's"])
    others = [
        name
        for name in values
        if name not in ("dataset", *_ALWAYS_SHOWN, *leave_out) and values[name] != usual[name]
    ]
    return columns | {
        "Other": ", ".join(f"{options[name].label} {show_setting(name, values[name])}" for name in others)
    }


def show_setting(name: str, value: Any) -> str:
    option = Settings.options().get(name)
    if isinstance(option, Choice):
        return option.choices[value]
    if isinstance(option, Subset):
        return (
            "all"
            if len(value) == len(option.choices)
            else ", ".join(option.choices[v] for v in value) or "none"
        )
    if isinstance(option, Layers):
        sizes = option.clean(value)
        return f"{'-'.join(map(str, sizes))} neuron{'s' * (sizes != (1,))}" if sizes else "none"
    if isinstance(option, Flag):
        return "on" if value else "off"
    return option.to_text(value) if option else f"{value:g}"
