"""Goes through a notebook's cells, and writes the worksheet."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from nn_labs.jupyter import code, nbgrader, prose
from nn_labs.jupyter.luggage import Luggage
from nn_labs.runtime.cells.source import names_in
from nn_labs.worksheet.packing import block_text, fenced
from nn_labs.worksheet.source import amount

# How other tools, such as Otter and Jupyter Book, keep things from students.
_OTHER_MARKER = re.compile(r"(#.*|\*\*)\b(SOLUTION|HIDDEN)\b|(?i:begin solution)")
_PRIVATE_TAG = re.compile(r"solution|answer|hid(e|den)|remove.(cell|input)", re.IGNORECASE)


@dataclass
class _Test:
    shown: str
    hidden: str
    points: float


@dataclass
class _Cell:
    options: dict[str, object]
    starter: str
    solution: str | None = None
    tests: list[_Test] = field(default_factory=list)

    def __str__(self) -> str:
        options, fences = dict(self.options), {"python": self.starter, "python solution": self.solution}
        if self.tests:
            options["marks"] = _tidy(sum(test.points for test in self.tests))
            fences["python solution"] = self.solution or self.starter
            if any(nbgrader.tests_something(test.shown) for test in self.tests):
                fences["python check"] = self._check([test.shown for test in self.tests])
            if any(test.hidden for test in self.tests):
                fences["python hidden"] = self._check([test.hidden or test.shown for test in self.tests])
        return block_text(
            "cell", options, [fenced(info, text) for info, text in fences.items() if text is not None]
        )

    def makes_something(self) -> bool:
        names = names_in(self.starter)
        return bool(names.writes or names.changes or "file" in self.options)

    def _check(self, scripts: list[str]) -> str:
        """Each test earns its share of the points, as far as the first that fails."""
        total, earned = sum(test.points for test in self.tests), 0.0
        parts: list[str] = []
        for test, script in zip(self.tests, scripts, strict=True):
            parts += [f"award({_tidy(earned)} / {_tidy(total)})"] if earned and parts and script else []
            parts += [nbgrader.with_feedback(script)] if script else []
            earned += test.points
        return "\n".join(parts)


class _Worksheet:
    def __init__(self, luggage: Luggage) -> None:
        self.parts: list[str | _Cell] = []
        self._luggage = luggage
        self._ids: set[str] = set()
        self._modules: set[str] = set()
        self._test_imports: list[str] = []

    def add(self, cell: Any) -> None:
        source, grading = cell.source.replace("\r\n", "\n").strip("\n"), cell.metadata.get("nbgrader", {})
        if tags := [tag for tag in cell.metadata.get("tags") or () if _PRIVATE_TAG.search(str(tag))]:
            self._luggage.note(f'the tag "{tags[0]}" means nothing here, so students will see this cell.')
        if cell.cell_type == "markdown":
            self._add_text(source, cell.get("attachments", {}), grading)
        elif cell.cell_type == "code":
            self._add_code(source, grading)
        elif source:
            self._luggage.note(f"a {cell.cell_type} cell was left out.")

    def _id(self, grading: Any, kind: str) -> str:
        id = (
            re.sub(r"\W+", "-", str(grading.get("grade_id", ""))).strip("-") or f"{kind}-{self._luggage.cell}"
        )
        id += f"-{kind}-{self._luggage.cell}" * (id in self._ids)
        self._ids.add(id)
        return id

    def _add_text(self, source: str, attachments: Any, grading: Any) -> None:
        source, scheme, _ = nbgrader.split(source, nbgrader.SCHEME)
        shown, answer, _ = nbgrader.split(source, nbgrader.SOLUTION)
        if grading.get("solution") and not nbgrader.is_marked(source, nbgrader.SOLUTION):
            shown, answer = "", source
        if text := prose.convert(shown, attachments, self._luggage):
            self._note_other_markers(text, "text")
            self.parts.append(text)
        if answer or scheme or grading.get("solution") or grading.get("task"):
            self._add_question("Answer in your own words.", f"{answer}\n\n{scheme}", grading)

    def _note_other_markers(self, shown: str, kind: str) -> None:
        if _OTHER_MARKER.search(shown):
            self._luggage.note(f"a marker here is not nbgrader's, so students will see all this {kind}.")

    def _add_question(self, prompt: str, answer: str, grading: Any) -> None:
        options = {
            "id": self._id(grading, "question"),
            "type": "text",
            "marks": _tidy(_points(grading, 0)),
            "answer": answer.strip() or "The notebook gave no model answer.",
        }
        self.parts.append(block_text("question", options, [prompt]))

    def _add_code(self, source: str, grading: Any) -> None:
        options: dict[str, object] = {}
        if magic := re.match(r"%%(?!time|capture)(\w+) *(.*?) *(?:\n|$)", source):
            if magic[1] not in ("writefile", "file") or not re.fullmatch(r"[A-Za-z_]\w*\.py", magic[2]):
                self._add_other_language(magic[1], source[magic.end() :])
                return
            options["file"], source = magic[2], source[magic.end() :]
            self._modules.add(magic[2].removesuffix(".py"))
        source = code.without_magics(source, self._luggage)
        if not grading.get("solution") and (shown := code.as_prose(source, self._luggage)) is not None:
            self.parts.append(shown)
        elif source.strip() or grading.get("solution"):
            source = self._with_its_needs(source)
            is_test = grading.get("grade") and not grading.get("solution")
            if is_test or nbgrader.is_marked(source, nbgrader.HIDDEN):
                self._add_test(source, grading)
            else:
                self._add_cell(source, options, grading)

    def _add_other_language(self, magic: str, source: str) -> None:
        if magic in ("html", "HTML", "markdown", "latex"):
            self._add_text(source, {}, {})
        else:
            self._luggage.note(f"a %%{magic} cell cannot run in the browser, and was left out.")

    def _with_its_needs(self, source: str) -> str:
        """Modules beside the notebook become cells of their own, and data files are attached."""
        for module in code.imports(source):
            if module not in self._modules and (file := self._luggage.find(f"{module}.py")):
                self._modules.add(module)
                self._luggage.note(f"{file.name} became a cell, so students can read it.")
                text = self._with_its_needs(file.read_text(encoding="utf-8-sig").strip("\n"))
                self._add_cell(text, {"file": file.name}, {"grade_id": file.name, "locked": True})
        code.note_what_is_lacking(source, self._modules, self._luggage)
        return code.with_files(source, self._luggage)

    def _add_cell(self, source: str, options: dict[str, object], grading: Any) -> None:
        cell = _Cell({"id": self._id(grading, "cell"), **options}, source)
        if nbgrader.is_marked(source, nbgrader.SOLUTION):
            cell.starter, _, cell.solution = nbgrader.split(source, nbgrader.SOLUTION, nbgrader.STUB)
        elif grading.get("solution") and "YOUR CODE HERE" in source:
            self._luggage.note(
                "this is the students' version, with no solution. Import the source, or add one."
            )
        elif grading.get("solution"):
            cell.starter, cell.solution = nbgrader.STUB, source
        elif grading.get("locked"):
            cell.options["readonly"] = True
        self._note_other_markers(cell.starter, "code")
        self.parts.append(cell)
        if grading.get("solution") and grading.get("grade"):
            self._add_question("Say how your code above works. A tutor marks both.", source, grading)

    def _add_test(self, source: str, grading: Any) -> None:
        """A test becomes the check of the last cell above it that makes anything for it to use."""
        shown, hidden, whole = nbgrader.split(source, nbgrader.HIDDEN)
        cells = [part for part in reversed(self.parts) if isinstance(part, _Cell)]
        above = next((cell for cell in cells if cell.solution or cell.makes_something()), None)
        if not above or not code.tree_of(shown) or not code.tree_of(whole):
            self._luggage.note("this test was left out. It needs to be valid Python, below a cell of code.")
            return
        # Checks share no names, whereas a notebook's tests do.
        earlier = "".join(f"{line}\n" for line in self._test_imports if line not in shown.split("\n"))
        self._test_imports += re.findall(r"(?m)^(?:import |from \S+ import )[^(\\\n]*$", shown)
        if re.search(r"(?m)^#+ *(HASHED )?AUTOTEST", source):
            self._luggage.note("AUTOTEST lines test nothing here. Write them out as asserts.")
        if re.search(r"(?m)^del \w", whole):
            self._luggage.note("a check has its own copy of the names, so `del` does nothing.")
        if not nbgrader.tests_something(whole):
            return
        points = _points(grading, 1)
        above.tests.append(_Test(earlier + shown, earlier + whole if hidden else "", points))


def worksheet(notebook: Any, name: str, luggage: Luggage) -> str:
    """Raises a ValueError that names the cell, if a solution cannot be told from the rest."""
    made = _Worksheet(luggage)
    for luggage.cell, cell in enumerate(notebook.cells, 1):
        try:
            made.add(cell)
        except ValueError as error:
            raise ValueError(f"cell {luggage.cell}: {error}") from None
    texts = [part for part in made.parts if isinstance(part, str)]
    title = [] if any(re.search(r"(?m)^# ", text) for text in texts[:1]) else [f"# {name}"]
    files = f"files: {json.dumps(luggage.attached, ensure_ascii=False)}\n" * bool(luggage.attached)
    top, end = f"---\nworksheet: {name}\n{files}---", "## Hand in\n\n/// hand-in\n///\n"
    return "\n\n".join([top, *title, *map(str, made.parts), end])


def _points(grading: Any, default: float) -> float:
    given = grading.get("points")
    try:
        return default if given in (None, "") else amount("points", str(given))
    except ValueError:
        raise ValueError(f'its points must be a number of 0 or more, not "{given}".') from None


def _tidy(number: float) -> float:
    return int(number) if float(number).is_integer() else float(number)
