import pytest

from nn_labs import proof
from nn_labs.cli import main
from nn_labs.runtime.checks.marking import mark_worksheet
from nn_labs.worksheet.parse import parse
from nn_labs.worksheet.source import WorksheetError
from tests.sites import build, write_course

PUBLISHED = "```python check\nassert x > 0\n```\n"


def lab(hidden="award(0.25)\nassert x == 7, 'Not seven.'", published=PUBLISHED, options=""):
    return (
        f"---\nworksheet: lab\n---\n/// cell\n    id: x\n{options}\n```python\nx = 0\n```\n"
        f"```python solution\nx = 7  # the solution\n```\n{published}```python hidden\n{hidden}\n```\n///\n"
        "/// hand-in\n///\n"
    )


def verdict(text, code, private=True):
    return mark_worksheet(parse("lab.md", text).specs(private=private), {"x": {"code": code}}, {}).get("x")


def test_the_mark_is_the_lower_of_the_published_and_the_hidden_check():
    assert [verdict(lab(), f"x = {x}")["marks"] for x in (7, 1, -1)] == [1, 0.25, 0]
    assert verdict(lab(), "x = 1", private=False)["marks"] == 1


def test_a_hidden_check_alone_marks_only_in_the_private_copy():
    assert verdict(lab(published=""), "x = 7")["marks"] == 1
    assert verdict(lab(published=""), "x = 7", private=False) is None


def test_a_hidden_check_changes_nothing_that_is_published():
    assert parse("lab.md", lab()).specs() == parse("lab.md", lab(hidden="pass")).specs()


def test_the_proof_fails_if_a_solution_misses_a_hidden_check():
    assert list(proof.problems(parse("lab.md", lab()))) == []
    [problem] = proof.problems(parse("lab.md", lab(hidden="assert x == 8")))
    assert "A hidden check failed" in str(problem)


def test_a_hidden_check_outside_a_block_fails_the_build():
    with pytest.raises(WorksheetError, match="would be published"):
        parse("lab.md", lab() + "```python hidden\npass\n```\n")


def test_a_hand_in_cannot_replace_a_read_only_cell():
    assert verdict(lab(options="    readonly: true\n"), "x = 7")["marks"] == 0


def test_only_the_private_copy_has_solutions_and_hidden_checks(tmp_path):
    config = write_course(
        tmp_path, {"lab.md": lab(), "marking.md": "/// marking\n///\n"}, options="{offline_copies: posted}"
    )
    assert main(["marking", "-f", str(config)]) == 0
    assert not (tmp_path / "posted").exists()
    files = [*build(config, tmp_path / "site").rglob("*"), *(tmp_path / "posted").iterdir()]
    published = b"".join(path.read_bytes() for path in files if path.suffix in (".html", ".json"))
    private = (tmp_path / "private-marking" / "marking-private.html").read_bytes()
    for secret in (b"x = 7  # the solution", parse("lab.md", lab()).blocks[0].private["hidden"].encode()):
        assert secret in private
        assert secret not in published


@pytest.mark.parametrize("folder", ["docs/private", "site/private", "."])
def test_the_private_copy_is_never_put_where_it_is_published_or_over_other_files(tmp_path, folder):
    config = write_course(tmp_path, {"lab.md": lab()})
    assert main(["marking", "-f", str(config), "-o", str(tmp_path / folder)]) == 1
    assert not list(tmp_path.rglob("*.html"))
