"""An MkDocs hook that makes the page on `nn_core` from its docstrings. pytest runs the examples in them."""

import inspect
import pkgutil
import re
import textwrap
from importlib import import_module
from typing import Any

import nn_core

_MARKER = "<!-- nn_core -->"


def on_page_markdown(markdown: str, **_: Any) -> str:
    return markdown.replace(_MARKER, _page()) if _MARKER in markdown else markdown


def _page() -> str:
    modules = [import_module(f"nn_core.{found.name}") for found in pkgutil.iter_modules(nn_core.__path__)]
    files = [f"| `{module.__name__.partition('.')[2]}.py` | {_summary(module)} |" for module in modules]
    # The two that everything else builds on come first.
    names = sorted(
        nn_core.__all__, key=lambda name: (name not in ("Network", "train"), name.endswith("Error"), name)
    )
    return "\n\n".join(
        [
            _markdown(nn_core),
            "Every cell can import it. It comes with `nn-labs`, and loads only numpy.",
            *(_entry(name, getattr(nn_core, name)) for name in names),
            "## The source",
            "To read a file in a cell: `import inspect; print(inspect.getsource(nn_core.network))`.",
            "\n".join(["| File | What it is about |", "|---|---|", *files]),
        ]
    )


def _entry(name: str, thing: Any) -> str:
    parts = [f"## `{name}`"]
    if not name.endswith("Error"):
        call = textwrap.fill(name + _signature(thing), 80, subsequent_indent="    ", break_long_words=False)
        parts.append(f"```py\n{call}\n```")
    parts.append(_markdown(thing))
    members = [
        f"- `{member}{_signature(getattr(thing, member))}`: {summary}"
        for member, value in (vars(thing).items() if inspect.isclass(thing) else ())
        if not member.startswith("_")
        and (inspect.isroutine(value) or isinstance(value, property))
        and (summary := _summary(getattr(thing, member)))
    ]
    return "\n\n".join([*parts, "\n".join(members)])


def _signature(function: Any) -> str:
    """Without its types, which a beginner would have to read past."""
    if isinstance(function, property):
        return ""
    parameters = inspect.signature(function).parameters.values()
    plain = [
        parameter.replace(annotation=parameter.empty) for parameter in parameters if parameter.name != "self"
    ]
    return str(inspect.Signature(plain))


def _summary(thing: Any) -> str:
    return " ".join((inspect.getdoc(thing) or "").partition("\n\n")[0].split())


def _markdown(thing: Any) -> str:
    return "\n\n".join(map(_paragraph, (inspect.getdoc(thing) or "").split("\n\n")))


def _paragraph(text: str) -> str:
    if text.startswith(">>>"):
        return f"```pycon\n{text}\n```"
    if section := re.match(r"(Args|Raises|Attributes):\n", text):
        rows = re.findall(r"(?m)^    (\w+): (.*(?:\n {8}.*)*)", text)
        head = {"Args": "Argument", "Attributes": "Attribute"}.get(section[1], section[1])
        body = [f"| `{name}` | {' '.join(meaning.split())} |" for name, meaning in rows]
        return "\n".join([f"| {head} | Meaning |", "|---|---|", *body])
    return text
