"""A block once it has been read: what is published, and what stays with the author."""

import re
from dataclasses import dataclass, field
from typing import Any

from nn_labs.runtime.wire import Json
from nn_labs.worksheet.source import Source, text


@dataclass
class Block:
    source: Source
    id: str
    public: Json
    """What the page's script is given."""
    passages: list[tuple[str, str]] = field(default_factory=list)
    """Markdown for the page beside the prompt, each with its role: a hint, a choice, …"""
    solution: Any = None
    """An answer that earns full marks. It is never published."""
    private: Json = field(default_factory=dict)
    """What the tutor's copy has over and above `public`: the hidden check."""

    def spec(self, *, private: bool = False) -> Json:
        return {"id": self.id, "kind": self.source.kind, **self.public, **(self.private if private else {})}


def identifier(name: str, value: Any) -> str:
    if not re.fullmatch(r"\w[\w-]*", text(name, value)):
        raise ValueError(
            f'{name} may hold only letters, digits, "-" and "_", such as "first-model", not "{value}".'
        )
    return text(name, value)
