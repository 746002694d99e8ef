"""Turns Markdown worksheets into a course site."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .runtime.tables import TableError, read_table

__all__ = ["TableError", "read_table"]


def __getattr__(name: str) -> object:
    # The browser imports this package at every start, and most pages never read a table.
    if name in __all__:
        from .runtime import tables

        return getattr(tables, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
