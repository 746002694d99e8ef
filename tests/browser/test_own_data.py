import io
import re
import runpy

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, exported, labelled, train_to, visit
from tests.browser.worksheets import block, check

CENTRES = {"oak": (100, 1), "<i>elm</i>": (300, 1), "Éire ash": (200, 5)}
RNG = np.random.default_rng(0)
ROWS = [
    [f"t{i}", round(x + RNG.normal(0, 10), 1), round(y + RNG.normal(0, 0.2), 2), ["wet", "dry"][i % 2], name]
    for i in range(120)
    for name, (x, y) in [list(CENTRES.items())[i % 3]]
]
HEADER = ["id", "height", "girth", "soil", "tree"]


def as_text(separator=";", decimal=","):
    lines = [HEADER, *ROWS, ["t999", "NA", 1.0, "wet", "oak"]]
    return "\r\n".join(separator.join(str(value).replace(".", decimal) for value in line) for line in lines)


def choose(scope, name, contents):
    scope.locator(".nn-own input[type=file]").set_input_files(
        {"name": name, "mimeType": "", "buffer": contents}
    )


def test_a_table_is_previewed_trained_on_swept_exported_and_kept(page, site):
    visit(page, site + "playground/")
    choose(page, "trees.csv", as_text().encode("cp1252"))
    expect(page.locator(".nn-preview")).to_contain_text(re.compile("121 rows, 5 columns.*Left out 1 of 121"))
    expect(labelled(page, "id is a feature")).to_be_disabled()
    labelled(page, "soil is a feature").uncheck()
    expect(labelled(page, "Feature soil = wet")).to_have_count(0)
    train_to(page, 400)
    expect(labelled(page, "Test accuracy")).to_have_text("100.0%")
    expect(page.locator(".nn-confusion tbody th")).to_have_text(sorted(CENTRES, key=str.casefold))
    expect(page.locator(".nn-confusion .nn-miss")).to_have_count(0)
    expect(page.get_by_text("the commonest class")).to_be_visible()

    script = runpy.run_path(exported(page, "numpy script"))
    assert [script["CLASSES"][i] for i in script["predict"](list(CENTRES.values())).argmax(axis=1)] == list(
        CENTRES
    )

    button(page, "Repeat this").click()
    labelled(page, "Goal: test loss below").fill("0.2")
    button(page, "Run sweep").click()
    expect(page.locator(".nn-variant")).to_contain_text(
        re.compile(r"(1\d|20) of 20 reached the goal \(likely")
    )

    labelled(page, "Target").select_option("height")
    expect(page.get_by_text("Always guessing the training mean")).to_be_visible()
    expect(page).to_have_url(re.compile("ownData=true"))
    page.reload()
    expect(page.get_by_text("Always guessing the training mean")).to_be_visible()
    expect(page.locator(".nn-data .nn-heading")).to_contain_text("trees.csv")


def test_a_workbook_a_paste_and_a_drop_all_open(page, site):
    visit(page, site + "playground/")
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [HEADER, *ROWS]:
        book.active.append(row)
    book.save(file)
    choose(page, "trees.xlsx", file.getvalue())
    expect(page.locator(".nn-preview")).to_contain_text("trees.xlsx: 120 rows")

    labelled(page, "Paste a table").fill(as_text("\t", "."))
    labelled(page, "Paste a table").blur()
    expect(page.locator(".nn-preview")).to_contain_text("pasted.txt: 121 rows")
    page.locator(".nn-network").evaluate(
        """(target, text) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "dropped.csv"));
          target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
        }""",
        as_text(",", "."),
    )
    expect(page.locator(".nn-preview")).to_contain_text("dropped.csv: 121 rows")


def test_a_file_that_cannot_be_used_says_why_and_leaves_the_run(page, site):
    visit(page, site + "playground/")
    train_to(page, 5)
    choose(page, "huge.csv", b"1,2\n" * 7_000_000)
    expect(page.locator(".nn-own")).to_contain_text("huge.csv is 28 MB, and the limit is 25 MB")
    choose(page, "unclear.csv", b"a;b\n1,234;x\n2,345;y\n3,456;x\n4,567;y\n".replace(b",", b"."))
    expect(page.locator(".nn-own .nn-problem")).to_contain_text("1.234")
    expect(labelled(page, "Epoch")).to_have_text("5")
    labelled(page, "Decimal mark").select_option("point")
    expect(page.locator(".nn-preview")).to_contain_text("4 rows")


PINNED = """---
worksheet: own
---
/// playground
    id: net
///

/// question
    id: best
    type: evidence
    evidence: net

```python solution
pin()
```

```python check
assert pins(below=0.1)[-1].dataset == "own", "Use your own data."
```
///
"""


@pytest.mark.parametrize("source", ["painted", "table"])
def test_own_data_can_be_pinned_and_checked_after_a_reload(page, publish, source):
    visit(page, publish(f"own-{source}", {"index.md": PINNED}))
    if source == "table":
        choose(page, "trees.csv", as_text().encode())
        expect(page.locator(".nn-preview")).to_contain_text("121 rows")
    else:
        button(page, "Own data").click()
        button(page, "Paint points").click()
        for brush, down in (("A", 0.75), ("B", 0.1)):
            button(labelled(page, "Brush"), brush).click()
            box = page.locator(".nn-picture").bounding_box()
            page.mouse.move(box["x"] + 50, box["y"] + down * box["height"])
            page.mouse.down()
            page.mouse.move(box["x"] + box["width"] - 20, box["y"] + down * box["height"], steps=20)
            page.mouse.up()
        page.wait_for_function(
            "JSON.parse(localStorage['nn-labs/trial/own/net']).work.data.painted.length === 44"
        )
    train_to(page, 500)
    button(page, "Pin the run").click()
    expect(page.locator(".nn-pins")).to_contain_text("trees.csv" if source == "table" else "Painted points")
    if source == "table":  # another file under the same name must not change what the pin is judged on
        choose(page, "trees.csv", b"a,b\n1,x\n2,y\n3,x\n4,y\n")
        expect(page.locator(".nn-preview")).to_contain_text("4 rows")
    page.reload()
    check(block(page, "best"))
