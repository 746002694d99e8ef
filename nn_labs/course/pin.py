"""Packs the installed nn-labs into a course, so that its workflow builds with the very same code.

This works however nn-labs was installed: from a path, a wheel, or a git URL that the workflow cannot reach.
"""

import hashlib
import re
import zipfile
from base64 import urlsafe_b64encode
from importlib import metadata
from pathlib import Path

from nn_labs.assets.pack import SITE_JS
from nn_labs.course import PACKAGE, TEMPLATE, write
from nn_labs.runtime.tables.decoding import decode

_WHEEL = "Wheel-Version: 1.0\nGenerator: nn-labs\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def pin(course: Path) -> str:
    """Writes the wheel, names it in requirements.txt, and returns its path from the course's folder."""
    installed = metadata.distribution("nn-labs")
    release = f"nn_labs-{installed.version}"
    name = f"vendor/{release}-py3-none-any.whl"
    files = _code() | _metadata(installed, f"{release}.dist-info")
    record = [f"{path},sha256={_hash(contents)},{len(contents)}" for path, contents in files.items()]
    files[f"{release}.dist-info/RECORD"] = "\n".join([*record, f"{release}.dist-info/RECORD,,\n"]).encode()

    (course / "vendor").mkdir(exist_ok=True)
    for older in (course / "vendor").glob("nn_labs-*.whl"):
        older.unlink()
    with zipfile.ZipFile(course / name, "w") as wheel:
        for path, contents in files.items():  # with no dates, so that git sees only real changes
            wheel.writestr(zipfile.ZipInfo(path), contents, zipfile.ZIP_DEFLATED)

    requirements = course / "requirements.txt"
    # PowerShell writes `pip freeze > requirements.txt` as UTF-16.
    lines = decode(requirements.read_bytes(), None, []).splitlines() if requirements.is_file() else []
    others = [line for line in lines if not re.match(r"(\./vendor/)?nn[-_]labs\b", line)]
    write(requirements, "\n".join([f"./{name}", *others, ""]))
    return name


def _code() -> dict[str, bytes]:
    """Our labs and the sample are left out: they hold solutions, and this wheel is committed."""
    folders = {"nn_core": PACKAGE.parent / "nn_core", "nn_labs": PACKAGE, "nn_labs/site_js": SITE_JS}
    return {
        f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for name, folder in folders.items()
        for path in sorted(folder.rglob("*"))
        if path.is_file() and path.suffix != ".pyc" and not {TEMPLATE, PACKAGE / "ours"} & set(path.parents)
    }


def _metadata(installed: metadata.Distribution, folder: str) -> dict[str, bytes]:
    kept = [
        file
        for file in installed.files or []
        if file.parts[0] == folder and file.parts[1] in ("METADATA", "entry_points.txt", "licenses")
    ]
    return {file.as_posix(): file.read_binary() for file in kept} | {f"{folder}/WHEEL": _WHEEL.encode()}


def _hash(contents: bytes) -> str:
    return urlsafe_b64encode(hashlib.sha256(contents).digest()).rstrip(b"=").decode()
