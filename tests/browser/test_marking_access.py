"""The report and the marking page: axe-core, the keyboard, and narrow screens."""

from tests.browser import handins
from tests.browser.actions import button
from tests.browser.test_access import violations


def test_axe_finds_nothing_in_a_report_or_in_marking(page, publish):
    page.goto((handins.FIXTURES / "hand-in-format-1.html").as_uri())
    assert violations(page) == []
    page.goto(publish("access", handins.PAGES, "extra: {generator: false}") + "marking/")
    handins.give(page, {"a.html": handins.hand_in("Student A", handins.RIGHT), "b.pdf": "%PDF-1.7"})
    for view in ("Class", "Student A", "By question", "Hard questions"):
        button(page, view).first.click()
        assert violations(page, ["default"]) == []  # this course has no dark theme
