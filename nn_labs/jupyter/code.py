"""From a notebook's code to a cell's: magics, imports, and the files that it opens."""

import ast
import re
import sys
from collections.abc import Collection, Iterator
from pathlib import PurePosixPath

from nn_labs.jupyter import prose
from nn_labs.jupyter.luggage import Luggage
from nn_labs.runtime.cells import ipython

_IN_THE_BROWSER = {*sys.stdlib_module_names, "numpy", "nn_core", "nn_labs"} - {"tkinter", "turtle"}
_STAND_INS = ("matplotlib", "matplotlib.pyplot", "IPython", "IPython.display")
_DATA_FILE = re.compile(r"[\w ./\\-]+\.(csv|tsv|txt|dat|data|json|npy|npz|xlsx)")
_CONTINUED_MAGIC = re.compile(r"(?m)^ *[%!](?:.*\\\n)+ *")
_HARMLESS_MAGIC = re.compile(r"%(matplotlib|config|load_ext autoreload|autoreload)\b")


def tree_of(code: str) -> ast.Module | None:
    try:
        return ast.parse(code)
    except (SyntaxError, ValueError):
        return None


def without_magics(code: str, luggage: Luggage) -> str:
    if tree_of(code):  # a line of Python may start with % too
        return code
    lines = []
    for line in _CONTINUED_MAGIC.sub(lambda found: re.sub(r" *\\\n *", " ", found[0]), code).split("\n"):
        found = re.fullmatch(r"(\s*)((?:\w+ *= *)?(?:%%?\w|!(?!=)).*|\??[\w.]+\?+)", line)
        if not found:
            lines.append(line)
        elif timed := re.fullmatch(r"%%?time(?:it)?(?: +-\w ?\d+)*(?: +(.*))?", found[2]):
            luggage.note("the code runs once, and is not timed.")
            lines += [found[1] + timed[1]] if timed[1] else []
        elif not _HARMLESS_MAGIC.match(found[2]):
            luggage.note(f"`{found[2]}` works only in Jupyter, so it became a comment.")
            lines.append(f"{found[1]}{'pass  ' * bool(found[1])}# {found[2]}")
    return "\n".join(lines).strip("\n")


def as_prose(code: str, luggage: Luggage) -> str | None:
    """The video or picture that takes the place of a cell which only shows one."""
    tree = tree_of(code)
    body = (
        [node for node in tree.body if "IPython" not in ast.unparse(node).partition("(")[0]] if tree else []
    )
    match body:
        case [ast.Expr(ast.Call(ast.Name(name), args, keywords))] if args or keywords:
            first = args[0] if args else keywords[0].value
            given = str(first.value) if isinstance(first, ast.Constant) else ""
            if name == "YouTubeVideo" and re.fullmatch(r"[\w-]{11}", given):
                return prose.video(given)
            if name == "HTML" and given.lstrip().startswith("<iframe"):
                return prose.embedded(given, luggage).strip()
            if name == "IFrame" and given:
                return prose.embedded(f'<iframe src="{given}">', luggage).strip()
            if name == "Image" and given:
                return prose.convert(f"![](<{given}>)", {}, luggage)
    return None


def imports(code: str) -> Iterator[str]:
    """Each module by its full name, and each name that is taken from IPython or matplotlib."""
    for node in ast.walk(tree_of(code) or ast.Module([], [])):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module in ("matplotlib", "IPython", "IPython.display"):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def note_what_is_lacking(code: str, own_modules: Collection[str], luggage: Luggage) -> None:
    if not (tree := tree_of(code)):
        luggage.note("this is not valid Python.")
        return
    stand_ins = {*_STAND_INS, *(f"IPython.display.{name}" for name in ipython.__all__)}
    for module in imports(code):
        package = module.partition(".")[0]
        if package in _STAND_INS and module not in stand_ins:
            luggage.note(f"the browser lacks {module}.")
        elif package not in {*_IN_THE_BROWSER, *_STAND_INS, *own_modules}:
            luggage.note(
                f"the browser lacks {package}. If it is pure Python, name it in the `wheels` option."
            )
    if any(isinstance(node, ast.Call) and ast.unparse(node.func) == "input" for node in ast.walk(tree)):
        luggage.note("a cell cannot call input().")


def with_files(code: str, luggage: Luggage) -> str:
    """Attaches the files that the code names. Cells open them with no folder."""
    for node in ast.walk(tree_of(code) or ast.Module([], [])):
        if not isinstance(node, ast.Constant) or not isinstance(name := node.value, str):
            continue
        if _DATA_FILE.fullmatch(name) and (file := luggage.find(name.replace("\\", "/"))):
            path = luggage.add(file.name, file.read_bytes())
            if path not in luggage.attached:
                luggage.attached.append(path)
            written = ast.get_source_segment(code, node)
            if written and PurePosixPath(path).name != name:
                code = code.replace(written, f'"{PurePosixPath(path).name}"')
        elif _DATA_FILE.fullmatch(name):
            luggage.note(f"{name} is not in the notebook's folder. If the code reads it, add it to `files`.")
        elif re.match(r"https?://", name):
            luggage.note(f"a cell cannot fetch {name}. If the code reads it, save it and add it to `files`.")
    return code
