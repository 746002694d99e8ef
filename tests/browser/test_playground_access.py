"""The playground on a small laptop, on a phone and by keyboard."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, labelled, visit
from tests.browser.test_access import violations

LARGEST = "playground/#networkShape=" + ",".join(["32"] * 8)
# What a browser's own bars leave of a 1366 × 768 screen.
LAPTOP = {"width": 1366, "height": 650}
PHONE = {"width": 360, "height": 740}
BOXES = "(all) => all.filter((each) => each.offsetWidth).map((each) => each.getBoundingClientRect().toJSON())"


@pytest.mark.parametrize("lab", ["simple-model", "forward-propagation", "playground-lab"])
def test_a_worksheets_playground_fits_a_small_laptop_with_its_controls(new_page, site, lab):
    page = new_page(viewport=LAPTOP)
    page.goto(f"{site}labs/{lab}/")
    expect(page.locator(".nn-playground > .nn-card").first).to_be_visible()
    bars = sum(box["height"] for box in page.locator(".md-header, .nn-bar").evaluate_all(BOXES))
    tops, bottoms = (page.locator(part).evaluate_all(BOXES) for part in (".nn-toolbar", ".nn-panels"))
    tallest = max(bottom["bottom"] - top["top"] for top, bottom in zip(tops, bottoms, strict=True))
    assert tallest <= LAPTOP["height"] - bars


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE])
def test_nothing_overlaps_or_scrolls_sideways_in_the_largest_network(new_page, site, viewport):
    page = visit(new_page(viewport=viewport), site + LARGEST)
    expect(button(page, "Neuron 32 of layer 8")).to_be_visible()
    boxes = page.locator(".nn-network :is(button, input, p), .nn-history, .nn-output").evaluate_all(BOXES)
    assert len(boxes) > 256
    assert not [
        (a, b)
        for a, b in combinations(boxes, 2)
        if a["left"] < b["right"]
        and b["left"] < a["right"]
        and a["top"] < b["bottom"]
        and b["top"] < a["bottom"]
    ]
    assert page.locator(".nn-scroller").evaluate("(area) => area.scrollWidth <= area.clientWidth")
    assert violations(page, ["default"]) == []


def test_by_touch_a_neuron_is_enlarged_and_each_control_explained(new_page, site):
    page = visit(
        new_page(viewport=PHONE, has_touch=True, is_mobile=True), site + "playground/#noise_hide=true"
    )
    showing = page.locator(".nn-output .nn-heading")
    button(page, "Neuron 2 of layer 1").tap()
    labelled(page, "Show it in the large picture").tap()
    expect(showing).to_contain_text("Neuron 2 of layer 1")
    button(page, "Help").tap()
    expect(showing).not_to_contain_text("Neuron")
    expect(page.locator(".nn-help")).to_contain_text("The training points in each update.")
    expect(page.locator(".nn-help")).not_to_contain_text("Noise")
    button(page, "Export").tap()
    assert violations(page) == []


def test_a_point_is_painted_by_keyboard(page, site):
    visit(page, site + "playground/#percTrainData=99&seed=0")  # so that the new point is trained on
    for name in ("Own data", "Paint points"):
        button(page, name).press("Enter")
    expect(button(page, "Erase")).to_be_visible()
    picture = button(page, "Work through one point of the output picture")
    picture.press("Enter")
    expect(labelled(page, "x₁ =")).to_be_focused()
    for key in ("Control+a", "4", "Tab", "-", "2", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".nn-sums")).to_contain_text("x₂ = −2.000")
    page.keyboard.press("Escape")
    expect(picture).to_be_focused()
    button(page, "As tables").press("Enter")
    points = labelled(page, "Training points near there: each class (and how many)")
    expect(points.locator("tbody tr").nth(4).locator("td").last).to_have_text("A (1)")


def test_a_playground_is_printed_whole_and_light_from_a_dark_phone(new_page, site):
    page = visit(new_page(viewport=PHONE, color_scheme="dark"), site + "playground/#initZero=true")
    look = """(picture) => [
      picture.getContext("2d").getImageData(picture.width - 10, 10, 1, 1).data[0] > 200,
      picture.closest(".nn-card").offsetHeight < 700,
    ]"""
    picture = page.locator(".nn-picture canvas")
    assert picture.evaluate(look) == [False, False]
    on_paper = f"(picture) => (dispatchEvent(new Event('beforeprint')), ({look})(picture))"
    assert picture.evaluate(on_paper) == [True, True]
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert picture.evaluate(look) == [False, False]
