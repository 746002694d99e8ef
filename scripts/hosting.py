"""Serves a folder as GitHub Pages would: static files, compressed, cacheable for ten minutes."""

import gzip
import socket
import subprocess
import sys
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

_COMPRESSED = (".html", ".js", ".mjs", ".css", ".json", ".wasm", ".svg")
_CHUNK = 16_384


@dataclass
class Network:
    """The line between the server and its readers, for a test to watch, slow down or cut."""

    bits_per_second: float | None = None
    connected: bool = True
    sent: list[tuple[str, int]] = field(default_factory=list)
    """The address and size of each body."""
    _free_at: float = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def wait_to_send(self, size: int) -> None:
        if self.bits_per_second:
            with self._lock:
                # Counting from a moment ago makes up for sleeps that overran.
                start = max(self._free_at, time.monotonic() - 0.01)
                done = self._free_at = start + 8 * size / self.bits_per_second
            time.sleep(max(0, done - time.monotonic()))


@lru_cache(maxsize=200)
def _gzipped(contents: bytes) -> bytes:
    return gzip.compress(contents, compresslevel=5)


class _Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: "_Server"

    def do_GET(self) -> None:
        if not self.server.network.connected:
            self.close_connection = True
            return
        name = self.translate_path(self.path)
        path = Path(name, "index.html") if name.endswith("/") else Path(name)
        with suppress(ConnectionError):  # a page may close mid-download
            if path.is_file():
                self._send_file(path)
            else:
                super().do_GET()

    def _send_file(self, path: Path) -> None:
        body = path.read_bytes()
        tag = f'"{zlib.crc32(body):x}"'
        unchanged = self.headers["If-None-Match"] == tag
        self.send_response(304 if unchanged else 200)
        self.send_header("Cache-Control", "max-age=600")
        self.send_header("ETag", tag)
        if unchanged:
            return self.end_headers()
        if path.suffix in _COMPRESSED:
            body = _gzipped(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        network = self.server.network
        network.sent.append((self.path, len(body)))
        step = _CHUNK if network.bits_per_second else len(body) + 1
        for start in range(0, len(body), step):
            chunk = body[start : start + step]
            network.wait_to_send(len(chunk))
            self.wfile.write(chunk)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 64
    network: Network

    def handle_error(self, request: Any, client_address: Any) -> None:
        pass


@contextmanager
def serve(folder: Path, network: Network | None = None) -> Iterator[str]:
    """Yields the folder's address, which ends in a slash."""
    with _Server(("127.0.0.1", 0), partial(_Handler, directory=str(folder))) as server:
        server.network = network or Network()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def mkdocs_serve(course: Path) -> Iterator[str]:
    """Runs `mkdocs serve` in a course's folder, and yields its address once it is serving."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    command = [sys.executable, "-m", "mkdocs", "serve", "--dev-addr", address]
    with subprocess.Popen(command, cwd=course, stderr=subprocess.PIPE) as server:
        try:
            assert server.stderr
            if not any(b"Serving on" in line for line in server.stderr):
                raise RuntimeError("mkdocs serve ended before it began to serve.")
            threading.Thread(target=server.stderr.read, daemon=True).start()  # or a full pipe would stall it
            yield f"http://{address}/"
        finally:
            server.terminate()
