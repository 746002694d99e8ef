"""The files of a new course, and of our labs when they are copied into one."""

import json
import posixpath
import re
from collections.abc import Collection
from pathlib import Path
from string import Template

from nn_core.validation import suggest
from nn_labs.course import OURS, TEMPLATE, CourseError
from nn_labs.worksheet.front_matter import front_matter, title_of
from nn_labs.worksheet.source import texts

Contents = dict[str, str | bytes]
"""By path from the course's folder."""

_AS_OURS = (".github/workflows/pages.yml", "docs/favicon.svg", "docs/theme.css")
_OUR_PAGES = ("playground.md", "marking.md")
_LINK = re.compile(r"\[([^\[\]]+)\]\(([\w./-]+\.md)(?:#[\w-]*)?\)")


def lab_names() -> list[str]:
    """In the order of their titles, which are numbered."""
    labs = [path for path in (OURS / "docs" / "labs").glob("*.md") if path.stem != "index"]
    return [path.stem for path in sorted(labs, key=lambda path: title_of(_read(path).split("\n")))]


def course_files(name: str, labs: Collection[str], *, private: bool) -> Contents:
    if not TEMPLATE.is_dir():
        raise CourseError("This is a course's own copy of nn-labs, with no samples. Install the full one.")
    words = re.findall(r"[^\W_]+", name) or ["course"]
    title = " ".join([words[0][0].upper() + words[0][1:], *words[1:]])
    values = {
        "title": title,
        "site_name": json.dumps(title, ensure_ascii=False),
        "course": json.dumps("-".join(words).lower(), ensure_ascii=False),
        "public_copy": "" if private else "      public_copy: public  # docs without its keys, for git\n",
    }
    files: Contents = {path: (OURS / path).read_bytes() for path in _AS_OURS}
    files |= {f"docs/{page}": _our_page(page, _pages(labs, _OUR_PAGES)) for page in _OUR_PAGES}
    files |= {
        path: Template(_read(TEMPLATE / path)).substitute(values) for path in ("mkdocs.yml", "docs/index.md")
    }
    files["docs/sample.md"] = _read(TEMPLATE / "docs" / "sample.md")
    files[".gitignore"] = _read(TEMPLATE / ("private.gitignore" if private else "public.gitignore"))
    return files | lab_files(labs, _OUR_PAGES)


def lab_files(labs: Collection[str], other_pages: Collection[str]) -> Contents:
    """These labs, and the files that they attach or show. `other_pages` are those that they may link to."""
    files: Contents = {}
    for lab in labs:
        if lab not in (names := lab_names()):
            raise CourseError(f'There is no lab "{lab}". {suggest(lab, names)}')
        page = files[f"docs/labs/{lab}.md"] = _our_page(f"labs/{lab}.md", _pages(labs, other_pages))
        attached: list[str] = front_matter(lab, page.split("\n")).get("files", texts, [])
        for name in attached + re.findall(r"\]\(([\w./-]+)\)", page):
            path = posixpath.normpath(f"docs/labs/{name}")
            if not name.endswith(".md") and (OURS / path).is_file():
                files[path] = (OURS / path).read_bytes()
    return files


def _pages(labs: Collection[str], others: Collection[str]) -> set[str]:
    return {*others, *(f"labs/{lab}.md" for lab in labs)}


def _our_page(name: str, pages: Collection[str]) -> str:
    """A link to a page that the course does not have becomes plain text."""

    def relink(link: re.Match[str]) -> str:
        return (
            link[0]
            if posixpath.normpath(posixpath.join(posixpath.dirname(name), link[2])) in pages
            else link[1]
        )

    return _LINK.sub(relink, _read(OURS / "docs" / name))


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
