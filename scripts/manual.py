"""An MkDocs hook for our own manual: fills in the tables that come from the settings table."""

from typing import Any

from nn_core.options import Choice, Flag, Layers, Number, Option, Subset
from nn_core.settings import Settings
from nn_labs.runtime.playground.controls import ACTIONS, OPTIONS
from nn_labs.runtime.playground.view import View


def on_page_markdown(markdown: str, **_: Any) -> str:
    defaults = vars(Settings()) | vars(View())
    settings = [
        (f"`{name}`", option.help, _allowed(option), _spelt(defaults[name]), _spelt(option.link_key or None))
        for name, option in OPTIONS.items()
    ]
    controls = [(f"`{name}`", description) for name, (_, description) in ACTIONS.items()]
    tables = {
        "<!-- settings table -->": _table(("Name", "Meaning", "Values", "Default", "Link key"), settings),
        "<!-- controls table -->": _table(("Name", "Control"), controls),
    }
    for marker, table in tables.items():
        markdown = markdown.replace(marker, table)
    return markdown


def _allowed(option: Option) -> str:
    if isinstance(option, Choice | Subset):
        return ", ".join(f"`{choice}`" for choice in option.choices)
    if isinstance(option, Number):
        return f"{option.low:,} to {option.high:,}".replace("to inf", "or more")
    if isinstance(option, Layers):
        return f"up to {option.most_layers} sizes, each 1 to {option.most_neurons}"
    return "`true`, `false`" if isinstance(option, Flag) else "a number or text"


def _spelt(value: object) -> str:
    if isinstance(value, tuple):
        return f"`[{', '.join(map(str, value))}]`"
    return "" if value is None else f"`{str(value).lower() if isinstance(value, bool) else value}`"


def _table(head: tuple[str, ...], rows: list[Any]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *rows])
