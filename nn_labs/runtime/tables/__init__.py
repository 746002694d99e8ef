"""Reads people's own tables and turns them into arrays that a network can train on."""

from .arrays import Encoded, encode
from .columns import KINDS, Column
from .errors import TableError
from .limits import MAX_BYTES, MAX_COLUMNS
from .reader import read_table
from .roles import TASKS, Roles
from .table import Table

__all__ = [
    "KINDS",
    "MAX_BYTES",
    "MAX_COLUMNS",
    "TASKS",
    "Column",
    "Encoded",
    "Roles",
    "Table",
    "TableError",
    "encode",
    "read_table",
]
