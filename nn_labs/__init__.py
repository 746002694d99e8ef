"""Turns Markdown worksheets into a course site."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .runtime.cells.watching import watch
    from .runtime.tables import TableError, read_table

__all__ = ["TableError", "read_table", "watch"]


def __getattr__(name: str) -> object:
    # The browser imports this package at every start, and most pages never read a table.
    if name in __all__:
        home = ".runtime.cells.watching" if name == "watch" else ".runtime.tables"
        return getattr(import_module(home, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
