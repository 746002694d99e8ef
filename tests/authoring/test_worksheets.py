import contextlib
import html
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nn_labs import proof
from nn_labs.cli import main
from nn_labs.course.reading import course_worksheets
from nn_labs.runtime.checks.marking import mark_worksheet
from nn_labs.runtime.checks.sealing import unseal
from nn_labs.worksheet.parse import parse
from nn_labs.worksheet.source import WorksheetError
from tests.sites import ROOT, build

TOP = "---\nworksheet: w\n---\n"
CELL = "/// cell\n    id: a\n\n```python\nx = 0\n```\n"
NUMBER = "/// question\n    id: q\n    type: number\n    answer: 3\n"
SOLUTION = "```python solution\nx = 1\n```\n"


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("/// cel\n///", 4, 'unknown block "cel". Did you mean "cell"?'),
        ("/// playground\n    id: p\n    dataset: cirle\n///", 6, 'Did you mean "circle"?'),
        ("/// playground\n    id: p\n    lerning_rate: 1\n///", 6, 'Did you mean "learning_rate"?'),
        ("/// playground\n    id: p\n    hide: [paly]\n///", 6, 'Did you mean "play"?'),
        ("/// playground\n    id: p\n    hidden: []\n    weights: [[1, 2]]\n///", 7, "shape (2, 1)"),
        ("/// playground\n    id: p\n    link: x#noise=2000\n///", 6, "noise=2000"),
        ("/// playground\n    id: p\n    id: q\n///", 6, "given twice"),
        ("/// playground\nid: p\n///", 5, "indent"),
        ("/// playground\n///", 4, 'needs the option "id"'),
        ("- item\n\n    /// cell\n    ///", 6, "left margin"),
        (NUMBER + "    explain: Note: this\n///", 8, "not valid YAML"),
        (NUMBER + "///\n" + NUMBER + "///", 10, "already used on line 4"),
        (NUMBER + "\n" + NUMBER + "///", 4, "never closed"),
        (CELL + SOLUTION + "```python check\nassert x == 1\nassert (x\n```\n///", 15, "not valid Python"),
        (CELL + "```python check\nassert x\n```\n///", 4, "needs a solution"),
        (CELL + "```python soluton\nx = 1\n```\n///", 10, 'Did you mean "solution"?'),
        (CELL + "```python\nx = 1\n```\n///", 10, "already has a starter"),
        (CELL + "///\n" + SOLUTION, 11, "would be published"),
        ("/// cell\n    id: a\n\n```python\nx = 0\n" + SOLUTION + "///", 7, "never closed"),
        (NUMBER + "\n```python check\nplayground('nope')\n```\n///", 4, 'no playground "nope"'),
        ("/// question\n    id: q\n    type: choice\n\n- [x] a\n- [x] b\n///", 6, "type: multiple"),
        (
            "/// question\n    id: q\n    type: choice\n\n- [x] a\n- [ ] b\n  - [x] c\n///",
            4,
            'after "b" is indented',
        ),
        (NUMBER.replace("///", "//") + "///", 8, "ends no block"),
        (NUMBER + "explain: It is 3.\n///", 8, "indent"),
        (NUMBER.replace(" " * 4, "\xa0" * 4) + "///", 5, "non-breaking spaces"),
        (NUMBER + " ///", 4, "/// at the left margin"),
        (CELL + "///\n```python-solution\nx = 1\n```", 11, "would be published"),
        ("/// sweep\n    id: s\n///", 4, "Put one above it"),
        (
            "/// playground\n    id: p\n///\n/// sweep\n    id: s\n    vary: {nerons: [1]}\n///",
            9,
            '"neurons"',
        ),
        (NUMBER + "\nIs $\\frac{1}{$ maths?\n///", 9, "not valid maths"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(body, line, message):
    with pytest.raises(WorksheetError, match=f"^w.md:{line}: .*{re.escape(message)}"):
        parse("w.md", TOP + body)


def test_windows_line_endings_and_blocks_shown_as_examples_are_fine():
    contents = (
        TOP + "````markdown\n/// cel\n```python solution\n```\n///\n````\n" + NUMBER + "\n$5 or $10?\n///\n"
    )
    assert [block.id for block in parse("w.md", contents.replace("\n", "\r\n")).blocks] == ["q"]


PIECES = [
    *(NUMBER + CELL + SOLUTION).splitlines(),
    "///",
    "```python check",
    "- [x] a",
    "    hints: [",
    "    marks: x",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_jumble_of_lines_parses_or_is_reported(lines):
    with contextlib.suppress(WorksheetError):
        assert len(parse("w.md", TOP + "\n".join(lines)).blocks) <= lines.count("///")


@pytest.mark.parametrize(
    ("check", "problem"),
    [
        ("assert x == 2, 'Two.'", "fails its check. Two."),
        ("assert x < 2", "earns marks before"),
        ("assert x == 1", None),
    ],
)
def test_the_proof_catches_a_failing_solution_and_a_check_that_cannot_fail(check, problem):
    worksheet = parse("w.md", f"{TOP}{CELL}{SOLUTION}```python check\n{check}\n```\n///")
    problems = [str(found) for found in proof.problems(worksheet)]
    assert len(problems) == bool(problem) and all(problem in found for found in problems)


@pytest.mark.parametrize(
    ("options", "body", "given", "marks"),
    [
        ("type: number\n    answer: 0.3\n    tolerance: 0.1", "", "0,4", 1),
        ("type: number\n    answer: 0.3\n    tolerance: 0.1", "", "0.41", 0),
        ("type: number\n    answer: 50\n    unit: '%'", "", "50 %", 1),
        ("type: multiple", "- [x] a\n- [x] b\n- [ ] c\n- [ ] d", ["a"], 0.5),
        ("type: multiple", "- [x] a\n- [x] b\n- [ ] c\n- [ ] d", ["a", "b", "c", "d"], 0),
        ("type: choice", "- [x] yes\n- [ ] no", ["yes", "no"], 0),
        (
            "type: table\n    rows: [r]\n    columns: [n, w]\n    text_columns: [w]\n    answer: [[1, no]]",
            "",
            {"r": {"n": "2", "w": " No "}},
            0.5,
        ),
    ],
)
def test_fixed_answers_earn_their_share(options, body, given, marks):
    worksheet = parse("w.md", f"{TOP}/// question\n    id: q\n    {options}\n\n{body}\n///")
    assert mark_worksheet(worksheet.specs(), {"q": {"answer": given}}, {})["q"]["marks"] == marks


def test_our_own_worksheets_pass_nn_labs_check(capsys):
    assert main(["check", "-f", str(ROOT / "mkdocs.yml")]) == 0, capsys.readouterr().out
    assert "playground-lab.md: the solutions earn 2 of 2" in capsys.readouterr().out


def test_no_solution_of_a_lab_is_anywhere_in_the_built_site(tmp_path):
    site = build(ROOT / "mkdocs.yml", tmp_path)
    published = ""
    for path in site.rglob("*"):
        if path.suffix in (".html", ".json", ".md", ".xml", ".txt"):
            text = path.read_text(encoding="utf-8")
            checks = [unseal(sealed) for sealed in re.findall(r'"check":"([^"]+)"', text)]
            published += text + html.unescape(re.sub("<[^>]+>", "", text)) + json.dumps(checks)
    published = published.replace('\\"', '"')

    labs = [sheet for sheet in course_worksheets(str(ROOT / "mkdocs.yml")) if "/labs/" in sheet.path]
    solutions = [
        b.source.fences["solution"].text for lab in labs for b in lab.blocks if "solution" in b.source.fences
    ]
    # A line that the author also wrote in a starter, a hint or a check is no secret.
    given_away = "\n".join(line for lab in labs for line in lab.lines)
    for solution in solutions:
        given_away = given_away.replace(f"solution\n{solution}", "")
    lines = [line.strip() for solution in solutions for line in solution.splitlines()]
    secrets = [line for line in lines if len(line) > 24 and line not in given_away]
    assert "return sigmoid(sigmoid(inputs @ first_weights) @ second_weights)" in secrets
    assert "def forward(inputs, first_weights, second_weights)" in published
    assert [line for line in secrets if line in published] == []


@pytest.mark.parametrize("end", ["---", "--- ", "..."])
def test_the_options_at_the_top_end_wherever_mkdocs_ends_them(end):
    assert parse("w.md", f"---\nworksheet: w\n{end}\n{NUMBER}///").id == "w"


@pytest.mark.parametrize(
    ("page", "title"),
    [
        ("---\n# a remark\nworksheet: w\n---\n# Week 1 { #top }\n", "Week 1"),
        (TOP + "```py\n# a comment\n```\n", "w"),
        (TOP + "# C# ##\n", "C#"),
    ],
)
def test_a_worksheets_title_is_its_heading_and_never_a_comment(page, title):
    assert parse("w.md", f"{page}{NUMBER}///").title == title


def test_two_attached_files_of_one_name_are_refused(tmp_path):
    for folder in ("train", "test"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "data.csv").write_text(folder)
    with pytest.raises(WorksheetError, match=r'w\.md:3: two files are called "data\.csv"'):
        parse(
            "w.md", f"---\nworksheet: w\nfiles: [train/data.csv, test/data.csv]\n---\n{NUMBER}///", tmp_path
        )


def test_a_file_may_be_attached_twice(tmp_path):
    (tmp_path / "data.csv").write_text("1")
    page = f"---\nworksheet: w\nfiles: [data.csv, ./data.csv]\n---\n{NUMBER}///"
    assert list(parse("w.md", page, tmp_path).files) == ["data.csv"]


@pytest.mark.parametrize(
    "text",
    [
        "//// note\n/// note\nNested.\n///\n////",
        " /// note\nA little way in.\n///",
        "```cpp\n///\n```",
        "<script>\n////////////\n</script>",
    ],
)
def test_slashes_that_belong_to_something_else_are_left_alone(text):
    assert len(parse("w.md", f"{TOP}{text}\n\n{NUMBER}///", other_kinds=["note"]).blocks) == 1


def test_a_solution_may_keep_a_notebooks_matplotlib_line():
    [cell] = parse("w.md", f"{TOP}{CELL}```python solution\n%matplotlib inline\nx = 1\n```\n///").blocks
    assert cell.solution == {"code": "%matplotlib inline\nx = 1"}


@pytest.mark.parametrize(
    "info", ["python hidden-check", "{.python .hidden}", "python:hidden", "Python, Hidden"]
)
def test_a_hidden_check_is_never_published_however_its_fence_is_spelt(info):
    worksheet = parse("w.md", f"{TOP}{CELL}{SOLUTION}```{info}\nassert x, 'SECRET'\n```\n///")
    assert worksheet.blocks[0].private["has_hidden"]
    assert "SECRET" not in worksheet.public_source


def test_an_example_whose_title_names_a_role_stays_in_the_prompt():
    [cell] = parse("w.md", f'{TOP}{CELL}```py title="check this"\nprint(1)\n```\n///').blocks
    assert "print(1)" in cell.source.prose


@pytest.mark.parametrize(
    "choices",
    [
        "- [] a\n    > No.\n- [ x] b",
        "+ [ ] a\n\t> No.\n+ [X] b",
        "* [ ] a  \n> No.\n\n * [x]b",
    ],
)
def test_choices_typed_loosely_leave_no_tick_or_feedback_in_the_prompt(choices):
    prompt = "Which?\n\n- [x](b.md) is a link"
    [block] = parse(
        "w.md", f"{TOP}/// question\n    id: q\n    type: choice\n\n{prompt}\n\n{choices}\n///"
    ).blocks
    assert (block.source.prose, block.public["choices"]) == (prompt, ["a", "b"])
    assert unseal(block.public["check"]) == {"answer": ["b"], "notes": {"a": "No.", "b": ""}, "explain": ""}
