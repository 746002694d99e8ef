"""The sweep's form: what can be varied, and how a typed list of values is read."""

import re
from typing import Any

from nn_core.features import FEATURES
from nn_core.options import Choice, Number
from nn_core.settings import Settings
from nn_core.validation import known_name
from nn_labs.runtime.numbers import read_number
from nn_labs.runtime.wire import Json

DEFAULTS = {"vary": [["", ""], ["", ""]], "runs": "20", "until": "0.03", "max_epochs": "1000"}

EXAMPLES = {
    "neurons": "1, 2, 3, 4",
    "layers": "1, 2, 3",
    "hidden": "4, 4-2, 8-8",
    "learning_rate": "0.003, 0.03, 0.3, 3",
    "features": "x1 x2, x1_x2, all",
    "activation": "tanh, relu, sigmoid",
    "dataset": "circle, xor, gauss",
    "noise": "0, 25, 50",
    "train_percent": "10, 50, 90",
    "batch_size": "1, 10, 30",
    "regularization": "none, L1, L2",
    "regularization_rate": "0.001, 0.01, 0.1",
    "optimizer": "sgd, momentum, adam",
}
_LABELS = {"neurons": "Neurons per layer", "layers": "Number of layers", "hidden": "Layer sizes"}


def label(name: str) -> str:
    return _LABELS.get(name) or Settings.options()[name].label


def describe() -> Json:
    return {
        "defaults": DEFAULTS,
        "vary": {name: {"label": label(name), "example": EXAMPLES[name]} for name in EXAMPLES},
    }


def read(form: Json) -> Json:
    """The arguments of a `Sweep`, from the form as it was typed."""
    chosen = [(name, text) for name, text in form["vary"] if name]
    vary = {name: read_values(name, text) for name, text in chosen}
    if len(vary) < len(chosen):
        raise ValueError(f"{label(chosen[0][0])} is chosen twice. Put all its values in one list.")
    return {"vary": vary} | {name: read_number(form[name]) for name in ("runs", "until", "max_epochs")}


def read_values(name: str, text: str) -> list[Any]:
    known_name("setting to vary", name, EXAMPLES)
    values = [_value(name, item.strip()) for item in _items(name, text.strip()) if item.strip()]
    if not values:
        raise ValueError(f"Type the values to try for {label(name)}, such as {EXAMPLES[name]}.")
    return values


def _items(name: str, text: str) -> list[str]:
    if ";" in text:
        return text.split(";")
    if name in ("hidden", "features", "activation", "dataset", "optimizer"):  # an item may hold spaces
        return text.split(",")
    option = Settings.options().get(name)
    has_fractions = isinstance(option, Number) and not option.whole
    # In "0,03 0,3" the commas are decimal marks, and in "0.1,0.3" or "5,10" they are not.
    return [
        item
        for word in re.split(r",?\s+", text)
        for item in ([word] if has_fractions and re.fullmatch(r"0,\d+", word) else word.split(","))
    ]


def _value(name: str, text: str) -> Any:
    option = Settings.options().get(name)
    if isinstance(option, Choice):
        spellings = {
            spelling.lower(): key for key, shown in option.choices.items() for spelling in (key, shown)
        }
        return option.clean(spellings.get(text.lower(), text))
    if name == "features":
        return list(FEATURES) if text.lower() == "all" else re.split(r"[\s+,]+", text.lower())
    if name == "hidden":
        return (
            []
            if text.lower() in ("none", "0")
            else [read_number(size) for size in re.split(r"[\s,-]+", text)]
        )
    return read_number(text.removesuffix("%"))
