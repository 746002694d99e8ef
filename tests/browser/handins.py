"""A small worksheet to hand in, and ways to read and move hand-ins."""

import json
import re
from pathlib import Path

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

PAGES = {"lab.md": LAB, "seed.txt": "21"}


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
