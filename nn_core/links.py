"""Settings as the text after the # of a link, spelt as TensorFlow Playground spells them."""

import re
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote, unquote

from nn_core.datasets import DATASETS
from nn_core.features import FEATURES
from nn_core.options import Flag, OptionTable

_SWITCH = Flag("Switch", "Any key that is true or false.", link_key="")
_LONGEST_QUOTE = 40


def entries(url: str) -> dict[str, str]:
    """The keys and values after the #, once the marks of being copied out of a document are undone."""
    fragment = url.strip().partition("#")[2].rstrip(").>").replace("\\", "")
    fragment = re.sub("&(amp;)+", "&", fragment).replace("®", "&reg")  # HTML reads "&reg" as ®
    pairs = (pair.partition("=") for pair in fragment.split("&"))
    return {key.strip(): unquote(value.strip()) for key, equals, value in pairs if equals}


def is_on(link: Mapping[str, str], key: str, default: bool = False) -> bool:
    value = _SWITCH.from_text(link.get(key, ""))
    return default if value is None else value


def read(defaults: OptionTable, link: Mapping[str, str]) -> tuple[dict[str, Any], list[str]]:
    """The values that a link gives, and a sentence about each that is past our limits."""
    values: dict[str, Any] = {}
    problems = []
    for name, option in defaults.options().items():
        key = option.link_key
        if name == "features":
            chosen = getattr(defaults, name)
            values[name] = [f for f in FEATURES if is_on(link, FEATURES[f].link_key, default=f in chosen)]
        elif name == "dataset":
            regression = link.get("problem") == "regression"
            names = [dataset for dataset in DATASETS if DATASETS[dataset].regression == regression]
            dataset = link.get("regDataset" if regression else key)
            values[name] = dataset if dataset in names else names[0]
        elif key in link and (value := option.from_text(link[key])) is not None:
            try:
                values[name] = option.clean(value)
            except ValueError as error:
                problems.append(f"The link has {key}={link[key][:_LONGEST_QUOTE]}. {error}")
    return values, problems


def write(table: OptionTable) -> dict[str, str]:
    link: dict[str, str] = {}
    for name, option in table.options().items():
        value = getattr(table, name)
        if name == "features":
            link |= {FEATURES[f].link_key: _SWITCH.to_text(f in value) for f in FEATURES}
        elif name == "dataset" and DATASETS[value].regression:
            link |= {"problem": "regression", "regDataset": value}
        elif value is not None:
            link[option.link_key] = option.to_text(value)
    return link


def fragment(link: Mapping[str, str]) -> str:
    text = "&".join(f"{key}={quote(value, safe=',')}" for key, value in link.items())
    return "#" + re.sub(r"\.$", "%2E", text)  # a last full stop would be taken for a sentence's
