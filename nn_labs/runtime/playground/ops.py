"""The page's requests to its playgrounds."""

from nn_labs.runtime.playground.session import Session
from nn_labs.runtime.wire import Json

_sessions: dict[str, Session] = {}


def start(id: str, saved: Json) -> None:
    """Carry on from stored state: a page's first frame, an autosave, or what a lost worker last sent."""
    _sessions[id] = Session.from_saved(saved)


def act(id: str, action: str, args: Json) -> Json:
    reply: Json = getattr(_sessions[id], action)(**args)
    return reply


def warm_up_tables() -> None:
    """Read a table of our own while the reader looks for theirs, since code is slow the first time."""
    from nn_labs.runtime.tables import encode, read_table

    encode(read_table("é,b\n".encode() + b"1.5,x\n2.25,y\n" * 500))
