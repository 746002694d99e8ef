"""What axe-core can tell of WCAG 2.2 AA, the keyboard, and narrow screens."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, labelled, visit
from tests.browser.worksheets import answer, block, check, run, write
from tests.sites import ROOT, build, write_course

AXE = ROOT / "node_modules/axe-core/axe.min.js"
PAGES = [
    re.sub(r"(index)?\.md$", "", path.relative_to(ROOT / "docs").as_posix())
    for path in sorted((ROOT / "docs").rglob("*.md"))
]
WATCHED = """from nn_labs import watch
for epoch in watch(lambda x: x[:, 0] * x[:, 1] > 0.8, [[0, 0], [1, 1]], [0, 1], {epochs}): pass"""
RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def violations(page, schemes=("default", "slate")):
    if not AXE.exists():
        pytest.skip("axe-core comes with `npm ci`, which `make lint` runs")
    page.evaluate(AXE.read_text() + "; null")
    page.evaluate("scrollTo(0, 0)")  # axe takes a button that is half under the header for a small one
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
    button(block(page, "plot"), "As tables").click()
    check(block(page, "normalise"), "Not yet")
    write(page, "normalise", "X_norm = 1")
    button(run(page, "compare", WATCHED.format(epochs=3)), "As tables").click()
    assert violations(page) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert violations(page, ["default"]) == []


def test_axe_finds_nothing_among_pins_on_a_laptop_or_a_phone(page, site):
    visit(page, site + "labs/playground-lab/")
    button(block(page, "circle-neurons"), "Pin the run").click()
    expect(page.locator(".nn-pins")).to_be_visible()
    check(answer(page, "circle-neurons", "2"), "Not yet")
    assert violations(page, ["slate"]) == []
    page.set_viewport_size({"width": 360, "height": 740})
    assert violations(page, ["default"]) == []


def test_a_run_is_announced_once_when_it_ends(page, site):
    visit(page, site + "labs/forward-propagation/")
    page.evaluate("""() => {
      window.heard = [];
      const listen = ({ target, addedNodes }) => addedNodes.length && target.closest(
        "[aria-live=polite], [role=status], [role=alert]") && heard.push(target.textContent);
      new MutationObserver((changes) => changes.forEach(listen))
        .observe(document.querySelector("#nn-data"), { subtree: true, childList: true });
    }""")
    for count, code in enumerate(
        ["import time\nfor n in range(3):\n    print(n)\n    time.sleep(0.05)", "1 / 0"], start=1
    ):
        run(page, "data", code)
        page.wait_for_function("(count) => heard.length >= count", arg=count)
    assert page.evaluate("heard") == ["Cell 1: 0\n1\n2", "Cell 1: ZeroDivisionError: division by zero. "]


def test_a_plot_and_a_watched_model_can_be_read_as_tables_that_keep_up(page, site):
    visit(page, site + "labs/forward-propagation/")
    bars = "import matplotlib.pyplot as plt\nplt.bar(['cats', 'dogs'], [3, 0.25])\nplt.ylabel('pets');"
    output = run(page, "data", bars)
    button(output, "As tables").click()
    expect(output.get_by_role("row")).to_have_text(["xpets", "cats3", "dogs0.25"])

    grids = """import numpy as np, matplotlib.pyplot as plt
_, (image, contours, area) = plt.subplots(1, 3)
image.imshow(np.arange(60).reshape(2, 30))
contours.contourf([0, 1], [5, 6], [[1, 2], [3, 4]])
area.fill_between([0, 1], [2, 3], [4, 5]);"""
    output = run(page, "data", grids)
    expect(output.get_by_role("img")).to_have_accessible_name(re.compile("Filled contours"))
    button(output, "As tables").click()
    image, contours, area = (output.get_by_role("table").nth(i).get_by_role("row") for i in range(3))
    expect(image.last.locator("th, td")).to_have_text(
        ["1", "30", "33", "36", "39", "42", "44", "47", "50", "53", "56", "59"]
    )
    expect(contours).to_have_text(["y ↓, x →01", "634", "512"])
    expect(area).to_have_text(["xy fromto", "024", "135"])
    page.set_viewport_size({"width": 360, "height": 740})
    assert violations(page, ["default"]) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    output = run(page, "data", WATCHED.format(epochs=10**9))
    expect(output.get_by_role("definition").first).to_be_visible()
    button(output, "As tables").click()
    picture, losses = output.get_by_role("table").all()
    # Only at the top right, (0.98, 0.98), is x₁x₂ above 0.8.
    expect(picture.locator("td")).to_have_text(["0"] * 4 + ["1"] + ["0"] * 20)
    latest = losses.get_by_role("rowheader").last
    expect(latest).not_to_have_text(latest.inner_text())
    button(block(page, "data"), "Stop").click()


def test_in_forced_colours_feedback_keeps_its_box_and_the_bar_its_marks(new_page, site):
    page = visit(new_page(forced_colors="active"), site + "labs/simple-model/")
    check(answer(page, "sum", "-1.9"))
    expect(block(page, "sum").locator(".nn-feedback")).to_have_css("border-top-style", "solid")
    part = page.locator(".nn-progress a").first
    assert "50%" in part.evaluate("(link) => getComputedStyle(link, '::before').backgroundImage")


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


def test_only_a_formula_that_scrolls_is_a_stop_for_the_keyboard(page, host, tmp_path):
    wide = " + ".join(f"x_{{{i}}}" for i in range(14))
    text = f"$$a$$\n\n$${wide}$$\n\n/// playground\n    id: a\n///\n"
    build(write_course(tmp_path, {"index.md": text}), host[0] / "wide-maths")
    page.goto(host[1] + "wide-maths/")
    expect(button(page, "Play")).to_be_visible()
    expect(page.locator("math[tabindex]")).to_have_count(0)
    page.set_viewport_size({"width": 360, "height": 740})
    expect(page.locator("math[tabindex]")).to_contain_text(["x13"])
    expect(page.locator("math[tabindex]")).to_have_count(1)
