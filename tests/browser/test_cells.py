import re

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, labelled, python_ready, visit
from tests.browser.worksheets import block, check, run, write

CELLS = "---\nworksheet: cells\n---\n# Cells\n" + "".join(
    f"\n/// cell\n    id: {id}\n\n```python\npass\n```\n///\n" for id in "abc"
)


@pytest.fixture(scope="module")
def url(publish):
    return publish(
        "cells", {"index.md": CELLS + "\n/// video\n    youtube: bxe2T-V8XRs\n    title: A film\n///\n"}
    )


@pytest.fixture
def sheet(page, url):
    return visit(page, url)


def test_a_cell_runs_what_it_needs_and_shows_its_value_or_its_own_traceback(sheet):
    write(sheet, "a", "import numpy as np\nx = 20")
    write(sheet, "b", "print('<b>hi</b>')\nx + 1").locator(".cm-content").press("Shift+Enter")
    expect(block(sheet, "b").locator(".nn-result")).to_have_text("<b>hi</b>\n21")
    write(sheet, "a", "import numpy as np\nx = 40")
    expect(run(sheet, "b")).to_contain_text("41")

    error = run(sheet, "c", "def f():\n    return np.linalg.inv(np.zeros((2, 2)))\nf()")
    expect(error).to_have_text(
        re.compile(
            r"^Cell 3, line 3\s+f\(\)\s+Cell 3, line 2, in f\s+return .*\s+\S*LinAlgError: Singular matrix$"
        )
    )

    button(sheet, "Restart").click()
    expect(run(sheet, "c", "'x' in globals()")).to_have_text("False")
    button(sheet, "Run all").click()
    expect(block(sheet, "c").locator(".nn-result")).to_have_text("True")


def test_completion_offers_what_python_knows(sheet):
    expect(run(sheet, "a", "import numpy as np")).to_contain_text("Done")
    write(sheet, "b", "").locator(".cm-content").press_sequentially("np.linspa")
    expect(sheet.get_by_role("option", name="linspace")).to_be_visible()


def test_stop_ends_any_loop_and_keeps_the_variables(sheet):
    expect(run(sheet, "a", "kept = []")).to_contain_text("Done")
    loops = [
        "while True: pass",
        "while True: print('again')",
        "import time; time.sleep(1000)",
        "while True:\n  try:\n    while True: pass\n  except: pass",
    ]
    for done, loop in enumerate(loops, start=1):
        output = run(sheet, "b", f"kept.append(1)\nprint('started')\n{loop}")
        expect(output).to_contain_text("started")
        if "again" in loop:
            expect(output).to_contain_text("cut here")
        button(block(sheet, "b"), "Stop").click()
        expect(output).to_contain_text("Stopped. Your variables are kept.")
        expect(run(sheet, "c", f"len(kept), {done}")).to_have_text(f"({done}, {done})")


def test_code_that_is_stuck_in_c_or_crashes_python_costs_only_the_variables(sheet):
    output = run(sheet, "a", "n = 1\nprint('started')\nsum(range(10**9), start=0.5) + sum(iter(int, 1))")
    expect(output).to_contain_text("started")
    button(block(sheet, "a"), "Stop").click()
    expect(output).to_contain_text("Python was restarted")
    expect(run(sheet, "b", "n")).to_contain_text("is made in Cell 1")

    crash = "import functools\n@functools.cache\ndef f(n): return f(n + 1)\n"
    crash += "import sys; sys.setrecursionlimit(10**6)\nf(0)"
    expect(run(sheet, "b", crash)).to_contain_text(re.compile("Python crashed|RecursionError"))
    python_ready(sheet)
    expect(run(sheet, "c", "6 * 7")).to_have_text("42")


def test_common_dead_ends_each_get_a_helpful_result(sheet):
    expect(run(sheet, "a", "kept = 5")).to_contain_text("Done")
    for code, help in {
        "def f(): f()\nf()": "keeps calling itself",
        "input('name?')": "cannot wait for typing",
        "import pandas": "pandas is not part of this page's Python",
        "!pip install torch": "for Jupyter",
        "grown = []\nwhile True: grown.append(bytes(10**8))": "more memory than this page has",
        "import matplotlib.pyplot as plt\nplt.violinplot([1])": "violinplot",
    }.items():
        expect(run(sheet, "b", code)).to_contain_text(help)
    expect(run(sheet, "c", "kept")).to_have_text("5")


def test_videos_and_html_from_a_notebook_fetch_and_run_nothing_until_clicked(sheet):
    markup = "<p>Hello</p><img src=x onerror=parent.ran=1><script>parent.ran=1</script>"
    output = run(
        sheet,
        "a",
        f"from IPython.display import HTML, YouTubeVideo\ndisplay(HTML('{markup}'))\nYouTubeVideo('UJwK6jAStmg')",
    )
    expect(output.frame_locator("iframe").get_by_text("Hello")).to_be_visible()
    expect(output.get_by_role("button", name="YouTube video")).to_be_visible()
    assert sheet.evaluate("window.ran") is None
    expect(sheet.locator("iframe[src]")).to_have_count(0)
    # The page's own policy keeps the player from loading, so this test asks YouTube for nothing.
    sheet.evaluate("""document.head.append(Object.assign(document.createElement("meta"),
        {httpEquiv: "Content-Security-Policy", content: "frame-src 'none'"}))""")
    sheet.get_by_role("button", name="A film").click()
    expect(sheet.locator("iframe[src]")).to_have_attribute("src", re.compile("/embed/bxe2T-V8XRs"))


def test_a_cell_opens_an_added_file_after_a_reload_too(sheet):
    files = sheet.get_by_role("region", name="Files")
    files.locator("input").set_input_files({"name": "random.py", "mimeType": "text/plain", "buffer": b"1/0"})
    expect(files).to_contain_text("is code, not data")
    files.locator("input").set_input_files(
        {"name": "né.csv", "mimeType": "text/csv", "buffer": b"1,2\n3,4\n"}
    )
    expect(files).to_contain_text("Added.")
    sheet.reload()
    expect(
        run(sheet, "a", "import numpy as np\nprint(np.loadtxt('né.csv', delimiter=',').sum())")
    ).to_have_text("10.0")


def test_feedback_stays_in_sight_while_the_code_is_mended_but_earns_nothing(page, site):
    visit(page, site + "labs/forward-propagation/")
    check(write(page, "normalise", "X_norm = X / 10\ny_norm = y / 93"), "Partly right")
    cell = write(page, "normalise", "X_norm = X / 10\ny_norm = y / 100")
    expect(cell).to_contain_text("Before your change: 93 is the best of these three")
    expect(labelled(page, "Marks")).to_have_text("0 of 17 marks")
    check(cell)
    expect(cell).not_to_contain_text("Before your change")


def test_a_check_says_when_it_is_waiting_for_python(new_page, site):
    page = new_page(service_workers="block")
    page.route("**/*.pack", lambda route: None)
    page.goto(site + "labs/simple-model/")
    check(block(page, "sum"), "Waiting for Python")
    button(block(page, "sum"), "Stop").click()
    expect(button(block(page, "sum"), "Check")).to_be_visible()
