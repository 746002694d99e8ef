"""What axe-core can tell of WCAG 2.2 AA, the keyboard, and narrow screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, labelled, visit
from tests.browser.worksheets import answer, block, check, run
from tests.sites import ROOT

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PAGES = [
    re.sub(r"(index)?\.md$", "", path.relative_to(ROOT / "docs").as_posix())
    for path in sorted((ROOT / "docs").rglob("*.md"))
]
RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def violations(page, schemes=("default", "slate")):
    if not AXE.exists():
        pytest.skip("axe-core comes with `npm ci`, which `make lint` runs")
    page.evaluate(AXE.read_text() + "; null")
    found = []
    for scheme in schemes:
        page.evaluate("(scheme) => { document.body.dataset.mdColorScheme = scheme; }", scheme)
        page.wait_for_function(
            "document.getAnimations().every((animation) => animation.playState !== 'running')"
        )
        result = page.evaluate("(rules) => axe.run(rules)", RULES)
        found += [
            f"{scheme} {rule['id']} ×{len(rule['nodes'])}: {rule['nodes'][0]['html'][:120]} "
            f"{rule['nodes'][0]['failureSummary']}"
            for rule in result["violations"]
        ]
    return found


@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing_on_a_page_and_it_fits_a_phone(new_page, site, path):
    page = new_page(reduced_motion="reduce", service_workers="block")
    page.route("**/*.pack", lambda route: None)  # what is on the page before use does not wait for Python
    page.goto(site + path)
    expect(page.locator(".nn-block:empty")).to_have_count(0)
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("document.documentElement.scrollWidth === 360")


def test_axe_finds_nothing_in_a_playground_with_every_panel_open(page, site):
    visit(page, site + "playground/")
    table = "a,b,c,kind\n" + "".join(f"{i % 7},{i % 5}.5,{i * i % 11},{'xyz'[i % 3]}\n" for i in range(60))
    page.locator(".nn-own input[type=file]").set_input_files(
        {"name": "t.csv", "mimeType": "", "buffer": table.encode()}
    )
    expect(page.locator(".nn-preview")).to_contain_text("60 rows")
    for name in (
        "Step",
        "As tables",
        "Repeat this",
        "Run sweep",
        "Work through one point of the output picture",
    ):
        button(page, name).click()
    expect(page.locator(".nn-sweeper")).to_contain_text("finished in", timeout=90_000)
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    page.wait_for_function("document.documentElement.scrollWidth === 360")


def test_axe_finds_nothing_in_a_worksheet_after_use(page, site):
    visit(page, site + "labs/forward-propagation/")
    expect(
        run(page, "plot", "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nprint(1)\n1 / 0")
    ).to_contain_text("Zero")
    check(answer(page, "why-poor", ["Nothing"]))
    check(answer(page, "shape-of-z2", ["(2, 3)"]), "Not yet")
    button(block(page, "plot"), "Hint").click()
    button(block(page, "plot"), "Reset").click()
    page.get_by_text("Earlier work (1)").click()
    assert violations(page) == []


def test_a_weight_is_set_a_point_probed_and_the_picture_read_by_keyboard(page, site):
    visit(page, site + "playground/#networkShape=&initZero=true")
    button(page, "Feature sin x₂").focus()
    for key in ("Tab", "Enter", "1", "Enter", "Escape"):
        page.keyboard.press(key)
    expect(button(page, "Output neuron")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".nn-sums")).to_contain_text("z = 1.000 × 0.000")
    button(page, "As tables").press("Enter")
    expect(labelled(page, "The output").locator("tbody tr").first).to_have_text(
        "4.5−1.00−1.00−0.910.000.911.001.00"
    )
    button(page, "Step").press("Enter")
    expect(page.locator(".nn-toolbar [aria-live=polite]")).to_contain_text("Epoch 1. Training loss")


def test_the_code_editor_can_be_left_by_keyboard(page, site):
    page.goto(site + "labs/forward-propagation/")
    block(page, "data").locator(".cm-content").focus()
    for key in ("Escape", "Tab"):
        page.keyboard.press(key)
    expect(button(block(page, "data"), "Run")).to_be_focused()
