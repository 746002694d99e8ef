"""The worker's one entry point: `{op, args}` in, `{ok, value | error}` out."""

import json
import traceback
from collections.abc import Callable
from importlib import import_module

from nn_labs.runtime import events, wire

# An op is "area.function". Each area is imported on first use, so a page pays only for what it has.
_AREAS = {
    "playground": "nn_labs.runtime.playground.ops",
    "sweeps": "nn_labs.runtime.sweeps.ops",
    "files": "nn_labs.runtime.files",
    "cells": "nn_labs.runtime.cells.ops",
    "marking": "nn_labs.runtime.marking.ops",
    "checks": "nn_labs.runtime.checks.ops",
}


def handle(request: str, send: Callable[[str], object]) -> bytes:
    """Answer a request. `send` posts to the page while the answer is still being worked out."""
    events.connect(send)
    message = json.loads(request)
    area, _, name = message["op"].partition(".")
    return reply(lambda: getattr(import_module(_AREAS[area]), name)(**message["args"]))


def reply(work_out: Callable[[], object]) -> bytes:
    try:
        return wire.dumps({"ok": True, "value": work_out()}).encode()
    except KeyboardInterrupt:
        return wire.dumps({"ok": False, "error": "Stopped."}).encode()
    except ValueError as error:  # written for the reader
        return wire.dumps({"ok": False, "error": str(error)}).encode()
    except Exception as error:
        traceback.print_exc()
        return wire.dumps({"ok": False, "error": f"Something went wrong inside NN Labs: {error!r}"}).encode()
