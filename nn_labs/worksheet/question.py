"""The `question` block."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from nn_core.validation import known_name
from nn_labs.runtime.numbers import read_number
from nn_labs.runtime.wire import Json
from nn_labs.worksheet import graded
from nn_labs.worksheet.block import Block, identifier
from nn_labs.worksheet.source import Source, amount, numbers, text, texts

_BOX = r"[-*+] +\[ *(?P<tick>[xX]?) *\](?![(\[])"
_CHOICE = re.compile(rf"(?m)^ ?{_BOX} *(?P<text>.*)(?P<rest>(?:\n>.*|\n+(?: {{2}}|\t).*)*)\n?")


def read_question(source: Source) -> Block:
    kind = source.need("type", lambda name, value: known_name("type of question", value, _TYPES))
    options, read_key = _TYPES[kind]
    source.allow(
        [*graded.OPTIONS, "type", "evidence", "label", *options], fences=("solution", "check", "hidden")
    )
    block = Block(
        source, source.need("id", identifier), {"type": kind, "label": source.get("label", text, "")}
    )
    block.public["evidence"] = (
        source.need("evidence", text) if kind == "evidence" else source.get("evidence", text, "")
    )
    key = read_key(source, block)
    if "solution" in source.fences:
        graded.python_in(source, "solution")
    if (
        not key
        and kind not in ("text", "evidence")
        and not source.fences.keys() & {"check", "hidden"}
        and source.options.get("marks") != "0"
    ):
        needs = "a choice ticked as [x]" if "choices" in block.public else 'an "answer" option'
        raise source.error(f"this question needs {needs}, a ```python check fence, or marks: 0.")
    return graded.add_marking(block, key, by_tutor=True)


def _number(source: Source, block: Block) -> Json:
    block.public["unit"] = source.get("unit", text, "")
    if "answer" not in source.options:
        return {}
    answer = source.need("answer", lambda name, value: read_number(text(name, value)))
    block.solution = {"answer": repr(answer)}
    mistakes = source.get("mistakes", _mistakes, [])
    return {"answer": answer, "tolerance": source.get("tolerance", amount, 0), "mistakes": mistakes}


def _mistakes(name: str, value: Any) -> list[tuple[float, str]]:
    if not isinstance(value, dict):
        raise ValueError(
            f'{name} needs a line for each wrong answer, such as "4: You counted the inputs too."'
        )
    return [(read_number(wrong), text("feedback", feedback)) for wrong, feedback in value.items()]


def _choices(source: Source, block: Block) -> Json:
    choices, right, notes = [], [], {}
    for found in _CHOICE.finditer(source.prose):
        wording, _, note = re.sub(r"\n\s*>", "\0", found["text"] + found["rest"]).partition("\0")
        choices.append(" ".join(wording.split()))
        notes[choices[-1]] = " ".join(note.replace("\0", " ").split())
        right += choices[-1:] if found["tick"] else []
        if re.search(rf"\n\s*{_BOX}", found["rest"]):
            above = found["text"]
            raise source.error(f'the choice after "{above}" is indented. Start it at the left margin.')
    source.prose = _CHOICE.sub("", source.prose).strip()
    if len(choices) < 2:
        raise source.error('list at least two choices, as "- [x] a right one" and "- [ ] a wrong one".')
    if len(right) > 1 and block.public["type"] == "choice":
        raise source.error(f'{len(right)} choices are ticked. Tick one, or use "type: multiple".', "type")
    block.public["choices"] = _distinct(source, "choice", choices)
    block.passages += [("choice", choice) for choice in choices]
    if not right:
        return {}
    block.solution = {"answer": right}
    return {"answer": right, "notes": notes}


def _text(source: Source, block: Block) -> Json:
    if "answer" in source.options:  # a model answer, for the tutor
        block.solution = {"answer": source.need("answer", text)}
    elif source.get("marks", amount, 0) and "solution" not in source.fences:
        raise source.error(
            'this question has marks, so its tutor needs a model "answer". It is never published.'
        )
    return {}


def _table(source: Source, block: Block) -> Json:
    rows, columns = (_distinct(source, name, source.need(name, texts)) for name in ("rows", "columns"))
    in_words = source.get(
        "text_columns", lambda n, v: [known_name("column", c, columns) for c in texts(n, v)], []
    )
    block.public |= {"rows": rows, "columns": columns, "text_columns": in_words}
    if "answer" not in source.options:
        return {}
    with source.blame("answer"):
        typed = [texts("answer", row) for row in _list(source.options["answer"])]
        if [len(row) for row in typed] != [len(columns)] * len(rows):
            raise ValueError(f"answer must be {len(rows)} rows, each a list of {len(columns)}.")
        by_column = [dict(zip(columns, row, strict=True)) for row in typed]
        answer = [[v if c in in_words else numbers("answer", v) for c, v in row.items()] for row in by_column]
    block.solution = {"answer": dict(zip(rows, by_column, strict=True))}
    return {"answer": answer, "tolerance": source.get("tolerance", amount, 0)}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _distinct(source: Source, what: str, labels: list[str]) -> list[str]:
    """Answers are stored by label, so that they survive reordering."""
    if repeated := [label for label, count in Counter(labels).items() if count > 1]:
        raise source.error(f'"{repeated[0]}" is listed twice. Reword one.', what)
    return labels


_TYPES: dict[str, tuple[list[str], Callable[[Source, Block], Json]]] = {
    "number": (["answer", "tolerance", "mistakes", "unit"], _number),
    "choice": ([], _choices),
    "multiple": ([], _choices),
    "evidence": ([], lambda source, block: {}),
    "text": (["answer"], _text),
    "table": (["rows", "columns", "text_columns", "answer", "tolerance"], _table),
}
