from mkdocs.commands.build import build as mkdocs_build
from mkdocs.config import load_config

from tests.sites import write_course

PAGE = "---\nworksheet: {0}\nfiles: [xs.csv]\n---\n# {0}\n\n[Other](b.md)\n\n/// hand-in\n///\n\n$x^2$ {1}\n"


def served(config, *, fresh):
    """The files that `mkdocs serve` would write: at its start if `fresh`, and otherwise after an edit."""
    loaded = load_config(str(config))
    if fresh:
        loaded.plugins.on_startup(command="serve", dirty=False)
    mkdocs_build(loaded, serve_url="http://localhost/")
    names = ("a/index.html", "b/index.html", "search/search_index.json")
    return {name: (config.parent / "site" / name).read_text(encoding="utf-8") for name in names}


def test_a_rebuild_gives_what_a_fresh_build_gives(tmp_path):
    pages = {"a.md": PAGE.format("a", "old"), "b.md": PAGE.format("b", "steady"), "xs.csv": "1"}
    config = write_course(tmp_path, pages)
    try:
        last = served(config, fresh=True)
        retitled = PAGE.format("a", "new").replace("files:", "title: Other words\nfiles:")
        edits = [("a.md", PAGE.format("a", "new")), ("a.md", retitled), ("xs.csv", "2"), ("c.md", "# Third")]
        for name, contents in edits:
            (tmp_path / "docs" / name).write_text(contents, encoding="utf-8")
            rebuilt = served(config, fresh=False)
            assert rebuilt != last
            assert rebuilt == (last := served(config, fresh=True))
    finally:  # MkDocs keeps a plugin for the life of the process
        load_config(str(config)).plugins.on_startup(command="build", dirty=False)
