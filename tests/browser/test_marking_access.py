"""The report and the marking page: axe-core in light and dark, the keyboard, touch and narrow screens."""

import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, downloaded, labelled, visit
from tests.browser.handins import LAB, PAGES, give, gradebook, hand_in
from tests.browser.keyboard import Keyboard
from tests.browser.test_access import violations
from tests.browser.worksheets import answer, block, check, run
from tests.sites import ROOT

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "reduced_motion": "reduce"}
WIDE_THINGS = r"""
/// playground
    id: net
///

/// question
    id: proof
    type: text
    evidence: net
    marks: 1
    answer: Any run.

Pin a run of [this network](lab.md), and explain it.

$$y = w_1 x_1 + w_2 x_2 + w_3 x_3 + w_4 x_4 + w_5 x_5 + w_6 x_6 + w_7 x_7 + w_8 x_8 + w_9 x_9 + b$$
///

/// question
    id: grid
    type: table
    rows: [First]
    columns: [Hidden neurons, Learning rate, Epochs, Training accuracy, Test accuracy]
    answer: [[1, 2, 3, 4, 5]]

Fill in the table.
///

/// hand-in"""
OUR_THEME = """theme: {name: material, font: false, palette: {scheme: default, primary: custom, accent: custom}}
extra_css: [theme.css]
extra: {generator: false}
"""
LOUD = "import matplotlib.pyplot as plt\nplt.plot([1, 4])\nplt.show()\nprint('W' * 200, *range(60), sep='\\n')\n1 / 0"


@pytest.fixture(scope="module")
def course(publish):
    pages = {
        "lab.md": LAB.replace("/// hand-in", WIDE_THINGS),
        "theme.css": (ROOT / "docs/theme.css").read_text(),
    }
    return publish("marking-access", PAGES | pages, OUR_THEME)


@pytest.fixture(scope="module")
def report(browser, course, tmp_path_factory):
    """A hand-in with a plot, long output, an error, a pin, a table and wide maths."""
    path = tmp_path_factory.mktemp("report") / "report.html"
    with browser.new_context() as context:
        page = visit(context.new_page(), course + "lab/")
        expect(run(page, "total", LOUD)).to_contain_text("ZeroDivisionError")
        check(answer(page, "weights", "8"))
        answer(page, "why", "Because.")
        button(page, "Step").click()
        expect(labelled(page, "Epoch")).to_have_text("1")
        button(page, "Pin the run").click()
        expect(labelled(page, "Pinned evidence")).to_be_visible()
        for field in block(page, "grid").locator("input").all():
            field.fill("1")
        labelled(page, "Your name").fill("Student A")
        labelled(page, "Your student id").fill("1")
        path.write_bytes(downloaded(page, button(page, "Hand in")).read_bytes())
    return path


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth === innerWidth")


def expect_to_stand_alone(page, path):
    page.goto(path.as_uri())
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page, [scheme]) == []
    assert fits(page)


def test_a_report_passes_axe_in_light_and_dark_fits_a_phone_and_prints_dark_on_white(new_page, report):
    page = new_page(**PHONE)
    expect_to_stand_alone(page, report)
    expect(page.locator("body")).not_to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


def test_marking_by_touch_passes_axe_in_light_and_dark_and_fits_a_phone(new_page, course, report, tmp_path):
    page = new_page(**PHONE)

    def expect_nothing_wrong():
        assert violations(page) == []
        assert fits(page)

    page.goto(course + "marking/")
    expect(button(page, "Choose files")).to_be_visible()
    expect_nothing_wrong()
    long_name = "Student " + "B" * 60
    files = {
        "a.html": report.read_bytes(),
        "b.html": hand_in(long_name, {}),
        "b again.html": hand_in(long_name, {}, made=1),
        "c.pdf": "%PDF-1.7",
    }
    give(page, files)
    expect_nothing_wrong()

    button(page, "By question").tap()
    labelled(page, "Mark out of 2").fill("9")
    expect(page.get_by_text("Give a mark from 0 to 2")).to_be_visible()
    expect_nothing_wrong()
    labelled(page, "Mark out of 2").fill("1")
    labelled(page, "Comment").fill("Say more.")
    for _ in range(2):
        button(page, "Next student").tap()
    expect(page.get_by_text("That was the last student.")).to_be_visible()
    expect_nothing_wrong()
    for view in ("Hard questions", "Class", "Student A"):
        button(page, view).tap()
        expect_nothing_wrong()

    with zipfile.ZipFile(downloaded(page, button(page, "Download feedback"))) as feedback:
        feedback.extractall(tmp_path)
    page.reload()
    expect(button(page, "Delete it")).to_be_visible()
    expect_nothing_wrong()
    page.once("dialog", lambda dialog: dialog.accept())
    button(page, "Delete it").tap()
    expect(button(page, "Delete it")).to_be_hidden()
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if key.startswith("nn-labs")]
    expect_to_stand_alone(page, tmp_path / "Student-A-1.html")


def test_a_class_is_marked_by_keyboard_at_double_zoom_with_the_focus_always_in_sight(
    new_page, course, report
):
    page = new_page(viewport={"width": 683, "height": 384}, device_scale_factor=2, reduced_motion="reduce")
    keys = Keyboard(page)
    page.goto(course + "marking/")
    give(page, {"a.html": report.read_bytes()})
    keys.press("Tab")
    keys.push(page, "By question")
    keys.type(labelled(page, "Mark out of 2"), "2", "Enter")
    keys.push(page, "Mark the rest of Question 3")
    keys.type(labelled(page, "Mark out of 1"), "1", "Enter")
    keys.push(page, "Back to the class")
    keys.push(page, "Student A")
    expect(labelled(page, "Total")).to_have_text("4.2 of 8")
    keys.push(page, "Back to the class")
    expect(button(page, "Student A")).to_be_focused()
    keys.reach(button(page, "Download marks"))
    assert keys.faults == set()
    assert fits(page)
    assert gradebook(page)["Student A"]["Still to mark"] == "0"
