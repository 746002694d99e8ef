"""The cells of one page, and the variables that they share."""

import ast
import importlib
import linecache
import sys
import traceback
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from nn_labs.runtime.cells import errors, output
from nn_labs.runtime.cells.environment import student_environment
from nn_labs.runtime.cells.source import names_in, parse
from nn_labs.runtime.cells.testing import run_tests
from nn_labs.runtime.wire import Json


@dataclass(frozen=True)
class Cell:
    id: str
    title: str
    """As the page and tracebacks name it: "Cell 3", or its file's name."""
    code: str
    is_file: bool = False


@dataclass(frozen=True, eq=False)
class Result:
    code: str
    inputs: dict[str, "Result | None"]
    """The run of each cell that this one's names came from."""
    error: str
    output: output.Output


class Notebook:
    """Runs a cell after any cells that it needs which have not run, or have changed since they did.

    Progress goes to `send` as events, each with the id of its cell. Files are in the working directory.
    """

    def __init__(self, send: Callable[[Json], object] = lambda event: None) -> None:
        self.variables: dict[str, Any] = {"__name__": "__main__", "display": output.display}
        self.cells: dict[str, Cell] = {}
        self.results: dict[str, Result] = {}
        self.avoided: Collection[str] = ()
        """Cells that run only when asked to, because they took Python down with them last time."""
        self._send = send
        self._writers: dict[str, str] = {}

    def update(self, cells: Iterable[Cell]) -> None:
        before, self.cells = self.cells, {cell.id: cell for cell in cells}
        files = [cell for cell in self.cells.values() if cell.is_file]
        old_files = [cell for cell in before.values() if cell.is_file]
        if files != old_files:  # files may import each other, so a change to one unloads them all
            for cell in old_files + files:
                sys.modules.pop(cell.title.removesuffix(".py"), None)
                self.results.pop(cell.id, None)
            for cell in files:
                Path(cell.title).write_text(cell.code, encoding="utf-8")
            importlib.invalidate_caches()

    def run(self, id: str) -> bool:
        """Returns whether the cell, and all that it needed, ran to the end."""
        needed = self._stale(self._inputs(id))
        if failed := next((other for other in needed if not self._run_alone(other)), None):
            notice = f"This needs {self.cells[failed].title}, which did not finish. Fix that first."
            for event in ({"started": True}, {"notice": notice}, {"finished": False}):
                self._send({"cell": id, **event})
            return False
        return self._run_alone(id)

    def prepare(self, code: str, position: int) -> None:
        """Run what other code needs, as if it stood below the first `position` cells."""
        for id in self._stale(self._providers(code, position)):
            self._run_alone(id)

    def needs(self, code: str, position: int) -> bool:
        """Whether this code takes anything from a cell."""
        return bool(self._providers(code, position))

    def is_current(self, id: str) -> bool:
        """Whether the variables are as this cell's present code left them."""
        own = all(self._writers.get(name, id) == id for name in names_in(self.cells[id].code).writes)
        return own and not self._stale([id])

    def own_files(self) -> list[str]:
        return [cell.title for cell in self.cells.values()]

    def where_made(self, name: str) -> Cell | None:
        return next(
            (cell for cell in self.cells.values() if not cell.is_file and name in names_in(cell.code).writes),
            None,
        )

    def _position(self, id: str) -> int:
        return list(self.cells).index(id)

    def _inputs(self, id: str) -> dict[str, Result | None]:
        """The cells that this one needs, each with its last run."""
        providers = self._providers(self.cells[id].code, self._position(id), id)
        return {provider: self.results.get(provider) for provider in providers}

    def _providers(self, code: str, position: int, id: str = "") -> list[str]:
        """The cells that last give each name that `code` reads: any file, or the nearest cell above."""
        wanted = set(names_in(code).reads)
        files = [
            cell.id for cell in self.cells.values() if cell.is_file and cell.title in wanted and cell.id != id
        ]
        if id and self.cells[id].is_file:
            return files
        above = [cell for cell in list(self.cells.values())[:position] if not cell.is_file]
        modules = {name for cell in above for name in names_in(cell.code).imports}
        providers = []
        for cell in reversed(above):
            names = names_in(cell.code)
            given = wanted & (names.writes | (names.changes - modules))
            if given or ("*" in names.imports and wanted - self.variables.keys()):
                providers.append(cell.id)
                wanted -= given
        return files + providers[::-1]

    def _stale(self, ids: Iterable[str]) -> list[str]:
        """Those of these cells, and of the ones that they need, that have to run, in an order that works."""
        seen: set[str] = set()
        stale: list[str] = []

        def visit(id: str) -> None:
            if id in seen or id in self.avoided:
                return
            seen.add(id)
            cell, result = self.cells[id], self.results.get(id)
            inputs = self._inputs(id)
            for provider in inputs:
                visit(provider)
            if not result or result.code != cell.code or result.inputs != inputs or inputs.keys() & stale:
                stale.append(id)

        for id in ids:
            visit(id)
        # Page order, so that a later cell's value for a name is not overwritten by an earlier one's.
        return sorted(stale, key=lambda id: -1 if self.cells[id].is_file else self._position(id))

    def _run_alone(self, id: str) -> bool:
        cell, failure, stopped = self.cells[id], "", None

        def send(event: Json) -> None:
            self._send({"cell": id, **event})

        send({"started": True})
        self._take_over_names(cell)
        with output.capture(send) as shown:
            try:
                with student_environment():
                    self._execute(cell)
            except KeyboardInterrupt as interrupt:
                failure, stopped = "It was stopped.", interrupt
            except SystemExit:
                pass
            except BaseException as error:
                if isinstance(error, MemoryError):  # let go of what grew, or nothing else could run
                    traceback.clear_frames(error.__traceback__)
                    for name in names_in(cell.code).writes | names_in(cell.code).changes:
                        if not isinstance(self.variables.get(name), ModuleType):
                            self.variables.pop(name, None)
                failure, advice = errors.describe(error, self.own_files()), self.advice(error, cell)
        if failure:
            send(
                {"notice": "Stopped. Your variables are kept."}
                if stopped
                else {"error": failure, "advice": advice}
            )
        self.results[id] = Result(cell.code, self._inputs(id), failure, shown)
        send({"finished": not failure})
        if stopped:
            raise stopped
        return not failure

    def _take_over_names(self, cell: Cell) -> None:
        """A name that this cell no longer makes must go, or code would seem to work that does not."""
        names = names_in(cell.code)
        writes = set() if cell.is_file else names.writes
        for name in [name for name, id in self._writers.items() if id == cell.id and name not in writes]:
            del self._writers[name]
            if other := self.where_made(name):
                self.results.pop(other.id, None)
            if name not in names.reads or not other:
                self.variables.pop(name, None)
        self._writers |= dict.fromkeys(writes, cell.id)

    def _execute(self, cell: Cell) -> None:
        linecache.cache[cell.title] = (len(cell.code), None, cell.code.splitlines(keepends=True), cell.title)
        tree = parse(cell.code, cell.title)
        if cell.is_file:
            module = sys.modules[cell.title.removesuffix(".py")] = ModuleType(cell.title.removesuffix(".py"))
            module.__file__ = cell.title
            try:
                exec(compile(tree, cell.title, "exec"), vars(module))
            except BaseException:
                del sys.modules[module.__name__]
                raise
            if cell.title.startswith("test_"):
                run_tests(module, self.own_files())
            return
        last = tree.body[-1] if tree.body and not cell.code.rstrip().endswith(";") else None
        if isinstance(last, ast.Expr):
            tree.body.pop()
        exec(compile(tree, cell.title, "exec"), self.variables)
        if isinstance(last, ast.Expr):
            output.display(eval(compile(ast.Expression(last.value), cell.title, "eval"), self.variables))

    def advice(self, error: BaseException, cell: Cell | None = None) -> str:
        """What to try, for an error that was raised while `cell` ran, or else a check."""
        if not isinstance(error, NameError) or not (maker := self.where_made(error.name or "")):
            return errors.advice(error)
        place = Path(traceback.extract_tb(error.__traceback__)[-1].filename).name
        if any(other.is_file and other.title == place for other in self.cells.values()):
            return (
                f"`{error.name}` is made in {maker.title}, which {place} cannot see. Copy it into the file."
            )
        if maker == cell:
            return f"`{error.name}` is used before this cell has given it a value."
        return f"`{error.name}` is made in {maker.title}. That has to run without an error before this line."
