"""Our own labs, read and marked without a browser."""

from functools import cache

from nn_labs.runtime.checks.marking import cells_of, fresh_notebook, mark
from nn_labs.worksheet.parse import parse
from tests.sites import ROOT

LABS = ROOT / "docs" / "labs"


@cache
def lab(name):
    return parse(name, (LABS / f"{name}.md").read_text(encoding="utf-8"), LABS)


def solution(name, id):
    return next(block.solution["code"] for block in lab(name).blocks if block.id == id)


def solved_notebook(name, **codes):
    """A notebook with these cells' code, by id, and the solutions elsewhere."""
    work = {block.id: block.solution or {} for block in lab(name).blocks}
    work |= {id.replace("_", "-"): {"code": code} for id, code in codes.items()}
    return fresh_notebook(cells_of(lab(name).specs(), work), lab(name).files)


def verdict(name, id, notebook, work=None):
    return mark(next(spec for spec in lab(name).specs() if spec["id"] == id), work or {}, notebook)
