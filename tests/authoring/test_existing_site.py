"""Adding the plugin to a site that has other pages, plugins and extensions."""

import json
import re

import pytest
from mkdocs.exceptions import Abort

from tests.sites import build, write_course

PLAYGROUND = "/// playground\n    id: first\n///\n"


def built(folder, pages, config="", plugins="[search, nn-labs]"):
    path = write_course(folder, pages, config)
    path.write_text(re.sub(r"(?m)^plugins:.*", f"plugins: {plugins}", path.read_text()))
    site = build(path, folder / "site")
    return lambda name: (site / name).read_text(encoding="utf-8")


def test_a_page_with_no_blocks_may_hold_any_slashes_and_backticks(tmp_path):
    page = "# Rust\n\n    /// Returns the sum.\n\n```\nnever closed"
    assert "/// Returns the sum." in built(tmp_path, {"index.md": page})("index.html")


def test_a_misspelt_block_fails_the_build_even_on_a_plain_page(tmp_path, caplog):
    with pytest.raises(Abort):
        built(tmp_path, {"index.md": PLAYGROUND.replace("playground", "playgrond"), "b.md": "/// vidoe\n///"})
    assert 'docs/index.md:1: unknown block "playgrond"' in caplog.text
    assert 'docs/b.md:1: unknown block "vidoe"' in caplog.text


def test_the_sites_own_blocks_work_beside_and_inside_ours(tmp_path):
    page = (
        "/// aside | Mine\nText\n///\n\n//// playground\n    id: a\n\n/// details | More\nInside\n///\n////\n"
    )
    config = "markdown_extensions: [pymdownx.blocks.details, {pymdownx.blocks.admonition: {types: [aside]}}]"
    html = built(tmp_path, {"index.md": page}, config)("index.html")
    assert 'class="admonition aside"' in html
    assert html.index('id="nn-a"') < html.index("<summary>More</summary>")


def test_a_site_with_arithmatex_keeps_its_own_maths_and_macros(tmp_path):
    config = "markdown_extensions: [{pymdownx.arithmatex: {generic: true}}]"
    html = built(tmp_path, {"index.md": "$\\myMacro{x}$\n\n" + PLAYGROUND}, config)("index.html")
    assert '<span class="arithmatex">\\(\\myMacro{x}\\)</span>' in html


def test_search_finds_a_prompt_and_holds_no_block_data_or_mathml(tmp_path):
    page = "# Week\n\n/// playground\n    id: a\n\nTame the $\\sigma$ spiral.\n///\n"
    read = built(tmp_path, {"index.md": page})
    [entry] = json.loads(read("search/search_index.json"))["docs"]
    assert entry["text"].split() == ["<p>Tame", "the", "spiral.</p>"]
    assert "<math" in read("index.html")


def test_a_formula_on_its_own_stays_inside_its_paragraph(tmp_path):
    assert "<p><span><math" in built(tmp_path, {"index.md": "$x_1 x_2$"})("index.html")


def test_a_blogs_posts_and_generated_pages_build(tmp_path):
    pages = {"index.md": "# Home", "blog/posts/a.md": "---\ndate: 2027-01-01\n---\n# Post\n\n" + PLAYGROUND}
    read = built(tmp_path, pages, plugins="[nn-labs, blog, search]")
    assert "<nn-page>" in read("blog/2027/01/01/post/index.html")
