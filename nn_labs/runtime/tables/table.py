"""A table that has been read, and its description for the page and the command."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .columns import Column
from .errors import require_one_of
from .limits import MAX_CLASSES
from .roles import Roles, choose_roles

PREVIEW_ROWS = 5


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    columns: tuple[Column, ...]
    has_header: bool
    notes: tuple[str, ...]  # what was skipped, merged or assumed

    def __repr__(self) -> str:
        columns = ", ".join(f"{column.name} ({column.kind})" for column in self.columns)
        return f"<Table of {self.rows:,} rows: {columns}>"

    def __getitem__(self, name: str) -> Column:
        by_name = {column.name: column for column in self.columns}
        require_one_of(name, by_name, "column")
        return by_name[name]

    @property
    def rows(self) -> int:
        """All data rows, those with gaps included."""
        return len(self.columns[0].values)

    @property
    def rows_with_gaps(self) -> int:
        """The rows that lack a value in any column, wholly empty columns aside."""
        gaps = [column.gaps for column in self.columns if column.kind != "empty"]
        return int(np.count_nonzero(np.any(gaps, axis=0)))

    def preview(self, rows: int = PREVIEW_ROWS) -> list[list[float | str | None]]:
        """The first rows as they were read, with None for a gap."""
        columns = [np.where(c.gaps[:rows], np.array(None), c.values[:rows]).tolist() for c in self.columns]
        return [list(row) for row in zip(*columns, strict=True)]

    def roles(
        self, target: str | None = None, features: Sequence[str] | None = None, task: str | None = None
    ) -> Roles:
        """Check the choices that are given, and suggest the others."""
        return choose_roles(self.columns, target, features, task)

    def summary(
        self, target: str | None = None, features: Sequence[str] | None = None, task: str | None = None
    ) -> dict[str, Any]:
        """Everything that a preview shows, ready for JSON."""
        roles = self.roles(target, features, task)
        class_counts = None
        if roles.target and roles.task == "classification" and self[roles.target].distinct <= MAX_CLASSES:
            class_counts = self[roles.target].counts()
        return {
            "rows": self.rows,
            "rows_with_gaps": self.rows_with_gaps,
            "header": self.has_header,
            "columns": [
                {"name": c.name, "kind": c.kind, "gaps": int(c.gaps.sum()), "distinct": c.distinct}
                for c in self.columns
            ],
            "target": roles.target,
            "task": roles.task,
            "features": list(roles.features),
            "class_counts": class_counts,
            "notes": list(self.notes),
            "preview": self.preview(),
        }
