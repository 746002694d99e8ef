"""The `sweep` block."""

from typing import Any

from nn_core.settings import Settings
from nn_labs.runtime.sweeps import form, ops
from nn_labs.worksheet.block import Block, identifier
from nn_labs.worksheet.playground import read_table
from nn_labs.worksheet.source import Source, text, texts

_LIMITS = ("runs", "until", "max_epochs")


def read_sweep(source: Source) -> Block:
    source.allow(["id", "playground", "vary", *_LIMITS, *Settings.options()])
    typed = {name: source.get(name, text, form.DEFAULTS[name]) for name in _LIMITS}
    typed_vary: list[list[str]] = source.get("vary", _vary, [])
    fixed = {
        name: value for name, value in vars(read_table(source, Settings())).items() if name in source.options
    }
    public = {"playground": source.get("playground", text, ""), "fixed": fixed}
    return Block(
        source,
        source.need("id", identifier),
        public | {"form": typed | {"vary": [*typed_vary, ["", ""], ["", ""]][:2]}},
    )


def tie_sweeps(blocks: list[Block]) -> None:
    """A sweep repeats a playground, by default the nearest above, and opens its runs there."""
    playgrounds = {block.id: block for block in blocks if block.source.kind == "playground"}
    above = ""
    for block in blocks:
        above = block.id if block.source.kind == "playground" else above
        if block.source.kind == "sweep":
            id = block.public["playground"] = block.public["playground"] or above
            if not id:
                raise block.source.error(
                    'a sweep opens its runs in a playground. Put one above it, or name one as "playground".'
                )
            settings = playgrounds[id].public["first"]["scene"]["settings"] | block.public["fixed"]
            with block.source.blame("vary"):
                ops.plan(settings, {}, block.public["form"], cores=1)


def _vary(name: str, value: Any) -> list[list[str]]:
    if not isinstance(value, dict) or len(value) > 2:
        raise ValueError(f'{name} needs a line for one or two settings, such as "neurons: [2, 3, 4]".')
    return [
        [setting, ", ".join(map(_item, items if isinstance(items, list) else [items]))]
        for setting, items in value.items()
    ]


def _item(value: Any) -> str:
    return " ".join(texts("a value", value)) or "none"
