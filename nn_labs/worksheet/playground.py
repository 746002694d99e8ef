"""The `playground` block."""

from dataclasses import replace
from typing import Any

from nn_core import links
from nn_core.options import Flag, Layers, Number, OptionTable, Subset
from nn_core.settings import Settings
from nn_core.validation import known_name
from nn_labs.runtime.playground import controls
from nn_labs.runtime.playground.session import Session
from nn_labs.runtime.playground.view import View
from nn_labs.worksheet.block import Block, identifier
from nn_labs.worksheet.source import Source, flag, numbers, text, texts


def read_playground(source: Source) -> Block:
    own = ["id", "link", "show", "hide", "lock", "weights", "biases", "formula", "address", "autoplay"]
    source.allow([*own, *controls.OPTIONS])
    session = Session(read_table(source, Settings()), read_table(source, View()), _hidden(source))

    network = session.run.network.with_parameters(session.run.now.parameters.copy())
    for name in ("weights", "biases"):
        if name in source.options:
            with source.blame(name):
                setattr(network, name, _layers(name, source.options[name]))
                session.run.set_parameters(network.parameters)

    public = {name: source.get(name, flag, False) for name in ("formula", "address", "autoplay")}
    locked = source.get("lock", _control_names, [])
    return Block(source, source.need("id", identifier), {**public, "locked": locked, "first": session.show()})


def read_table(source: Source, defaults: OptionTable) -> Any:
    """The settings in the block's link, if it has one, and over them those in its options."""
    table = defaults
    if link := source.get("link", _link, {}):
        values, problems = links.read(defaults, link)
        if problems:
            raise source.error(" ".join(problems), "link")
        table = replace(table, **values)
    for name in filter(defaults.options().__contains__, source.options):
        with source.blame(name):
            table = replace(table, **{name: setting_value(name, source.options[name])})
    return table


def setting_value(name: str, value: Any) -> Any:
    option = controls.OPTIONS[name]
    if isinstance(option, Number | Layers):
        return numbers(name, value)
    if isinstance(option, Flag):
        return flag(name, value)
    return texts(name, value) if isinstance(option, Subset) else text(name, value)


def _link(name: str, value: Any) -> dict[str, str]:
    if not (link := links.entries(text(name, value))):
        raise ValueError('this link has no settings after a "#". If it starts with "#", put it in quotes.')
    return link


def _layers(name: str, value: Any) -> Any:
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list with an entry for each layer.")
    return numbers(name, value)


def _control_names(name: str, value: Any) -> list[str]:
    return [known_name("control", control, controls.LINK_KEYS) for control in texts(name, value)]


def _hidden(source: Source) -> list[str]:
    hidden = {*controls.hidden_by(source.get("link", _link, {})), *source.get("hide", _control_names, [])}
    if "show" in source.options:
        hidden |= controls.LINK_KEYS.keys() - controls.with_their_parts(source.need("show", _control_names))
    return [name for name in controls.LINK_KEYS if name in hidden]
