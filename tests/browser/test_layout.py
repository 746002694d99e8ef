"""Worksheets keep still as they load, and work on a phone and on paper."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, labelled, python_ready, visit
from tests.browser.worksheets import answer, block, check, run, write

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
LABS = ["simple-model", "forward-propagation", "playground-lab", "numerical-training", "backpropagation"]
PLOT = "import matplotlib.pyplot as plt\nprint('wide ' * 30)\nplt.plot([1, 2]);"

_SHIFT = """async () => {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  const observer = new PerformanceObserver(() => {});
  observer.observe({ type: "layout-shift", buffered: true });
  return observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0);
}"""
_SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll("article *")]
  .filter((it) => it === document.documentElement || /auto|scroll/.test(getComputedStyle(it).overflowX))
  .filter((it) => it.scrollWidth > it.clientWidth + 1)
  .map((it) => it.outerHTML.slice(0, 200))"""


def patient(page):
    """A page that stays hidden until it has settled, however long a busy machine takes."""
    page.add_init_script("""const sheet = new CSSStyleSheet();
      sheet.replaceSync(".md-typeset > *, .md-footer { animation-duration: 99s !important }");
      document.adoptedStyleSheets = [sheet];""")
    return page


def shift(page):
    """The browser's own score for all that has moved. 0.1 is commonly held to be good."""
    python_ready(page)
    expect(page.locator(".nn-bar[data-settled]")).to_be_attached()
    return page.evaluate(_SHIFT)


def top(page, id):
    return block(page, id).bounding_box()["y"]


@pytest.mark.parametrize("device", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_nothing_jumps_on_a_visit_and_a_reload_returns_to_the_same_place(new_page, site, device):
    page = patient(new_page(**device))
    page.goto(site + "labs/forward-propagation/")
    assert shift(page) < 0.02
    expect(run(page, "plot", PLOT).get_by_role("img")).to_be_visible()
    check(block(page, "plot"), "Not yet")
    block(page, "forward").evaluate("(cell) => cell.scrollIntoView({ block: 'center' })")
    page.evaluate(_SHIFT)
    before = top(page, "forward")
    page.reload()
    assert shift(page) < 0.02
    assert top(page, "forward") == pytest.approx(before, abs=2)


def test_a_link_to_a_task_lands_just_below_the_bar(new_page, site):
    page = patient(new_page(**LAPTOP))
    page.goto(site + "labs/playground-lab/#nn-xor-neurons")
    assert shift(page) < 0.02
    bar = page.locator(".nn-bar").bounding_box()
    assert 0 < top(page, "xor-neurons") - bar["y"] - bar["height"] < 30


def test_the_text_appears_even_if_the_scripts_never_come(page, site):
    page.route("**/page.js", lambda route: None)
    page.goto(site + "labs/simple-model/", wait_until="domcontentloaded")
    expect(page.get_by_text("Before training, weights are random numbers")).to_be_visible()


@pytest.mark.parametrize("name", LABS)
def test_nothing_in_a_lab_scrolls_sideways_at_320_pixels(new_page, site, name):
    page = new_page(viewport={"width": 320, "height": 640}, service_workers="block")
    page.route("**/*.pack", lambda route: None)
    page.goto(f"{site}labs/{name}/")
    expect(button(page, "Hand in")).to_be_visible()
    page.evaluate("document.fonts.ready")
    assert page.evaluate(_SCROLLS_SIDEWAYS) == []


def test_pins_feedback_and_output_work_by_touch_and_fit_a_phone(new_page, site):
    page = visit(new_page(**PHONE), site + "labs/playground-lab/")
    question = answer(page, "circle-neurons", "2")
    button(question, "Pin the run").tap()
    expect(question.locator(".nn-pins")).to_contain_text("at epoch 0")
    button(question, "Check").tap()
    expect(question).to_contain_text("not below 0.03")
    assert page.evaluate(_SCROLLS_SIDEWAYS) == []
    question.get_by_role("link", name="Go to the playground").tap()
    expect(button(block(page, "neurons"), "Play")).to_be_in_viewport()

    visit(page, site + "labs/forward-propagation/")
    cell = write(page, "plot", PLOT)
    for name in ("Run", "As tables", "Hint", "Check"):
        button(cell, name).tap()
    expect(cell).to_contain_text("Not yet")
    assert page.evaluate(_SCROLLS_SIDEWAYS) == []
    expect(labelled(page, "Marks")).to_be_in_viewport()


def test_paper_gets_whole_cells_in_dark_ink_and_no_buttons(new_page, site):
    page = new_page(color_scheme="dark")
    page.goto(site + "labs/numerical-training/")
    expect(button(page, "Hand in")).to_be_visible()
    page.emulate_media(media="print")
    expect(page.locator("article").get_by_role("button")).to_have_count(0)
    cell = block(page, "tests")
    expect(cell).to_have_css("background-color", "rgb(255, 255, 255)")
    assert cell.locator(".cm-scroller").evaluate("(code) => code.scrollHeight <= code.clientHeight + 1")
