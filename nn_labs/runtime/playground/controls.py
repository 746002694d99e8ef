"""The playground's controls: their names, what the page needs to build them, and which a link hides."""

from collections.abc import Iterable, Mapping
from functools import cache

import numpy as np

from nn_core import links
from nn_core.datasets import DATASETS, EXTENT, make_dataset
from nn_core.features import FEATURES
from nn_core.options import Choice, Layers, Number, Subset
from nn_core.settings import Settings
from nn_labs.runtime.playground.own_data import PAINTED_CLASSES
from nn_labs.runtime.playground.view import View
from nn_labs.runtime.wire import Json

OPTIONS = Settings.options() | View.options()

ACTIONS = {
    "play": ("playButton", "The Play button, with the speed and stop controls."),
    "step": ("stepButton", "The Step button."),
    "reset": ("resetButton", "The Reset button."),
    "layers": ("numHiddenLayers", "Adding and removing hidden layers."),
    "problem": ("problem", "The datasets of the other kind, regression or classification."),
    "regression_datasets": ("regDataset", "The regression datasets."),
    "regenerate": ("regenerate", "The New data button."),
    "weights": ("weights", "Editing weights and biases by hand."),
    "history": ("history", "The slider that goes back through a run."),
    "own_data": ("ownData", "Tables of one's own, and painting points."),
    "repeat": ("repeat", "The Repeat this button, which opens a sweep."),
    "share": ("share", "Links and exports."),
}
"""Controls that are not settings: name, link key, description."""

LINK_KEYS = (
    {name: option.link_key or name for name, option in OPTIONS.items()}
    | {name: feature.link_key for name, feature in FEATURES.items()}
    | {name: key for name, (key, _) in ACTIONS.items()}
)
"""Every control that can be hidden or locked, and what a link calls it."""

OWN_DATA = "ownData"
"""The key of a link whose data is not one of the datasets."""

TEXT = "text"
"""Hidden like a control, by Playground's `hideText`: the page's prose."""


def with_their_parts(names: Iterable[str]) -> set[str]:
    """These controls, and those that have to be shown for them to be of use."""
    parts = {"features": FEATURES, "hidden": ["layers"]} | {name: ["features"] for name in FEATURES}
    return {part for name in names for part in (name, *parts.get(name, ()))}


def hidden_by(link: Mapping[str, str]) -> list[str]:
    hidden = [name for name, key in LINK_KEYS.items() if links.is_on(link, f"{key}_hide")]
    return [*hidden, TEXT] if links.is_on(link, "hideText") else hidden


def link_for(settings: Settings, view: View, hidden: Iterable[str] = (), *, own_data: bool = False) -> str:
    hides = {"hideText" if name == TEXT else f"{LINK_KEYS[name]}_hide": "true" for name in hidden}
    return links.fragment(
        links.write(settings) | links.write(view) | hides | ({OWN_DATA: "true"} if own_data else {})
    )


@cache
def describe() -> Json:
    """Labels, choices and limits for the page's controls."""
    described: Json = {}
    for name, option in OPTIONS.items():
        entry = described[name] = dict[str, object](label=option.label, help=option.help)
        if isinstance(option, Choice | Subset):
            entry["choices"] = option.choices
        if isinstance(option, Number):
            entry["presets"] = [option.to_text(value) for value in option.presets]
        if isinstance(option, Layers):
            entry |= {"most_layers": option.most_layers, "most_neurons": option.most_neurons}
    described["dataset"]["samples"] = {name: _sample(name) for name in DATASETS}
    return described | {"painted_classes": list(PAINTED_CLASSES)}


def _sample(name: str) -> Json:
    """Enough of a dataset to draw its button: x₁, x₂ and the target, each from −127 to 127."""
    points, targets = make_dataset(name)
    scaled = np.column_stack([points / EXTENT, targets])[: len(targets) // 2]
    return {"regression": DATASETS[name].regression, "points": (scaled.clip(-1, 1) * 127).astype(np.int8)}
