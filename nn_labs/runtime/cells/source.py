"""A student's code: how it is compiled, and which names it reads and writes."""

import ast
import builtins
import dis
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

_LET_STOP_THROUGH = "__let_stop_through__"


def _let_stop_through() -> None:
    if isinstance(stop := sys.exception(), KeyboardInterrupt):
        raise stop


setattr(builtins, _LET_STOP_THROUGH, _let_stop_through)


def parse(code: str, filename: str) -> ast.Module:
    """The code's tree, changed so that no `except` can swallow a press of Stop."""
    tree = ast.parse(re.sub(r"(?m)^%matplotlib.*", "", code), filename)
    for handler in ast.walk(tree):
        if isinstance(handler, ast.ExceptHandler):
            guard = ast.Expr(ast.Call(ast.Name(_LET_STOP_THROUGH, ast.Load()), [], []))
            handler.body.insert(0, ast.copy_location(guard, handler))
    return ast.fix_missing_locations(tree)


@dataclass
class Names:
    reads: set[str] = field(default_factory=set)
    """Wanted from other cells. Importing `nn` reads "nn.py"."""
    writes: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    """Possibly altered in place, as by `W[0] = 1` or `losses.append(x)`."""
    imports: set[str] = field(default_factory=set)
    """The names that its import statements bind."""


@lru_cache(maxsize=512)
def names_in(code: str) -> Names:
    try:
        tree = parse(code, "<cell>")
        compiled = compile(tree, "<cell>", "exec")
    except (SyntaxError, ValueError, RecursionError):
        # Guess what it was meant to make, so that a cell which needs that is pointed here.
        return Names(writes=set(re.findall(r"(?m)^(?:def |class )?(\w+)\s*[=(:]", code)) - set(dir(builtins)))

    names = Names()
    # Bytecode is in the order of evaluation, which tells `x = x + 1` from `x = 1; print(x)`.
    for instruction in dis.get_instructions(compiled):
        if instruction.opname in ("LOAD_NAME", "LOAD_GLOBAL") and instruction.argval not in names.writes:
            names.reads.add(instruction.argval)
        elif instruction.opname in ("STORE_NAME", "STORE_GLOBAL"):
            names.writes.add(instruction.argval)
    names.reads |= set(_globals_of_functions(compiled)) - names.writes

    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = (
                [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            )
            names.reads |= {f"{module}.py" for module in modules}
            names.imports |= {alias.asname or alias.name.partition(".")[0] for alias in node.names}
        names.changes |= {_root(target) for target in _changed_by(node)} & names.reads
    return names


def _globals_of_functions(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (
                i.argval for i in dis.get_instructions(inner) if i.opname in ("LOAD_GLOBAL", "LOAD_NAME")
            )
            yield from _globals_of_functions(inner)


def _changed_by(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Subscript | ast.Attribute) and isinstance(node.ctx, ast.Store):
        return [node]
    if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
        if isinstance(call.func, ast.Attribute):  # called for its effect, as `net.train(10)` is
            return [call.func, *call.args[:1]] if call.func.attr in ("train", "shuffle") else [call.func]
        return call.args[:1] if _root(call.func) == "train" else []
    return []


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Subscript | ast.Attribute):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""
