import base64
import json
import re

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from nn_labs import proof
from nn_labs.cli import main
from nn_labs.jupyter import prose
from nn_labs.jupyter.luggage import Luggage
from nn_labs.worksheet.parse import parse
from tests.sites import build, write_course

PICTURE = b"\x89PNG\r\n\x1a\n and so on"
DOUBLE = "def double(x):\n    ### BEGIN SOLUTION\n    return 2 * x  # SECRET\n    ### END SOLUTION"


def graded(make, source, **grading):
    return make(source, metadata={"nbgrader": grading})


class Course:
    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys
        self.notebook, self.page = folder / "Week 1 é.ipynb", folder / "docs" / "week-1-é.md"

    def run(self, *options):
        status = main(["import", str(self.notebook), *options])
        self.said = "".join(self.capsys.readouterr())
        return status

    def take(self, *cells):
        cells = [new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
        nbformat.write(new_notebook(cells=cells), self.notebook)
        assert self.run() == 0, self.said
        return parse("week.md", self.page.read_text(encoding="utf-8"), self.page.parent)

    def html(self):
        config = write_course(self.folder, {}, "markdown_extensions: [attr_list, pymdownx.superfences]")
        page = (build(config, self.folder / "site") / self.page.stem / "index.html").read_text("utf-8")
        return page.partition("<article")[2].partition("</article>")[0]


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Course(tmp_path, capsys)


def test_jupyters_forms_of_maths_are_all_typeset(course):
    course.take(
        r"Let $ x_1 $ and \\(y\\) cost $5 or $10.",
        "$$\na = b\n\n+ c\n$$",
        "\\begin{align}\na &= 1 \\\\\nb &= 2\n\\end{align}",
        "\\begin{equation}\\label{one} E = mc^2 \\end{equation}",
    )
    html = course.html()
    assert html.count("<math") == 5
    assert "cost $5 or $10." in html


def test_maths_that_cannot_be_typeset_is_kept_as_code_and_listed(course):
    course.take(r"See $\nonsense{x}$.")
    assert r"<code>\nonsense{x}</code>" in course.html()
    assert r"cell 1: the maths \nonsense{x} is shown as code" in course.said


def test_lists_and_tables_keep_their_shape(course):
    course.take("Steps:\n1. one\n   - inner\n2. two\n\nTable:\n| a | b |\n|---|---|\n| 1 | 2 |")
    tags = re.findall(r"</?(?:ol|ul|table)>", course.html())
    assert tags == ["<ol>", "<ul>", "</ul>", "</ol>", "<table>", "</table>"]


def test_attached_inline_and_neighbouring_pictures_are_published(course):
    (course.folder / "my net.png").write_bytes(PICTURE + b"1")
    encoded = base64.b64encode(PICTURE).decode()
    attached = [
        new_markdown_cell("![a](attachment:image.png)", attachments={"image.png": {"image/png": data}})
        for data in (encoded, base64.b64encode(PICTURE + b"2").decode())
    ]
    course.take(
        *attached,
        '<center><img src="my%20net.png" width=300></center>',
        f"![](data:image/png;base64,{encoded})",
    )
    shown = re.findall(r'<img[^>]* src="([^"]+)"', course.html())
    folder = course.folder / "site" / course.page.stem
    assert [(folder / prose.unquote(path)).read_bytes() for path in shown] == [
        PICTURE,
        PICTURE + b"2",
        PICTURE + b"1",
        PICTURE,
    ]


def test_the_page_asks_no_third_party_for_anything(course):
    worksheet = course.take(
        "![chart](https://example.org/chart.png)",
        '<iframe src="https://example.org/form"></iframe><script src="https://example.org/a.js"></script>',
        '<iframe src="https://www.youtube.com/embed/bxe2T-V8XRs?start=3"></iframe>',
        new_code_cell("from IPython.display import YouTubeVideo\nYouTubeVideo('UJwK6jAStmg', width=600)"),
    )
    assert [block.public.get("youtube") for block in worksheet.blocks[:-1]] == ["bxe2T-V8XRs", "UJwK6jAStmg"]
    assert 'src="http' not in course.html()
    assert "https://example.org/chart.png became a link" in course.said


def test_nbgraders_tests_become_a_check_that_the_solution_passes_and_the_starter_fails(course):
    worksheet = course.take(
        graded(new_code_cell, DOUBLE, solution=True, grade_id="double"),
        new_code_cell("double(3)"),
        graded(new_code_cell, "import math\nassert double(1) == 2", grade=True, points=1),
        graded(
            new_code_cell,
            "assert double(math.pi) > 6\n"
            "### BEGIN HIDDEN TESTS\nassert double(9) == 18  # SECRET\n### END HIDDEN TESTS",
            grade=True,
            points=3,
        ),
        graded(new_markdown_cell, "SECRET: it is linear.", solution=True, grade=True, points=2),
        graded(
            new_markdown_cell,
            "Draw it.\n=== BEGIN MARK SCHEME ===\nSECRET\n=== END MARK SCHEME ===",
            task=True,
            points=1,
        ),
    )
    assert [block.public.get("marks") for block in worksheet.blocks] == [4, 0, 2, 1, None]
    fences = worksheet.blocks[0].source.fences
    assert fences["starter"].text == "def double(x):\n    # YOUR CODE HERE\n    raise NotImplementedError"
    assert "double(9)" in fences["hidden"].text
    assert "double(9)" not in fences["check"].text
    assert 'assert double(1) == 2, "`double(1) == 2` should be true."\naward(1 / 4)' in fences["check"].text
    assert list(proof.problems(worksheet)) == []
    assert "SECRET" not in course.html()


def test_a_solution_cell_with_no_markers_is_hidden_whole(course):
    [cell, _] = course.take(graded(new_code_cell, "x = 42", solution=True)).blocks
    assert "42" not in cell.public["starter"]
    assert cell.solution == {"code": "x = 42"}


def test_a_test_that_is_all_hidden_gives_no_check_that_the_starter_would_pass(course):
    test = '"""Tests."""\n### BEGIN HIDDEN TESTS\nassert double(9) == 18\n### END HIDDEN TESTS'
    worksheet = course.take(new_code_cell(DOUBLE), graded(new_code_cell, test, grade=True, points=2))
    assert set(worksheet.blocks[0].source.fences) == {"starter", "solution", "hidden"}
    assert list(proof.problems(worksheet)) == []


def test_another_tools_solution_marker_gets_a_warning(course):
    course.take(new_code_cell("x = 42 # SOLUTION"))
    assert "cell 1: a marker here is not nbgrader's" in course.said


def test_a_solution_with_no_end_is_refused_and_nothing_is_written(course):
    nbformat.write(new_notebook(cells=[new_code_cell("### BEGIN SOLUTION\nx = 1")]), course.notebook)
    assert course.run() == 1
    assert 'cell 1: "BEGIN SOLUTION" has no "END SOLUTION"' in course.said
    assert not course.page.exists()


def test_what_the_browser_lacks_is_listed_by_cell(course):
    code = "%matplotlib inline\n!pip install torch\nimport torch.nn, json\n"
    code += "from matplotlib import pyplot, animation"
    [cell, _] = course.take("Text", new_code_cell(code), new_code_cell("%%bash\nls")).blocks
    notes = re.findall(r"cell \d: .*", course.said)
    assert [note[:36] for note in notes] == [
        "cell 2: `!pip install torch` works o",
        "cell 2: the browser lacks torch. If ",
        "cell 2: the browser lacks matplotlib",
        "cell 3: a %%bash cell cannot run in ",
    ]
    assert cell.public["starter"].startswith("# !pip install torch\n")


def test_data_and_modules_beside_the_notebook_come_with_it(course):
    (course.folder / "data").mkdir()
    (course.folder / "data" / "xs.csv").write_text("1,2,3")
    (course.folder / "tools.py").write_text("def total(text):\n    return sum(map(int, text.split(',')))\n")
    worksheet = course.take(
        new_code_cell("import tools\nassert tools.total(open('data/xs.csv').read()) == 6")
    )
    assert list(worksheet.files) == ["xs.csv"]
    assert list(proof.problems(worksheet)) == []


def test_a_file_outside_the_notebooks_folder_is_never_copied(tmp_path):
    (tmp_path / "grades.png").write_bytes(PICTURE)
    (tmp_path / "lab").mkdir()
    luggage = Luggage(tmp_path / "lab", "files")
    assert prose.convert("![marks](../grades.png)", {}, luggage) == "marks"
    assert luggage.files == {}


def test_an_existing_worksheet_is_replaced_only_on_request(course):
    course.take("Text")
    course.page.write_text("Mine")
    assert (course.run(), course.page.read_text()) == (1, "Mine")
    assert course.run("--force") == 0


@pytest.mark.parametrize(
    "contents", [b"", b"%PDF\xff", b"[]", b'{"cells": [', b'{"nbformat": 4}', b'{"nbformat": 9}']
)
def test_a_file_that_is_no_notebook_is_refused_by_name(course, contents):
    course.notebook.write_bytes(contents)
    assert course.run() == 1
    assert "Week 1 é.ipynb: this is not a Jupyter notebook" in course.said


def test_a_version_3_notebook_saved_on_windows_is_read(course):
    cells = [
        {
            "cell_type": "code",
            "input": ["x = 1\r\n", "y = 2"],
            "language": "python",
            "outputs": [],
            "metadata": {},
        }
    ]
    old = {
        "nbformat": 3,
        "nbformat_minor": 0,
        "metadata": {},
        "worksheets": [{"cells": cells, "metadata": {}}],
    }
    course.notebook.write_text(json.dumps(old), encoding="utf-8-sig")
    assert course.run() == 0
    assert b"```python\nx = 1\ny = 2\n```" in course.page.read_bytes()


@given(
    st.lists(
        st.sampled_from(["\n", "\n\n", " ", "x", "$x$", "`", "\n```\n", "/// cell", "///", "- ", "> ", "{"])
    )
)
def test_no_text_makes_a_block_of_its_own_or_swallows_the_next(pieces):
    text = prose.convert("".join(pieces), {}, Luggage(None, "files"))
    assert [
        block.source.kind for block in parse("a.md", f"{text}\n\n{prose.video('bxe2T-V8XRs')}").blocks
    ] == ["video"]


@pytest.mark.parametrize(
    "cell",
    [
        new_markdown_cell("**SOLUTION**: 42"),
        new_markdown_cell("=== begin solution ===\n42\n=== end solution ==="),
        new_code_cell("x = 42", metadata={"tags": ["solution"]}),
        new_markdown_cell("42", metadata={"tags": ["remove-cell"]}),
    ],
)
def test_what_another_tool_would_hide_is_listed_as_shown_to_students(course, cell):
    course.take(cell)
    assert re.search("cell 1: .* students will see", course.said)


def test_a_test_with_its_points_left_blank_earns_one_mark(course):
    test = graded(new_code_cell, "assert double(2) == 4", grade=True, points=None)
    assert course.take(graded(new_code_cell, DOUBLE, solution=True), test).blocks[0].public["marks"] == 1


def test_magics_may_end_in_a_space_or_go_on_to_the_next_line(course):
    sheet = course.take(
        new_code_cell("%%writefile nn.py \nx = 1"), new_code_cell("!pip install a \\\n  b\ny = 2")
    )
    starters = [(block.public["title"], block.public["starter"]) for block in sheet.blocks[:2]]
    assert starters == [("nn.py", "x = 1"), ("Cell 2", "# !pip install a b\ny = 2")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (' "cells"', '<<<<<<< HEAD\n "cells"', "damaged at line 2"),
        ('"nbformat": 4', '"nbformat": 4.0', "damaged"),
        ('"points": 2', '"points": "n/a"', 'cell 1: its points must be a number of 0 or more, not "n/a"'),
        ('"name": "python"', '"name": "R"', "this notebook is in R"),
    ],
)
def test_a_notebook_that_was_edited_by_hand_is_refused_with_the_cause(course, old, new, cause):
    cells = [graded(new_markdown_cell, "Because.", solution=True, points=2)]
    text = nbformat.writes(new_notebook(cells=cells, metadata={"language_info": {"name": "python"}}))
    course.notebook.write_text(text.replace(old, new))
    assert course.run() == 1
    assert cause in course.said
