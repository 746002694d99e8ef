"""The `hand-in` block."""

from typing import Any

from nn_labs.worksheet.block import Block
from nn_labs.worksheet.source import Source, flag, text

_MOST_PARTNERS = 9


def read_hand_in(source: Source) -> Block:
    source.allow(["student_id", "partners", "who_did_what"])
    public = {
        "student_id": source.get("student_id", flag, False),
        "partners": source.get("partners", _partners, 0),
        "who_did_what": source.get("who_did_what", flag, False),
    }
    return Block(source, "hand-in", public)


def _partners(name: str, value: Any) -> int:
    if text(name, value) not in map(str, range(_MOST_PARTNERS + 1)):
        raise ValueError(
            f'{name} is how many others a student may work with, from 0 to {_MOST_PARTNERS}, not "{value}".'
        )
    return int(value)
