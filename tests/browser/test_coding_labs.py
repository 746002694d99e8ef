"""Labs 4 and 5, and what they rest on: file cells and `watch`."""

import subprocess
import sys

from playwright.sync_api import expect

from nn_labs.proof import solved_work
from tests.browser.actions import button, downloaded, labelled, visit
from tests.browser.worksheets import answer, block, check, run, write
from tests.labs.networks import BUGGY
from tests.labs.sheets import lab

TRAINING_MS = 120_000

CELLS = """---
worksheet: own
---
/// cell
    id: file
    file: model.py

```python
def predict(x):
    return x[:, 0]
```
///

/// cell
    id: use

```python
import numpy as np
from model import predict
from nn_labs import watch

X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
watch(predict, X, [0, 0, 1, 1])
```
///

/// hand-in
///
"""

# The colour of a canvas or an image at a place, given as shares of its width and height.
_COLOUR_AT = """(picture, [across, down]) => {
  const context = new OffscreenCanvas(100, 100).getContext("2d");
  context.drawImage(picture, 0, 0, 100, 100);
  const [red, , blue, alpha] = context.getImageData(100 * across, 100 * down, 1, 1).data;
  return alpha && (blue > red ? "blue" : "orange");
}"""


def sides_of(scope):
    picture = scope.get_by_role("img", name="The model's output")
    return [picture.evaluate(_COLOUR_AT, [across, 0.45]) for across in (0.2, 0.9)]


def solve(page, name):
    """Do every task from the top, pressing each Check."""
    work = solved_work(lab(name))
    for spec in lab(name).specs():
        id, given = spec["id"], work.get(spec["id"], {})
        if "code" in given:
            write(page, id, given["code"])
        elif isinstance(given.get("answer"), dict):
            entries = [text for row in given["answer"].values() for text in row.values()]
            for field, text in zip(block(page, id).get_by_role("textbox").all(), entries, strict=True):
                field.fill(text)
        elif "answer" in given:
            answer(page, id, given["answer"])
        if spec.get("automatic"):
            check(block(page, id))


def test_lab_4_goes_from_start_to_full_marks_and_its_tests_pass_on_a_laptop(page, site, tmp_path):
    visit(page, site + "labs/numerical-training/")
    check(block(page, "nn"), "Step 1")
    check(write(page, "nn", BUGGY["no biases"][0]), "b2 never changes")
    run(page, "tests")
    expect(block(page, "tests").locator(".nn-feedback")).to_contain_text("b1 never changes")
    solve(page, "numerical-training")
    expect(labelled(page, "Marks")).to_have_text("31 of 31 marks")
    expect(block(page, "tests").locator(".nn-result")).to_contain_text("✓ test_learns_xor")
    expect(run(page, "full-run").get_by_role("img")).to_be_visible(timeout=TRAINING_MS)
    expect(block(page, "full-run")).to_contain_text('always "X wins" 79.5%')

    for id, name in (("nn", "nn.py"), ("tests", "test_nn.py")):
        (tmp_path / name).write_bytes(
            downloaded(page, button(block(page, id), f"Download {name}")).read_bytes()
        )
    laptop = subprocess.run([sys.executable, "-m", "pytest"], cwd=tmp_path, capture_output=True, text=True)
    assert "8 passed" in laptop.stdout


def test_lab_5_goes_from_start_to_full_marks(page, site):
    visit(page, site + "labs/backpropagation/")
    solve(page, "backpropagation")
    expect(labelled(page, "Marks")).to_have_text("19 of 19 marks")
    expect(block(page, "circle").locator(".nn-watch")).to_contain_text("100.0%")
    expect(run(page, "race").get_by_role("img")).to_be_visible(timeout=TRAINING_MS)


def test_a_change_to_a_file_shows_in_the_next_picture_which_is_kept_and_handed_in(page, publish, new_page):
    visit(page, publish("own", {"index.md": CELLS}))
    expect(run(page, "use")).to_contain_text("100.0%")
    assert sides_of(page) == ["orange", "blue"]
    write(page, "file", "def predict(x):\n    return 1 - x[:, 0]")
    expect(run(page, "use").get_by_role("definition").last).to_have_text("0.0%")
    assert sides_of(page) == ["blue", "orange"]

    expect(button(block(page, "use"), "Run")).to_be_visible()
    labelled(page, "Your name").fill("Student A")
    report = new_page()
    report.set_content(downloaded(page, button(page, "Hand in")).read_text(encoding="utf-8"))
    assert sides_of(report) == ["blue", "orange"]
    page.reload()
    expect(page.get_by_role("definition").last).to_have_text("0.0%")
    assert sides_of(page) == ["blue", "orange"]


def test_a_watched_loop_redraws_one_picture_until_it_is_stopped(page, publish):
    visit(page, publish("own", {"index.md": CELLS}))
    code = "from nn_labs import watch\n"
    code += "for n in watch(lambda x: x[:, 0], [[0, 0], [1, 1]], [0, 1], 1e9): pass"
    epoch = run(page, "use", code).get_by_role("definition").first
    expect(epoch).to_be_visible()
    canvas = page.get_by_role("img", name="The model's output").element_handle()
    for _ in range(3):
        expect(epoch).not_to_have_text(epoch.inner_text())
    button(block(page, "use"), "Stop").click()
    expect(block(page, "use")).to_contain_text("Stopped. Your variables are kept.")
    assert canvas.evaluate("canvas => canvas.isConnected")
    expect(page.locator(".nn-watch")).to_have_count(1)
