"""What Python tells the page in the middle of a request, such as a line that was printed."""

from collections.abc import Callable

from nn_labs.runtime import wire

_send: Callable[[str], object] = print


def connect(send: Callable[[str], object]) -> None:
    global _send
    _send = send


def emit(event: wire.Json) -> None:
    _send(wire.dumps(event))
