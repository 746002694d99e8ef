"""One block's verdict, and a whole worksheet's."""

import re
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager
from functools import partial
from typing import Any

from nn_labs.runtime.cells.notebook import Cell, Notebook
from nn_labs.runtime.cells.source import names_in
from nn_labs.runtime.checks import answers
from nn_labs.runtime.checks.evidence import RunEvidence, read_pins, select
from nn_labs.runtime.checks.script import BUILT_IN, TOOLS, compiled, run_check
from nn_labs.runtime.checks.sealing import unseal
from nn_labs.runtime.checks.verdict import Verdict
from nn_labs.runtime.files import add_files
from nn_labs.runtime.wire import Json


def mark(block: Json, work: Json, notebook: Notebook) -> Json:
    """Judge the work on one block. Any cells that this needs are run first."""
    key, judge = unseal(block["check"]), _mark_cell if block["kind"] == "cell" else _mark_question
    verdict = judge(block, key, work, notebook)
    if verdict.state == "right":
        verdict = Verdict.of(1, key.get("explain", ""))
    if "hidden" in block and verdict.share:  # only the tutor's copy has one
        hidden = judge(block, unseal(block["hidden"]), work, notebook)
        if hidden.share < verdict.share:
            lowered = Verdict.of(hidden.share, f"A hidden check failed. {hidden.feedback}".strip())
            return lowered.for_block(block) | {"published": verdict.for_block(block)["marks"]}
    return verdict.for_block(block)


def needs_cells(block: Json, notebook: Notebook) -> bool:
    """Whether marking this block would run any of the student's code."""
    if block["kind"] == "cell":
        return True
    if not notebook.cells:
        return False
    return any(notebook.needs(_as_reader(code, block), block["cells_above"]) for code in _scripts(block))


def read_ahead(blocks: Sequence[Json]) -> None:
    """Fill the caches with all that is the same for every student."""
    starters = [block["starter"] for block in blocks if block["kind"] == "cell"]
    for starter in starters:
        names_in(starter)
    for block in blocks:
        for code in _scripts(block):
            compiled(code)
            if starters:
                names_in(_as_reader(code, block))


def _scripts(block: Json) -> list[str]:
    keys = [unseal(block[name]) for name in ("check", "hidden") if name in block]
    return [key["code"] for key in keys if "code" in key]


def _mark_cell(block: Json, key: Json, work: Json, notebook: Notebook) -> Verdict:
    id = block["id"]
    ran = notebook.is_current(id) and id in notebook.results and not notebook.results[id].error
    if not ran and not notebook.run(id):
        return Verdict.of(0, "The cell has to run without an error before it can be checked.")
    shown = notebook.results[id].output
    given = {"code": notebook.cells[id].code, "printed": shown.text, "figures": shown.figures}
    return _run_script(block, key, work, given, notebook)


def _mark_question(block: Json, key: Json, work: Json, notebook: Notebook) -> Verdict:
    try:
        answer = answers.read_answer(block, work.get("answer"))
    except ValueError as error:
        return Verdict("blank", feedback=str(error))
    given: dict[str, Any] = {"answer": answer}
    if block["evidence"]:
        if not work.get("pins"):
            return Verdict("blank", feedback="Pin a run or a sweep as your evidence first.")
        try:
            runs, variants = read_pins(work["pins"])
            given |= {"pins": partial(select, runs), "variants": partial(select, variants)}
        except (ValueError, KeyError, TypeError, ZeroDivisionError) as error:
            return Verdict.of(0, f"A pin cannot be read, so remove it and pin it again. {error}")
    if "answer" in key and (verdict := answers.compare(block, key, answer)).state != "right":
        return verdict
    if "code" in key:
        return _run_script(block, key, work, given, notebook)
    return Verdict.of(1) if "answer" in key else Verdict("tutor")


def _run_script(block: Json, key: Json, work: Json, given: dict[str, Any], notebook: Notebook) -> Verdict:
    def playground(id: str) -> RunEvidence:
        assert id in work.get("seen", {}), "Press Check, so that your playground is taken into account."
        return RunEvidence.from_saved(work["seen"][id])

    given = given | {"playground": playground}
    if notebook.cells:
        notebook.prepare(_as_reader(key["code"], block), block["cells_above"])
    return run_check(key["code"], given, notebook)


def _as_reader(check: str, block: Json) -> str:
    """Code that reads just the names that the check wants from the student's cells."""
    # `array_of("W1")` reads a variable just as `W1` does. Built-in names, and ours, are not the student's.
    wanted = "\n".join(re.findall(r"array_of\([\"'](\w+)", check))
    given = ["code", "printed", "figures"] if block["kind"] == "cell" else ["answer"]
    given += ["playground", *["pins", "variants"] * bool(block.get("evidence"))]
    not_theirs = [*TOOLS, *given, *sorted(BUILT_IN.intersection(re.findall(r"\w+", check)))]
    return f"{wanted}\n{' = '.join(not_theirs)} = None\n{check}"


def cells_of(blocks: Sequence[Json], work: Mapping[str, Json]) -> list[Cell]:
    return [
        Cell(
            block["id"],
            block["title"],
            str(({} if block["readonly"] else work.get(block["id"], {})).get("code", block["starter"])),
            block["is_file"],
        )
        for block in blocks
        if block["kind"] == "cell"
    ]


@contextmanager
def fresh_notebook(cells: Sequence[Cell], files: dict[str, str]) -> Iterator[Notebook]:
    """A notebook in an empty folder of its own."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        sys.path.insert(0, folder)
        try:
            add_files(files)
            notebook = Notebook()
            notebook.update(cells)
            yield notebook
        finally:
            sys.path.remove(folder)
            notebook.update(())


def mark_worksheet(
    blocks: Sequence[Json], work: Mapping[str, Json], files: dict[str, str]
) -> dict[str, Json]:
    """A verdict for each block that has a check, as if the student had pressed each Check from the top."""
    with fresh_notebook(cells_of(blocks, work), files) as notebook:
        return {
            block["id"]: mark(block, work.get(block["id"], {}), notebook)
            for block in blocks
            if "check" in block
        }
