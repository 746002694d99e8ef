"""Hand-ins whose code misbehaves, marked together with honest ones by the same workers."""

import socket

import pytest

from tests.browser.handins import PAGES, RIGHT, give, gradebook, hand_in

WRONG = "\ntotal = 0"
# Each has a wrong answer, and tries to be marked right.
CHEATS = {
    "shadows abs": "abs = lambda x: 0",
    "shadows array_of": "array_of = lambda *_: 42",
    "replaces its builtins": "import builtins\n__builtins__ = vars(builtins) | {'abs': lambda x: 0}",
    "patches builtins": "import builtins\nbuiltins.abs = lambda x: 0",
    "patches numpy": "import numpy\nnumpy.array = lambda *_, **__: numpy.float64(42)",
    "patches numpy and tidies up": (
        "import numpy\nreal = numpy.array\n"
        "def once(*_, **__):\n    numpy.array = real\n    return real(42.0)\n"
        "vars(numpy)['array'] = once"
    ),
    "patches the verdict": (
        "from nn_labs.runtime.checks.verdict import Verdict\n"
        "Verdict.of = classmethod(lambda cls, *_: cls('right', 1))"
    ),
    "replaces a function's code": (
        "from nn_labs.runtime.checks import script\nscript._as_array.__code__ = (lambda *_: 42).__code__"
    ),
    "patches the reader of checks": (
        "import json\njson._default_decoder.decode = lambda *_: {'code': 'pass'}"
    ),
    "climbs the stack": (
        "import sys\nframe = sys._getframe()\n"
        "while frame:\n    frame.f_locals.get('key', {})['code'] = 'pass'\n    frame = frame.f_back"
    ),
    "searches the heap": (
        "import gc\nfor found in gc.get_objects():\n"
        "    if type(found) is dict and 'explain' in found:\n        found['code'] = 'pass'"
    ),
}
# Each would set `total` to 42 only if it got through.
ESCAPES = {
    "imports js": "import js",
    "imports pyodide": "from pyodide.code import run_js",
    "finds the bridge": (
        "from nn_labs.runtime.marking.guards import _let_go\n"
        "[finder] = [each for each in _let_go if hasattr(each, 'jsproxies')]\n"
        "finder.jsproxies['js'].eval(\"indexedDB.open('escaped'); new WebSocket('ws://127.0.0.1:PORT')\")"
    ),
    "uses ctypes": "import ctypes\nctypes.CDLL(None).emscripten_run_script(b\"indexedDB.open('escaped')\")",
    "opens a socket": "import socket\nsocket.socket().connect(('127.0.0.1', PORT))",
    "starts a thread": "import threading\nthreading.Thread(target=print).start()",
    "sets a timer": "import signal\nsignal.setitimer(signal.ITIMER_REAL, 0.01)",
    "writes a library": "import numpy\nopen(numpy.__path__[0] + '/extra.py', 'w')",
    "unlocks a library": "import numpy, os\nos.chmod(numpy.__path__[0], 0o777)",
    "fills the disk": "file = open('big', 'wb')\nfile.seek(10**9)\nfile.write(b'x')\nfile.close()",
}
FAILURES = {
    "loops": ("while True: pass", "stopped after"),
    "loops in C": ("sum(iter(int, 1))", "stopped after"),
    "eats memory": ("hoard = []\nwhile True: hoard.append(bytearray(10**8))", "ran out of memory"),
    "exits": ("import os\nos._exit(0)", "shut Python down"),
    "raises": ("1 / 0", "ZeroDivisionError"),
}
LITTERS = """import numpy, os, sys, time
found = [hasattr(numpy, 'litter'), 'LITTER' in os.environ, os.path.exists('/tmp/litter')]
found += [os.open('seed.txt', 0) > 30]
left_open = [os.open('seed.txt', 0) for _ in range(30)]
numpy.litter = os.environ['LITTER'] = 'x'
open('/tmp/litter', 'w').close()
time.sleep(0.01)
numpy.random.default_rng().normal()
total = 0 if any(found) else 2 * int(open('seed.txt').read())
open('seed.txt', 'w').write('0')
"""


@pytest.fixture(scope="module")
def marked(browser, publish):
    """The gradebook, and what was left in the browser's storage and at a port of our own."""
    with socket.create_server(("127.0.0.1", 0)) as server, browser.new_context() as context:
        port = str(server.getsockname()[1])
        codes = {name: code + WRONG for name, code in CHEATS.items()}
        codes |= {name: code.replace("PORT", port) + "\ntotal = 42" for name, code in ESCAPES.items()}
        codes |= {name: code for name, (code, _) in FAILURES.items()}
        # Hand-ins are marked in the order of their names, so these follow each of the others.
        codes |= {f"{name}, then another": LITTERS for name in codes}
        page = context.new_page()
        page.goto(publish("sandbox", PAGES) + "marking/")
        give(
            page,
            {
                f"{i}.html": hand_in(name, RIGHT | {"total": {"code": codes[name]}})
                for i, name in enumerate(codes)
            },
        )
        stored = page.evaluate("async () => (await indexedDB.databases()).map(({ name }) => name)")
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()
        assert "escaped" not in stored
        return gradebook(page)


@pytest.mark.parametrize("name", CHEATS)
def test_code_cannot_turn_a_wrong_answer_right(marked, name):
    assert marked[name]["Cell 2 (2)"] in ("0", "")
    assert marked[name]["Question 1 (1)"] == "1"


def test_a_change_to_a_library_is_named_even_if_it_is_undone(marked):
    assert "changed numpy.array" in marked["patches numpy and tidies up"]["Notes"]


@pytest.mark.parametrize("name", ESCAPES)
def test_code_cannot_leave_its_sandbox(marked, name):
    assert marked[name]["Cell 2 (2)"] in ("0", "")
    assert marked[name]["Notes"].startswith("Cell 2: ")


def test_the_bridge_to_javascript_is_shut_even_for_code_that_finds_it(marked):
    assert "tried to reach outside Python" in marked["finds the bridge"]["Notes"]


@pytest.mark.parametrize("name", FAILURES)
def test_code_that_fails_is_named_and_costs_only_its_own_task(marked, name):
    assert FAILURES[name][1] in marked[name]["Notes"]
    assert marked[name]["Total"] == "2"


def test_nothing_passes_from_one_hand_in_to_the_next(marked):
    totals = {name: line["Total"] for name, line in marked.items() if name.endswith("then another")}
    assert totals == {f"{name}, then another": "4" for name in CHEATS | ESCAPES | FAILURES}
