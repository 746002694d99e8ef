"""Proves a worksheet: its solutions earn full marks, and its untouched starter earns none."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np

from nn_labs.runtime import wire
from nn_labs.runtime.cells import errors, output
from nn_labs.runtime.cells.notebook import Notebook
from nn_labs.runtime.checks.evidence import RunEvidence, VariantEvidence, read_pins
from nn_labs.runtime.checks.marking import cells_of, fresh_notebook, mark_worksheet
from nn_labs.runtime.playground.session import Session
from nn_labs.runtime.sweeps import results
from nn_labs.runtime.sweeps.job import Job
from nn_labs.runtime.wire import Json
from nn_labs.worksheet.block import Block
from nn_labs.worksheet.parse import Worksheet
from nn_labs.worksheet.source import WorksheetError


def problems(worksheet: Worksheet) -> Iterator[WorksheetError]:
    specs = worksheet.specs(private=True)
    try:
        solved = (
            {} if worksheet.is_public_copy else mark_worksheet(specs, solved_work(worksheet), worksheet.files)
        )
    except WorksheetError as error:
        yield error
        return
    playgrounds = _Playgrounds(worksheet)
    untouched = {block.id: {"seen": playgrounds.seen_by(block)} for block in worksheet.blocks}
    # A hidden check can only lower a mark, so it would hide a published check that the starter passes.
    lenient = [{name: value for name, value in spec.items() if name != "hidden"} for spec in specs]
    started = mark_worksheet(lenient, untouched, worksheet.files)
    for block in worksheet.blocks:
        if block.spec(private=True).get("automatic"):
            if solved and solved[block.id]["state"] != "right":
                yield block.source.error(
                    f'the solution of "{block.id}" fails its check. {solved[block.id]["feedback"]}'
                )
            if started[block.id]["state"] in ("right", "partly"):
                yield block.source.error(f'"{block.id}" earns marks before the student has done anything.')


def solved_work(worksheet: Worksheet) -> dict[str, Json]:
    """What a student who gave every solution would have stored."""
    work = {block.id: dict(block.solution or {}) for block in worksheet.blocks}
    playgrounds = _Playgrounds(worksheet)
    with fresh_notebook(cells_of(worksheet.specs(), work), worksheet.files) as notebook:
        for block in worksheet.blocks:
            if block.source.kind == "cell" and not notebook.run(block.id):
                result = notebook.results.get(block.id)
                raise block.source.error(
                    f'"{block.id}" does not run, given the solutions.\n{result and result.error}'
                )
            if block.source.kind == "question" and "solution" in block.source.fences:
                work[block.id] |= _run_solution(block, notebook, playgrounds)
            if block.public.get("playgrounds"):
                work[block.id]["seen"] = playgrounds.seen_by(block)
    stored: dict[str, Json] = json.loads(wire.dumps({id: entry for id, entry in work.items() if entry}))
    return stored


class _Playgrounds:
    """The page's playgrounds, worked by a solution as a student would work them."""

    def __init__(self, worksheet: Worksheet) -> None:
        self._saved = {
            block.id: _stored(block.public["first"]["scene"], block.public["first"]["frame"]["run"])
            for block in worksheet.blocks
            if block.source.kind == "playground"
        }

    def seen_by(self, block: Block) -> Json:
        return {id: self._saved[id] for id in block.public.get("playgrounds", ())}

    def look(self, id: str) -> RunEvidence:
        return RunEvidence.from_saved(self._saved[id])

    def play(self, id: str, epochs: int = 0, until: float | None = None, **settings: Any) -> RunEvidence:
        """Change settings, then train up to epoch `epochs`, or until the test loss is below `until`."""
        session = Session.from_saved(self._saved[id])
        for name, value in settings.items():
            session.change(name, value)
        session.run.advance(epochs, np.inf, until)
        self._saved[id] = _stored(session.choices(), session.run.save())
        return self.look(id)

    def pin(self, id: str) -> Json:
        pin: Json = Session.from_saved(self._saved[id]).pin()["pin"]
        return pin

    def sweep_pin(self, id: str, vary: Json, runs: int, until: float, max_epochs: int) -> Json:
        saved = self._saved[id]
        request = {"vary": vary, "runs": runs, "until": until, "max_epochs": max_epochs}
        job = Job({"settings": saved["settings"], "data": {}, **request})
        pin: Json = results.summarise(job, json.loads(wire.dumps(job.advance(np.inf)["rows"])), final=True)[
            "pin"
        ]
        return pin


def _stored(choices: Json, run: Json) -> Json:
    saved = {name: choices[name] for name in ("settings", "view", "hidden")} | {"run": run}
    stored: Json = json.loads(wire.dumps(saved))
    return stored


def _run_solution(block: Block, notebook: Notebook, playgrounds: _Playgrounds) -> Json:
    fence = block.source.fences["solution"]
    pins: list[Json] = []

    def pin() -> None:
        pins.append(playgrounds.pin(block.public["evidence"]))

    def pin_sweep(
        vary: Json, runs: int = 20, until: float = 0.03, max_epochs: int = 1000
    ) -> list[VariantEvidence]:
        pins.append(playgrounds.sweep_pin(block.public["evidence"], vary, runs, until, max_epochs))
        return read_pins(json.loads(wire.dumps(pins[-1:])))[1]

    tools = {"play": playgrounds.play, "playground": playgrounds.look, "pin": pin, "pin_sweep": pin_sweep}
    names = notebook.variables | tools | {"np": np, "answer": None}
    try:
        with output.capture(lambda item: None):
            exec(fence.text, names)
        answer = {} if names["answer"] is None else {"answer": _as_typed(block.public, names["answer"])}
        return answer | ({"pins": pins} if pins else {})
    except Exception as error:
        problem = errors.describe(error, ())
        raise WorksheetError(block.source.path, fence.line, f"this solution raises {problem}") from None


def _as_typed(question: Json, answer: Any) -> Any:
    if question["type"] == "table":
        rows = [dict(zip(question["columns"], map(str, np.atleast_1d(row)), strict=True)) for row in answer]
        return dict(zip(question["rows"], rows, strict=True))
    if question["type"] in ("choice", "multiple"):
        return [answer] if isinstance(answer, str) else list(answer)
    return str(answer)
