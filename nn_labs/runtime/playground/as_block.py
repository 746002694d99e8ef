"""What a playground shows, as the Markdown of a block that starts there."""

import json
import re
from typing import Any

import numpy as np

from nn_core.settings import Settings
from nn_labs.runtime.playground import controls
from nn_labs.runtime.playground.run import Run
from nn_labs.runtime.playground.view import View


def markdown(run: Run, view: View, hidden: list[str]) -> str:
    """Only what differs from the defaults is written, and the weights only if the seed does not give them."""
    settings, defaults = run.experiment.settings, vars(Settings()) | vars(View())
    options: dict[str, Any] = {"id": "-".join(map(str, [settings.dataset, *run.network.sizes]))}
    options |= {
        name: value for name, value in (vars(settings) | vars(view)).items() if value != defaults[name]
    }
    if hide := [name for name in hidden if name in controls.LINK_KEYS]:
        options["hide"] = hide
    if not run.experiment.data and (run.now.epoch or run.given is not None):
        options |= {"weights": list(run.network.weights), "biases": list(run.network.biases)}
    lines = [f"    {name}: {_yaml(value)}" for name, value in options.items()]
    if run.experiment.data:
        lines.append("    # A block cannot hold your own data. Students can add it under Own data.")
    return "\n".join(["/// playground", *lines, "///", ""])


def _yaml(value: Any) -> str:
    if isinstance(value, list | tuple | np.ndarray):
        return f"[{', '.join(map(_yaml, value))}]"
    if isinstance(value, np.floating):  # a weight: six digits draw the same picture, and can be read
        return f"{value:.6g}"
    if isinstance(value, str) and re.fullmatch(r"\w[\w-]*", value):
        return value
    return json.dumps(value, ensure_ascii=False)
