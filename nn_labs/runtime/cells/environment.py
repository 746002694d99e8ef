"""Makes the browser's Python behave as a student expects: plots, notebook imports, `input` and `sleep`."""

import builtins
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from nn_labs.runtime.cells import output

_sleep = time.sleep


def _sleep_lightly(seconds: float) -> None:
    """Stop is only heard between lines of Python."""
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        _sleep(0.001)


def _no_input(prompt: object = "") -> str:
    raise RuntimeError(
        "A cell cannot wait for typing. Put the value in the code instead, as in epochs = 100."
    )


@cache
def _stand_ins(package: str) -> dict[str, ModuleType]:
    if package == "matplotlib":
        from nn_labs.runtime.plotting import modules

        return modules(lambda figure: output.current().show({"figure": figure}))
    from nn_labs.runtime.cells import ipython

    display = ModuleType("IPython.display")
    vars(display).update({name: getattr(ipython, name) for name in ipython.__all__})
    return {"IPython": ModuleType("IPython"), "IPython.display": display}


class _StandInImporter:
    """Answers `import matplotlib` and `import IPython` with ours, which load only if they are asked for."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package = name.partition(".")[0]
        if package in ("matplotlib", "IPython") and name in _stand_ins(package):
            return ModuleSpec(name, self, is_package=name == package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _stand_ins(spec.name.partition(".")[0])[spec.name]

    def exec_module(self, module: ModuleType) -> None:
        pass


@contextmanager
def student_environment() -> Iterator[None]:
    """Where students' code, and checks on it, run. Figures that were never shown are shown at the end."""
    importer: Any = _StandInImporter()
    before = builtins.input, time.sleep, sys.dont_write_bytecode
    # A cached .pyc could hide an edit to a file cell that is made within the same second.
    builtins.input, time.sleep, sys.dont_write_bytecode = _no_input, _sleep_lightly, True  # type: ignore[assignment]
    sys.meta_path.insert(0, importer)
    try:
        yield
    finally:
        sys.meta_path.remove(importer)
        builtins.input, time.sleep, sys.dont_write_bytecode = before
        if plotting := sys.modules.get("nn_labs.runtime.plotting"):
            for figure in plotting.open_figures():
                output.current().show({"figure": figure})
