"""Runs in the browser as Python starts, and spares Pyodide imports that our pages have no use for.

Pyodide sets up an event loop and a package installer at every start, which is much of its time. It gets
stand-ins for those modules instead. Any later import finds the real ones.
"""

import sys
from collections import UserString

_STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": UserString("/lib/python3.14/site-packages"),
        "DSO_DIR": UserString("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
}


def _add_stand_ins() -> None:
    for name, attributes in _STAND_INS.items():
        sys.modules[name] = type(sys)(name)
        vars(sys.modules[name]).update(attributes)


def remove_stand_ins() -> None:
    for name in _STAND_INS:
        del sys.modules[name]


if sys.platform == "emscripten":
    _add_stand_ins()
