"""A block as its author wrote it, with the line of every part, so that a mistake can be pointed at."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from nn_core.validation import number, suggest
from nn_labs.runtime.numbers import read_number

Value = TypeVar("Value")


class WorksheetError(Exception):
    def __init__(self, path: str, line: int, message: str) -> None:
        super().__init__(f"{path}:{line}: {message}")
        self.path, self.line = path, line


@dataclass(frozen=True)
class Fence:
    """Fenced code inside a block."""

    text: str
    line: int
    """The line of its first line of code."""


@dataclass
class Source:
    path: str
    kind: str
    first_line: int
    last_line: int = 0
    options: dict[str, Any] = field(default_factory=dict)
    """Text, and lists and mappings of text. YAML is not left to guess that `no` is false."""
    option_lines: dict[str, int] = field(default_factory=dict)
    prose: str = ""
    fences: dict[str, Fence] = field(default_factory=dict)
    """By role: starter, solution, check or hidden."""
    packed: dict[str, Any] | None = None
    """In a course's public copy: the block's marking, which was settled when its keys were removed."""

    def error(self, message: str, option: str | None = None) -> WorksheetError:
        return WorksheetError(self.path, self.option_lines.get(option or "", self.first_line), message)

    @contextmanager
    def blame(self, option: str) -> Iterator[None]:
        """Report a ValueError at this option's line."""
        try:
            yield
        except ValueError as error:
            raise self.error(str(error), option) from None

    def allow(self, options: list[str], fences: tuple[str, ...] = ()) -> None:
        for name in self.options:
            if name not in options:
                raise self.error(f'unknown option "{name}" for a {self.kind}. {suggest(name, options)}', name)
        for role, fence in self.fences.items():
            if role not in fences:
                raise WorksheetError(
                    self.path, fence.line - 1, f"a {self.kind} like this one takes no {role}."
                )

    def get(self, name: str, read: Callable[[str, Any], Value], default: Any) -> Value:
        with self.blame(name):
            return read(name, self.options[name]) if name in self.options else cast(Value, default)

    def need(self, name: str, read: Callable[[str, Any], Value]) -> Value:
        if name not in self.options:
            raise self.error(
                f'this {self.kind} needs the option "{name}", indented by four spaces below its first line.'
            )
        with self.blame(name):
            return read(name, self.options[name])


def text(name: str, value: Any) -> str:
    if isinstance(value, dict):
        raise ValueError(f'{name} must be text. Put it in quotes if it holds ": ".')
    if not isinstance(value, str):
        raise ValueError(f'{name} must be text. Put it in quotes if it starts with "[".')
    return value.strip()


def texts(name: str, value: Any) -> list[str]:
    return [
        text(f"each of {name}", item)
        for item in (value if isinstance(value, list) else [value] * bool(value))
    ]


def flag(name: str, value: Any) -> bool:
    if text(name, value).lower() not in ("true", "false"):
        raise ValueError(f'{name} must be true or false, not "{value}".')
    return text(name, value).lower() == "true"


def amount(name: str, value: Any) -> float:
    return number(name, read_number(text(name, value)))


def numbers(name: str, value: Any) -> Any:
    """A number, or lists of them to any depth."""
    return (
        [numbers(name, item) for item in value] if isinstance(value, list) else read_number(text(name, value))
    )
