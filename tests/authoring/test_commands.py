"""What the `nn-labs` commands say when they cannot do their work."""

from importlib.metadata import version

import pytest

from nn_labs.cli import main
from tests.sites import write_course

PAGE = "---\nworksheet: {}\n---\n/// question\n    id: q\n    type: number\n    answer: 3\n///\n"


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_course(tmp_path, {"a.md": PAGE.format("a"), "b.md": PAGE.format("b")})
    return tmp_path


@pytest.mark.parametrize("command", ["check", "marking"])
@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("mkdocs.yml", b"site_name: [", "mkdocs.yml: MkDocs encountered an error parsing"),
        ("mkdocs.yml", b"site_name: Plain", "a build would publish every solution"),
        ("docs/b.md", "# Week\n\nCafé".encode("cp1252"), "docs/b.md:3: this is not UTF-8"),
        ("docs/b.md", b"/// cel\n///", 'docs/b.md:1: unknown block "cel"'),
    ],
)
def test_a_broken_course_is_reported_with_the_cause(course, capsys, command, name, contents, cause):
    (course / name).write_bytes(contents)
    assert main([command]) == 1
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check", "-f", "other.yml"], "There is no file other.yml."),
        (["check", "docs/bb.md"], 'Did you mean "docs/b.md"?'),
        (["import", "lab.ipynb"], "lab.ipynb: No such file or directory."),
        (["new", "mkdocs.yml"], "mkdocs.yml is a file."),
        (["pin", "docs"], "There is no mkdocs.yml in"),
        (["marking", "-o", "mkdocs.yml/below"], "Not a directory."),
    ],
)
def test_a_wrong_path_is_named(course, capsys, arguments, cause):
    assert main(arguments) == 1
    assert cause in capsys.readouterr().err


def test_check_lists_a_mistake_from_every_page_that_has_one(course, capsys):
    for name in "ab":
        (course / "docs" / f"{name}.md").write_text("/// cel\n///")
    assert main(["check"]) == 1
    assert [line[:11] for line in capsys.readouterr().err.splitlines()] == ["docs/a.md:1", "docs/b.md:1"]


def test_check_proves_only_the_pages_that_are_named(course, capsys):
    assert main(["check", "./docs/b.md"]) == 0
    assert capsys.readouterr().out == "docs/b.md: the solutions earn 1 of 1, and the starter 0\n"


def test_pin_keeps_requirements_that_powershell_wrote(course):
    (course / "requirements.txt").write_text("mkdocs-glightbox\r\n", encoding="utf-16", newline="")
    assert main(["pin"]) == 0
    assert (course / "requirements.txt").read_text(encoding="utf-8").split()[1:] == ["mkdocs-glightbox"]


def test_the_command_gives_its_version(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    assert capsys.readouterr().out == f"nn-labs {version('nn-labs')}\n"


def test_check_of_many_worksheets_reports_each_in_order_and_fails_if_one_does(course, capsys):
    cell = "/// cell\n    id: x\n\n```python\n```\n```python solution\nx = 1\n```\n"
    cell += "```python check\nassert x == 2\n```\n///"
    write_course(course, {"aa.md": PAGE.format("aa") + cell})
    assert main(["check"]) == 1
    first, second, third = capsys.readouterr().out.splitlines()
    assert (first[:9], third[:9]) == ("docs/a.md", "docs/b.md")
    assert second.startswith('docs/aa.md:9: the solution of "x" fails its check.')
