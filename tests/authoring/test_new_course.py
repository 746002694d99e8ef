import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from mkdocs.exceptions import Abort

from nn_labs.cli import main
from nn_labs.course import scaffold
from nn_labs.course.reading import course_worksheets
from nn_labs.runtime import wire
from nn_labs.worksheet.parse import READERS, parse
from nn_labs.worksheet.source import WorksheetError
from tests.sites import ROOT, build, commit_all, git

WEEK = """---
worksheet: week
---

/// cell
    id: one  # SECRET comment

```python
x = ...
```

```python solution title="Mine"
x = 1  # SECRET code
```

```python hidden
assert x > 0, "SECRET test"
```

```python check
assert x == 1, "CONCEALED feedback"
```
///

/// question
    id: why
    type: text
    marks: 1
    answer: SECRET words

Why?
///
"""


def new(folder, *options):
    assert main(["new", str(folder), *options]) == 0
    return folder


def check(course):
    return main(["check", "-f", str(course / "mkdocs.yml")])


def cloned(course):
    """What the workflow has to build from."""
    commit_all(course)
    git(course.parent, "clone", course.name, "clone")
    return course.parent / "clone"


def everything_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts]
    contents = [path.read_bytes() for path in files]
    for wheel in folder.rglob("*.whl"):
        with zipfile.ZipFile(wheel) as archive:
            contents += map(archive.read, archive.namelist())
    return b"\n".join(contents).decode(errors="replace")


@pytest.fixture
def course(tmp_path):
    return new(tmp_path / "mon cours d'été")


def test_the_sample_passes_its_check_and_shows_every_block(course):
    assert check(course) == 0
    kinds = {
        block.source.kind for page in course_worksheets(str(course / "mkdocs.yml")) for block in page.blocks
    }
    assert kinds == set(READERS)


def test_git_is_given_no_key_wherever_the_author_leaves_one(course):
    for name in ("docs/week.md", "docs/week.md~", "docs/week.md.bak", "notes.md", "lab.ipynb"):
        (course / name).write_text(WEEK, encoding="utf-8")
    build(course / "mkdocs.yml", course / "site")
    given = everything_in(cloned(course))
    assert "worksheet: week" in given
    assert not re.findall(
        "SECRET|CONCEALED|return np.maximum.0, z.$|no line has the ring", given, re.MULTILINE
    )
    assert "SECRET" not in everything_in(course / "site")


def test_git_is_given_no_key_even_if_nothing_was_built_since_it_was_written(course):
    (course / "docs" / "week.md").write_text(WEEK, encoding="utf-8")
    assert "SECRET" not in everything_in(cloned(course))


def test_a_clone_with_all_our_labs_publishes_the_same_blocks_and_holds_none_of_their_keys(tmp_path):
    course = new(tmp_path / "course", "--lab", "all")
    clone = cloned(course)
    shutil.move(clone / "public", clone / "docs")
    full, public = (course_worksheets(str(folder / "mkdocs.yml")) for folder in (course, clone))
    assert len([page for page in public if page.id]) == len(scaffold.lab_names()) + 1
    for mine, theirs in zip(full, public, strict=True):
        assert mine.files == theirs.files
        for a, b in zip(mine.blocks, theirs.blocks, strict=True):
            assert wire.dumps(sorted(a.public.items())) == wire.dumps(sorted(b.public.items()))
            assert (a.passages, a.source.prose) == (b.passages, b.source.prose)
            assert b.source.fences.keys() <= {"starter"}
            assert b.solution is None
            assert b.private == {}
    build(clone / "mkdocs.yml", clone / "site")


def test_a_check_of_the_public_copy_says_what_it_could_not_prove(course, capsys):
    clone = cloned(course)
    shutil.move(clone / "public", clone / "docs")
    assert check(clone) == 0
    assert "docs/sample.md: the starter earns 0. This copy has no solutions" in capsys.readouterr().out


def test_a_check_of_the_public_copy_fails_if_the_starter_earns_marks(course):
    (course / "docs" / "week.md").write_text(WEEK.replace("x = ...", "x = 1"), encoding="utf-8")
    check(course)
    clone = cloned(course)
    shutil.move(clone / "public", clone / "docs")
    assert check(clone) == 1


def test_the_home_page_and_the_public_copy_follow_worksheets_that_come_and_go(course):
    (course / "docs" / "sample.md").unlink()
    for week in (10, 2):
        page = WEEK.replace("week\n---", f"w{week}\n---\n\n# Week {week}")
        (course / "docs" / f"semaine n°{week}.md").write_text(page, encoding="utf-8")
    home = (build(course / "mkdocs.yml", course / "site") / "index.html").read_text(encoding="utf-8")
    assert re.findall(r'<li><a href="semaine[^"]+/">(.*?)</a>', home) == ["Week 2", "Week 10"]
    assert not (course / "public" / "sample.md").exists()


@pytest.mark.parametrize("name", ["docs", ".", "docs/public", "vendor", "requirements.txt"])
def test_the_public_copy_never_replaces_the_authors_files(course, name):
    config = course / "mkdocs.yml"
    config.write_text(
        config.read_text("utf-8").replace("public_copy: public", f"public_copy: {name}"), "utf-8"
    )
    before = everything_in(course)
    with pytest.raises(Abort):
        build(config, course.parent / "site")
    assert everything_in(course) == before


def test_a_packed_block_refuses_new_keys_instead_of_ignoring_them(course):
    page = (course / "public" / "sample.md").read_text(encoding="utf-8")
    with pytest.raises(WorksheetError, match='first delete its "packed" line'):
        parse("sample.md", page.replace("type: number", "type: number\n    answer: 3"))


def test_the_authors_marking_page_has_the_keys_and_git_is_not_given_it(course):
    (course / "docs" / "week.md").write_text(WEEK + "\n/// hand-in\n///\n", encoding="utf-8")
    assert main(["marking", "-f", str(course / "mkdocs.yml")]) == 0
    shutil.rmtree(course / "docs")
    assert "SECRET words" in everything_in(course)
    assert "SECRET" not in everything_in(cloned(course))


def test_a_private_course_keeps_its_sources_in_git(tmp_path):
    clone = cloned(new(tmp_path / "course", "--private"))
    assert "python solution" in (clone / "docs" / "sample.md").read_text(encoding="utf-8")
    assert not (clone / "public").exists()


def test_a_lab_can_be_added_later_but_nothing_is_ever_overwritten(course, capsys):
    lab = new(course, "--lab", "simple-model") / "docs" / "labs" / "simple-model.md"
    lab.write_text("Mine", encoding="utf-8")
    assert main(["new", str(course), "--lab", "simple-model"]) == main(["new", str(course)]) == 1
    assert lab.read_text(encoding="utf-8") == "Mine"
    assert "already exists" in capsys.readouterr().err


def test_a_misspelt_lab_gets_a_suggestion_and_no_folder(tmp_path, capsys):
    assert main(["new", str(tmp_path / "course"), "--lab", "simple-modle"]) == 1
    assert '"simple-model"' in capsys.readouterr().err
    assert not (tmp_path / "course").exists()


def test_pin_replaces_the_wheel_and_keeps_other_requirements(course):
    (course / "vendor" / "nn_labs-0.0.1-py3-none-any.whl").touch()
    (course / "requirements.txt").write_text("mkdocs-glightbox\n./vendor/nn_labs-0.0.1-py3-none-any.whl\n")
    assert main(["pin", str(course)]) == 0
    [wheel] = (course / "vendor").iterdir()
    assert (course / "requirements.txt").read_text().split() == [f"./vendor/{wheel.name}", "mkdocs-glightbox"]


def test_a_course_gets_our_own_workflow_and_it_fits_githubs_schema(course):
    workflow = course / ".github" / "workflows" / "pages.yml"
    assert workflow.read_bytes() == (ROOT / workflow.relative_to(course)).read_bytes()
    linter = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.github-workflows"]
    subprocess.run([*linter, workflow], check=True)
