"""An MkDocs hook for our own manual: fills in what comes from the code, the labs, or the page itself."""

import re
from pathlib import Path
from typing import Any

from nn_core.options import Choice, Flag, Layers, Number, Option, Subset
from nn_core.settings import Settings
from nn_labs.course import OURS, scaffold
from nn_labs.runtime.playground.controls import ACTIONS, OPTIONS
from nn_labs.runtime.playground.view import View
from nn_labs.worksheet.packing import fenced
from nn_labs.worksheet.parse import parse


def on_page_markdown(markdown: str, *, page: Any, **_: Any) -> str:
    if page.meta.get("show_source"):
        markdown = _with_sources(markdown, page.file)
    for marker, make in _GENERATED.items():
        markdown = markdown.replace(marker, make()) if marker in markdown else markdown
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


def _with_sources(markdown: str, file: Any) -> str:
    """Puts each block's own lines before it, so that an example is written once and is sure to work."""
    worksheet = parse(file.src_uri, file.content_string, Path(file.abs_src_path).parent)
    for block in worksheet.blocks:
        source = block.source
        listing = fenced("text", "\n".join(worksheet.lines[source.first_line - 1 : source.last_line]))
        beside = " beside" * (source.kind not in ("playground", "sweep", "summary"))
        place = f'<div class="nn-block nn-{source.kind}" id="nn-{block.id}"'
        markdown = markdown.replace(
            place, f'<div class="source{beside}" markdown="1">\n\n{listing}\n\n</div>\n{place}'
        )
    return markdown


def _labs() -> list[tuple[str, ...]]:
    """Each lab's name, title and opening paragraph."""
    pages = {name: (OURS / f"docs/labs/{name}.md").read_text("utf-8") for name in scaffold.lab_names()}
    return [(name, *re.findall(r"(?ms)^# (.*?)\n\n(.*?)\n\n", page)[0]) for name, page in pages.items()]


def _labs_in_brief() -> str:
    cards = [
        f"- [{title}](labs/{name}.md) {opening.split('**')[1].rstrip('.')}"
        for name, title, opening in _labs()
    ]
    return "\n".join(['<div class="labs" markdown="1">', "", *cards, "", "</div>"])


def _labs_in_full() -> str:
    return "\n\n".join(f"## [{title}]({name}.md)\n\n{opening}" for name, title, opening in _labs())


_GENERATED = {
    "<!-- labs in brief -->": _labs_in_brief,
    "<!-- labs in full -->": _labs_in_full,
}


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
