"""The marking page's requests: `prepare` once, then `begin` for each hand-in and `check` for each of its tasks."""

import json
import pkgutil
import site
from contextlib import ExitStack, suppress
from importlib import import_module
from pathlib import Path

from nn_core.datasets import DATASETS
from nn_core.experiment import Experiment
from nn_core.puzzles import tic_tac_toe
from nn_core.settings import Settings
from nn_labs.runtime import protocol
from nn_labs.runtime.cells import output
from nn_labs.runtime.cells.environment import student_environment
from nn_labs.runtime.cells.notebook import Notebook
from nn_labs.runtime.checks.evidence import RunEvidence
from nn_labs.runtime.checks.marking import cells_of, fresh_notebook, mark, needs_cells, read_ahead
from nn_labs.runtime.checks.script import run_check
from nn_labs.runtime.checks.verdict import Verdict
from nn_labs.runtime.marking.guards import raise_guards
from nn_labs.runtime.wire import Json

_OFTEN_IMPORTED = "numpy.random numpy.ma matplotlib.pyplot csv difflib copy charset_normalizer"
_CODE = (".py", ".pyc", ".pyw", ".so", ".pth")

# Never closed: the sandbox puts all of memory back before the next hand-in.
_open = ExitStack()
_notebooks: list[Notebook] = []


def prepare(worksheets: list[list[Json]]) -> Json:
    """Whatever is done now is done once for the whole class, and compiled code can only load now."""
    ours = [
        module.name
        for package in ("nn_core", "nn_labs.runtime")
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}.")
    ]
    with output.capture(lambda item: None), student_environment():
        for name in [*_OFTEN_IMPORTED.split(), *ours]:
            import_module(name)
        for name in _compiled_modules():
            with suppress(ImportError):  # some are libraries for other modules to link to
                import_module(name)
    for blocks in worksheets:
        read_ahead(blocks)
    _rehearse()
    return {"serve": id(serve), "watched": raise_guards()}


def _rehearse() -> None:
    """The first use of this code costs several times a later one, and every hand-in would pay it."""
    tic_tac_toe()
    with fresh_notebook([], {}) as notebook:
        for dataset in DATASETS:
            settings = Settings(dataset=dataset)
            run = RunEvidence(settings, 0, Experiment(settings).network.parameters)
            run_check("close(np.median([run.test_loss]), run.train_loss)", {"run": run}, notebook)


def _compiled_modules() -> list[str]:
    folder = Path(site.getsitepackages()[0])
    return [
        str(path.relative_to(folder)).partition(".")[0].replace("/", ".") for path in folder.rglob("*.so")
    ]


def serve(request: bytes) -> bytes:
    """The sandbox's way in. It is called through Python's C interface, since the bridge to JavaScript is shut."""
    message = json.loads(request)
    op = begin if message["op"] == "marking.begin" else check
    return protocol.reply(lambda: op(**message["args"]))


def begin(blocks: list[Json], work: Json, files: Json, own_files: Json, avoided: list[str]) -> Json:
    """The verdicts that need none of the student's code. They leave here before any of it has run."""
    # The course's own files keep their names. A pinned run finds its data by contents.
    data = {
        f"own {name}" if name in files else name: contents for name, contents in _data_in(own_files).items()
    }
    notebook = _open.enter_context(fresh_notebook(cells_of(blocks, work), data | files))
    notebook.avoided = avoided
    _notebooks.append(notebook)
    settled = [block for block in blocks if block["automatic"] and not needs_cells(block, notebook)]
    return {"verdicts": {block["id"]: _verdict(block, work[block["id"]], notebook) for block in settled}}


def _data_in(files: Json) -> Json:
    """A file of code would be imported in place of a library."""
    named = {Path(name).name: contents for name, contents in files.items()}
    return {name: contents for name, contents in named.items() if not name.lower().endswith(_CODE)}


def check(block: Json, work: Json) -> Json:
    """One verdict, and the error of each cell that has failed so far."""
    notebook = _notebooks[-1]
    verdict = _verdict(block, work, notebook)
    return {
        "verdict": verdict,
        "errors": {id: run.error for id, run in notebook.results.items() if run.error},
    }


def _verdict(block: Json, work: Json, notebook: Notebook) -> Json:
    try:
        verdict = mark(block, work, notebook)
        if verdict["state"] == "right" or "left" not in work:
            return verdict
        as_left = mark(block, work | {"seen": work["seen"] | work["left"]}, notebook)
        return as_left if as_left["marks"] > verdict["marks"] else verdict
    except Exception as error:  # no page stores such work, so the file has been edited or damaged
        return Verdict("tutor", feedback=f"This answer cannot be read ({type(error).__name__}).").for_block(
            block
        )
