"""What `mkdocs serve` keeps between rebuilds, so that an edit to a large course shows quickly."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

_RENDERED = ("content", "toc", "_title_from_render", "present_anchor_ids")
_POLL_SECONDS = 0.15


def notice_edits_sooner(server: Any, docs: str) -> None:
    """MkDocs looks for changes only twice a second."""
    server.unwatch(docs)
    usual, server.observer._timeout = server.observer.timeout, _POLL_SECONDS
    server.watch(docs)
    server.observer._timeout = usual


def before_each_request(server: Any, prepare: Callable[[str], None]) -> None:
    """`prepare` is given the path within the site, and may write the file that is then served."""
    respond = server.get_app()

    def application(environ: dict[str, Any], start_response: Any) -> Any:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")  # WSGI's way to carry bytes
        with suppress(FileNotFoundError):  # in the middle of a rebuild, after which the page reloads
            prepare(path.removeprefix(server.mount_path))
        return respond(environ, start_response)

    server.set_app(application)


class PageMemory:
    """A page's HTML and its entries in the search index, for as long as what they came from is the same."""

    def __init__(self, inputs: object) -> None:
        self.inputs = inputs
        self._rendered: dict[str, Any] = {}
        self._indexed: tuple[object, list[Any]] = (None, [])

    def render_once(self, page: Any) -> None:
        convert = page.render

        def render(*arguments: Any) -> None:
            if not self._rendered:
                convert(*arguments)
                self._rendered = {part: getattr(page, part) for part in _RENDERED}
            vars(page).update(self._rendered)

        page.render = render

    def index_once(self, search_index: Any) -> None:
        """Applies to the next page that Material's search plugin adds."""

        def add(page: Any) -> None:
            del search_index.add_entry_from_context  # back to the class's own
            entries, given = search_index.entries, (page.content, page.title, repr(page.meta))
            if self._indexed[0] == given:
                entries.extend(self._indexed[1])
            else:
                before = len(entries)
                search_index.add_entry_from_context(page)
                self._indexed = given, entries[before:]

        search_index.add_entry_from_context = add
