"""What an instructor sees: `mkdocs serve`, Copy as block, and the plugin in a site of their own."""

import re

import pytest
from playwright.sync_api import expect

from nn_labs.cli import main
from nn_labs.worksheet.parse import parse
from scripts.hosting import mkdocs_serve
from tests.browser.actions import button, downloaded, labelled, python_ready, train_to, visit
from tests.browser.worksheets import answer, block, check, run
from tests.sites import build, write_course

WEEK = """---
worksheet: {name}
---

# Page {name}

/// playground
    id: net
///

/// cell
    id: sum

```python
6 * 7
```
///

/// question
    id: count
    type: number
    answer: 3

Count the aardvarks of {name}.
///
"""
THEIR_SITE = """
site_name: Their site
site_url: {url}
use_directory_urls: {directory_urls}
theme:
  name: material
  features: [navigation.instant, navigation.tabs, search.highlight]
  palette:
    - {{scheme: default, toggle: {{icon: material/weather-night, name: Dark mode}}}}
    - {{scheme: slate, toggle: {{icon: material/weather-sunny, name: Light mode}}}}
markdown_extensions: [pymdownx.arithmatex, pymdownx.blocks.tab, pymdownx.tasklist]
plugins: [search, nn-labs]
"""


def test_serve_shows_an_edit_then_a_mistake_then_its_fix(browser, tmp_path):
    main(["new", str(tmp_path)])
    sample, config = tmp_path / "docs" / "sample.md", tmp_path / "mkdocs.yml"
    config.write_text(config.read_text() + "draft_docs: draft.md\n")
    (tmp_path / "docs" / "draft.md").write_text(WEEK.format(name="draft"))
    sound = sample.read_text(encoding="utf-8")
    broken = sound.replace("hidden: [1]", "dataset: cirle")
    line = broken.split("\n").index("    dataset: cirle") + 1
    sample.write_text(broken, encoding="utf-8")
    with mkdocs_serve(tmp_path) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url + "sample/")
        expect(page.get_by_role("alert")).to_contain_text(f'docs/sample.md:{line}: unknown dataset "cirle"')
        sample.write_text(sound, encoding="utf-8")
        python_ready(page)
        check(answer(page, "count-weights", "9"))

        sample.write_text(sound.replace("How many weights", "Just how many weights"), encoding="utf-8")
        expect(block(page, "count-weights")).to_contain_text("Just how many weights")
        expect(labelled(block(page, "count-weights"), "Your answer")).to_have_value("9")
        python_ready(page)
        assert b"Just how many weights" in downloaded(page, button(page, "Save offline")).read_bytes()

        sample.write_text(broken, encoding="utf-8")
        expect(page.locator("mark")).to_contain_text("dataset: cirle")
        page.goto(url + "draft/")
        expect(block(page, "count")).to_contain_text("Count the aardvarks of draft.")


def test_copy_as_block_gives_markdown_for_what_is_on_screen(new_page, site):
    page = visit(
        new_page(permissions=["clipboard-read", "clipboard-write"]), site + "playground/#dataset=xor"
    )
    train_to(page, 5)
    button(page, "Export").click()
    button(page, "Copy as block").click()
    expect(page.get_by_text("Copied. Paste it")).to_be_visible()
    [pasted] = parse("week.md", page.evaluate("navigator.clipboard.readText()")).blocks
    assert pasted.public["first"]["scene"]["settings"]["dataset"] == "xor"
    expect(labelled(page, "Test loss")).to_have_text(pasted.public["first"]["frame"]["scores"]["test_loss"])


@pytest.mark.parametrize("directory_urls", [True, False])
def test_worksheets_work_in_a_site_with_instant_navigation_search_and_dark_mode(
    browser, host, tmp_path, directory_urls
):
    name = f"their-site-{directory_urls}"
    pages = {
        "index.md": "# Home\n\n[Start](one.md)",
        "one.md": WEEK.format(name="one"),
        "deep/er/two.md": WEEK.format(name="two"),
    }
    config = write_course(tmp_path, pages)
    config.write_text(THEIR_SITE.format(url=f"{host[1]}{name}/", directory_urls=directory_urls))
    build(config, host[0] / name)
    with browser.new_context(viewport={"width": 1366, "height": 900}) as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error.stack))
        context.route(re.compile(r"fonts\.g"), lambda route: route.abort())  # their theme's own fonts
        page = context.new_page()
        page.goto(f"{host[1]}{name}/", wait_until="networkidle")  # instant navigation waits for the sitemap
        page.evaluate("window.neverReloaded = true")
        page.get_by_role("link", name="Start").click()
        python_ready(page)
        check(answer(page, "count", "3"))

        page.get_by_role("textbox", name="Search").press_sequentially("aardvarks")
        page.locator(".md-search-result__link", has_text="Page two").click()
        expect(block(page, "count")).to_contain_text("of two")
        python_ready(page)
        expect(labelled(block(page, "count"), "Your answer")).to_have_value("")
        expect(run(page, "sum")).to_contain_text("42")
        train_to(block(page, "net"), 10)

        card = block(page, "net").locator(".nn-card")
        light = card.evaluate("card => getComputedStyle(card).backgroundColor")
        page.get_by_title("Dark mode").click()
        expect(card).not_to_have_css("background-color", light)

        page.go_back()
        expect(labelled(block(page, "count"), "Your answer")).to_have_value("3")
        expect(run(page, "sum")).to_contain_text("42")
        assert page.evaluate("window.neverReloaded")
        assert errors == []


def test_the_home_page_trains_a_network_by_itself_and_leads_to_the_first_lab(page, site):
    visit(page, site)
    expect(labelled(page, "Epoch")).to_have_text(re.compile(r"\d\d"))
    page.locator(".labs a").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("1. The simplest model")


def test_the_reference_shows_a_blocks_source_beside_the_working_block(page, site):
    visit(page, site + "manual/worksheets/")
    source = page.locator(".source pre", has_text="id: gates")
    expect(source).to_contain_text("answer: [[0, 1], [1, 0]]")
    check(answer(page, "weights", "8"))
    left, right = source.bounding_box(), block(page, "gates").bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    assert abs(left["y"] - right["y"]) < 30
