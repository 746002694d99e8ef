"""A check has to be in the page to run there. Packing keeps it out of View Source and search, no more."""

import json
import zlib
from binascii import a2b_base64, b2a_base64

from nn_labs.runtime.wire import Json


def seal(check: Json) -> str:
    return b2a_base64(zlib.compress(json.dumps(check).encode()), newline=False).decode()


def unseal(sealed: str) -> Json:
    check: Json = json.loads(zlib.decompress(a2b_base64(sealed)))
    return check
