"""A small worksheet to hand in, and ways to read and move hand-ins."""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from nn_labs.worksheet.parse import parse
from tests.browser.actions import button, downloaded, labelled

FIXTURES = Path(__file__).parents[1] / "fixtures"

# The fixtures of format 1 are work on this worksheet, so its ids must stay.
LAB = """---
worksheet: lab
files: [seed.txt]
---
# A small lab

## Code

/// cell
    id: tools
    file: tools.py

Write `double`.

```python
def double(x):
    return ...
```

```python solution
def double(x):
    return x + x
```

```python check
import tools
assert close(tools.double(2), 4), "Twice 2 is 4."
```

```python hidden
import tools
award(0.5)
assert close(tools.double(5), 10), "It has to work beyond the published example."
```
///

/// cell
    id: total
    marks: 2

Make `total`, which is $2 \\times 21$.

```python
total = ...
```

```python solution
total = 42
```

```python check
assert abs(array_of("total", ()) - 42) < 1e-9, "That is not twice 21."
```
///

## Questions

/// question
    id: weights
    type: number
    answer: 8
    mistakes:
      12: That counts the biases too.

How many weights join 2 inputs to 4 neurons?
///

/// question
    id: why
    type: text
    marks: 2
    answer: Because of the model answer.

Why?
///

/// hand-in
    student_id: true
    partners: 1
    who_did_what: true
///
"""

PAGES = {"lab.md": LAB, "seed.txt": "21", "marking.md": "# Marking\n\n/// marking\n///\n"}
VERSIONS = {
    spec["id"]: spec["version"]
    for spec in parse("lab.md", LAB.replace("files: [seed.txt]", "")).specs()
    if "version" in spec
}
RIGHT = {
    "tools": {"code": "def double(x):\n    return 2 * x"},
    "total": {"code": "total = 42"},
    "weights": {"answer": "8"},
}


def data_in(path):
    return json.loads(re.search(r'id="nn-labs-hand-in">(.*)</script>', path.read_text(encoding="utf-8"))[1])


def drop(page, path):
    page.evaluate(
        """([name, text]) => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], name));
          const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
          document.querySelector("h1").dispatchEvent(drop);
        }""",
        [path.name, path.read_text(encoding="utf-8")],
    )


def hand_in(name, work, *, partners=(), made=1_800_000_000_000, **parts):
    """The text of a hand-in of the small worksheet, with only its data. `work` is by block."""
    data = {
        "format": 1,
        "course": "trial",
        "worksheet": "lab",
        "made": made,
        "students": [{"name": each, "id": ""} for each in (name, *partners)],
        "who_did_what": "",
        "versions": VERSIONS,
        "entries": {id: {"format": 1, "saved": made, "work": given} for id, given in work.items()},
        "outputs": {},
        "files": {},
    }
    embedded = json.dumps(data | parts).replace("<", r"\u003c")
    return f'<!doctype html><script type="application/json" id="nn-labs-hand-in">{embedded}</script>'


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def payloads(files):
    return [
        {"name": name, "mimeType": "text/html", "buffer": data if isinstance(data, bytes) else data.encode()}
        for name, data in files.items()
    ]


def give(page, files):
    """Give the marking page {name: contents}, and wait until it has marked them."""
    page.locator("input[type=file][multiple]").set_input_files(payloads(files))
    expect(page.get_by_text("Reading…")).to_have_count(0, timeout=120_000)
    expect(labelled(page, "Progress")).to_have_text(re.compile(r"Marked (\d+) of \1 "), timeout=240_000)


def gradebook(page):
    """Its lines, by name."""
    with downloaded(page, button(page, "Download marks")).open(encoding="utf-8-sig", newline="") as file:
        return {line["Name"] or line["File"]: line for line in csv.DictReader(file)}
