"""The kinds of setting. Each knows its label, its allowed values and how a link spells it."""

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any, ClassVar, TypeVar

import numpy as np

from nn_core.validation import known_name, number, whole_number

Value = TypeVar("Value")


@dataclass(frozen=True)
class Option:
    label: str
    help: str
    _: KW_ONLY
    link_key: str

    def clean(self, value: Any) -> Any:
        """The value in its standard form, or a ValueError that says what is allowed."""
        raise NotImplementedError

    def from_text(self, text: str) -> Any:
        """The value that a link's text stands for, or None if it stands for nothing."""
        return text or None

    def to_text(self, value: Any) -> str:
        return str(value)


@dataclass(frozen=True)
class Choice(Option):
    choices: Mapping[str, str]

    def clean(self, value: Any) -> str:
        return known_name(self.label.lower(), value, self.choices)

    def from_text(self, text: str) -> str | None:
        return text if text in self.choices else None


@dataclass(frozen=True)
class Subset(Option):
    choices: Mapping[str, str]

    def clean(self, value: Any) -> tuple[str, ...]:
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise ValueError(f"{self.label} must be a list, such as {list(self.choices)[:2]}, not {value!r}.")
        chosen = {known_name(self.label.lower().removesuffix("s"), name, self.choices) for name in value}
        return tuple(name for name in self.choices if name in chosen)


@dataclass(frozen=True)
class Number(Option):
    low: float = 0
    high: float = np.inf
    whole: bool = False
    optional: bool = False
    presets: tuple[float, ...] = ()
    """Values that a control offers. Any other within the limits can be typed."""

    def clean(self, value: Any) -> float | None:
        if value is None and self.optional:
            return None
        return number(self.label, value, self.low, self.high, whole=self.whole)

    def from_text(self, text: str) -> float | None:
        try:
            return None if np.isnan(float(text)) else float(text)
        except ValueError:
            return None

    def to_text(self, value: float | None) -> str:
        return "" if value is None else np.format_float_positional(float(value), trim="-")


@dataclass(frozen=True)
class Flag(Option):
    def clean(self, value: Any) -> bool:
        if not isinstance(value, bool | np.bool_):
            raise ValueError(f"{self.label} must be true or false, not {value!r}.")
        return bool(value)

    def from_text(self, text: str) -> bool | None:
        return text != "false" if text else None

    def to_text(self, value: bool) -> str:
        return str(value).lower()


@dataclass(frozen=True)
class Seed(Option):
    LONGEST: ClassVar[int] = 100

    def clean(self, value: Any) -> int | str:
        text = str(value)
        if value is None or not 0 < len(text) <= self.LONGEST:
            raise ValueError(f"{self.label} must be a number or text of 1 to {self.LONGEST} characters.")
        # 7 and "7" are one seed.
        return int(text) if text.isdecimal() and len(text) < 16 and text == str(int(text)) else text


@dataclass(frozen=True)
class Layers(Option):
    most_layers: int
    most_neurons: int

    def clean(self, value: Any) -> tuple[int, ...]:
        sizes = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        if len(sizes) > self.most_layers:
            raise ValueError(f"{self.label}: there can be up to {self.most_layers}, not {len(sizes)}.")
        return tuple(
            whole_number("The neurons in a hidden layer", size, 1, self.most_neurons) for size in sizes
        )

    def from_text(self, text: str) -> list[float] | None:
        try:
            return [float(size) for size in text.split(",") if size.strip()]
        except ValueError:
            return None

    def to_text(self, value: tuple[int, ...]) -> str:
        return ",".join(map(str, value))


def setting(default: Value, option: Option) -> Value:
    """Declare a field of an `OptionTable`."""
    return field(default=default, metadata={"option": option})


@dataclass(frozen=True)
class OptionTable:
    """A dataclass whose fields are all declared with `setting`, and so are checked as it is made."""

    def __post_init__(self) -> None:
        for name, option in self.options().items():
            object.__setattr__(self, name, option.clean(getattr(self, name)))

    @classmethod
    def options(cls) -> dict[str, Option]:
        return {entry.name: entry.metadata["option"] for entry in fields(cls)}
