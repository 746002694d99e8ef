"""Builds sites for tests, as `mkdocs build --strict` would."""

import subprocess
from pathlib import Path

from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config

ROOT = Path(__file__).parents[1]


def build(config: Path, site: Path) -> Path:
    mkdocs_build(load_config(str(config), site_dir=str(site), strict=True))
    return site


def git(folder, *arguments):
    author = [
        "-c",
        "user.name=Instructor",
        "-c",
        "user.email=instructor@example.org",
        "-c",
        "commit.gpgsign=false",
    ]
    subprocess.run(["git", *author, *arguments], cwd=folder, check=True, capture_output=True)


def commit_all(folder):
    git(folder, "init")
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Start")


def write_course(folder: Path, pages: dict[str, str], config: str = "", options: str = "{}") -> Path:
    """A small course that uses the plugin as an instructor's would. Returns its mkdocs.yml."""
    for name, contents in pages.items():
        path = folder / "docs" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(contents, encoding="utf-8")
    (folder / "mkdocs.yml").write_text(
        "site_name: Trial\ntheme: {name: material, font: false}\n"
        f"plugins: [search, {{nn-labs: {options}}}]\n{config}"
    )
    return folder / "mkdocs.yml"
