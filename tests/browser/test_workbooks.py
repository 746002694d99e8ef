"""The library that reads workbooks is compiled code, which a browser and the marking sandbox must both load."""

import io
from base64 import b64encode

import openpyxl
from playwright.sync_api import expect

from tests.browser.actions import button, visit
from tests.browser.handins import PAGES, RIGHT, give, gradebook, hand_in


def workbook(**cells):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["a", "b"], [20, 1], [22, 2]):
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(file)
    return file.getvalue()


def test_a_value_far_from_the_table_is_refused_and_the_next_workbook_opens(page, site):
    visit(page, site + "playground/")
    button(page, "Own data").click()
    for contents, shown in ((workbook(CQ1000000=1), "Copy the table alone"), (workbook(), "2 rows")):
        page.locator(".nn-own input[type=file]").set_input_files(
            {"name": "a.xlsx", "mimeType": "", "buffer": contents}
        )
        expect(page.locator(".nn-own")).to_contain_text(shown)


def test_code_that_reads_a_workbook_is_marked(page, publish):
    code = (
        "import base64, nn_labs\n"
        f"total = nn_labs.read_table(base64.b64decode({b64encode(workbook())}))['a'].values.sum()"
    )
    page.goto(publish("workbooks", PAGES) + "marking/")
    give(page, {"a.html": hand_in("Student A", RIGHT | {"total": {"code": code}})})
    line = gradebook(page)["Student A"]
    assert (line["Cell 2 (2)"], line["Notes"]) == ("2", "")
