"""Stands between a student's code and the checks that share its interpreter.

The sandbox keeps code inside its own interpreter, and that is a boundary. These are only guards: they refuse or
report the known ways of reaching a check. docs/manual/marking.md says what that does and does not prove.
"""

import builtins
import gc
import sys
from collections.abc import Iterator
from importlib import machinery
from types import FrameType, FunctionType, ModuleType
from typing import Any

from nn_labs.runtime.wire import Json

_RELIED_ON = ("builtins", "numpy", "nn_core", "nn_labs", "math", "json", "zlib", "binascii", "contextlib")
_OWN_TO_CHANGE = "nn_labs.runtime.plotting"  # it keeps a student's figures
_MAY_CHANGE = ("input", "_", "__warningregistry__")
_REFUSED = ("ctypes.", "gc.get_", "sys.settrace", "sys.setprofile", "sys.monitoring.", "sys.addaudithook")
_BRIDGES = ("js", "pyodide_js", "pyodide", "_pyodide", "_pyodide_core")

_let_go: list[object] = []
"""Freeing an object that stands for one in JavaScript would call out of the sandbox."""


def raise_guards() -> list[Json]:
    """There is no way back from this. Returns the namespaces in which the sandbox is to watch for changes."""
    _remove_bridges()
    modules = {
        name: module
        for name, module in sys.modules.items()
        if name.partition(".")[0] in _RELIED_ON and not name.startswith(_OWN_TO_CHANGE)
    }
    watched = [_watch("sys.modules", sys.modules, list(modules))]
    for name, module in modules.items():
        # A new name is harmless, unless the module's own code would take it for a built-in one.
        names = {*vars(module), *vars(builtins)} - set(_MAY_CHANGE)
        watched += [_watch(name, vars(module), list(names)), *_members(name, module)]
    _blind_frames()
    _refuse_introspection(frozenset(id(vars(module)) for module in modules.values()))
    gc.collect()
    gc.freeze()
    return watched


def _watch(label: str, namespace: dict[str, Any], names: list[str] | None = None) -> Json:
    return {"label": label, "address": id(namespace), "names": names}


def _members(name: str, module: ModuleType) -> Iterator[Json]:
    """The module's classes, and the ready-made objects through which `json` reads and writes."""
    for key, value in vars(module).items():
        if isinstance(value, type) and value.__module__ == name and name != "builtins":
            yield _watch(f"{name}.{key}", _namespace_of(value))
        elif key.startswith("_default_") and name == "json":
            yield _watch(f"{name}.{key}", vars(value))


def _namespace_of(kind: type) -> dict[str, Any]:
    """The dictionary behind the read-only view that `vars` gives."""
    namespace: dict[str, Any] = gc.get_referents(vars(kind))[0]
    return namespace


def _remove_bridges() -> None:
    """`import js` then fails as any unknown import does, and does not run into the sandbox's wall."""
    _let_go.extend(sys.meta_path)
    sys.meta_path[:] = [machinery.BuiltinImporter, machinery.FrozenImporter, machinery.PathFinder]
    for name in [name for name in sys.modules if name.partition(".")[0] in _BRIDGES]:
        _let_go.append(sys.modules.pop(name))
    sys.modules.update(dict.fromkeys(_BRIDGES))  # type: ignore[arg-type]


def _blind_frames() -> None:
    """A check's variables are in its frame, which any traceback leads to."""
    namespace = _namespace_of(FrameType)
    _let_go.append(dict(namespace))
    namespace["f_locals"] = property(lambda frame: {})
    namespace["f_globals"] = property(lambda frame: {"__name__": "__main__"})
    sys._clear_internal_caches()  # type: ignore[attr-defined, unused-ignore]


def _refuse_introspection(namespaces: frozenset[int]) -> None:
    # What the hook needs is in its defaults, which it will not let anyone replace.
    def hook(event: str, arguments: tuple[Any, ...], namespaces: frozenset[int] = namespaces) -> None:
        if event in ("object.__setattr__", "object.__delattr__"):
            target = arguments[0]
            home = target.__globals__ if type(target) is FunctionType else None
            if id(vars(target) if type(target) is ModuleType else home) in namespaces:
                raise PermissionError(
                    f"Code that is being marked may not replace {arguments[1]} in a library."
                )
        elif event.startswith(_REFUSED):
            raise PermissionError(f"Code that is being marked may not use {event}.")

    sys.addaudithook(hook)
