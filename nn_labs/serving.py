"""What makes an edit to a large course show quickly under `mkdocs serve`."""

import functools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from markdown import Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from watchdog.observers.polling import PollingObserver

_RENDERED = ("content", "toc", "title", "present_anchor_ids")
_POLL_SECONDS = 0.15
_SNIPPET = "--8<--"  # includes another file, which may have changed


def notice_edits_sooner(server: Any, docs: str) -> Callable[[], None]:
    """MkDocs looks for changes only twice a second. Returns what ends the quicker watch."""
    usual, quick = server.observer, PollingObserver(timeout=_POLL_SECONDS)
    server.unwatch(docs)
    server.observer = quick
    server.watch(docs)
    server.observer = usual
    quick.start()
    return quick.stop


def before_each_request(server: Any, prepare: Callable[[str], None]) -> None:
    """`prepare` is given the path within the site, and may write the file that is then served."""
    respond = server.get_app()

    def application(environ: dict[str, Any], start_response: Any) -> Any:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")  # WSGI's way to carry bytes
        with suppress(FileNotFoundError):  # in the middle of a rebuild, after which the page reloads
            prepare(path.removeprefix(server.mount_path))
        return respond(environ, start_response)

    server.set_app(application)


class Memory:
    """What is converted from Markdown under one version of mkdocs.yml. Only `mkdocs serve` asks twice."""

    def __init__(self, config: MkDocsConfig) -> None:
        self._saved_at = _saved_at(config)
        self._markdown = functools.cache(
            lambda: Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
        )
        self.to_html: Callable[[str], str] = functools.cache(
            lambda prompt: self._markdown().reset().convert(prompt)
        )
        self._rendered: dict[str, tuple[object, dict[str, Any]]] = {}
        self._indexed: dict[str, tuple[object, list[Any]]] = {}

    def fits(self, config: MkDocsConfig) -> bool:
        return self._saved_at == _saved_at(config)

    def render_once(self, page: Page, markdown: str) -> None:
        """The page will be converted again only if its text, its title or the list of files has changed."""
        name, convert = page.file.src_uri, page.render

        def render(config: MkDocsConfig, files: Files) -> None:
            inputs = markdown, page.title, set(files.src_uris)
            if name not in self._rendered or self._rendered[name][0] != inputs:
                convert(config, files)
                self._rendered[name] = inputs, {part: getattr(page, part) for part in _RENDERED}
            for part, value in self._rendered[name][1].items():
                setattr(page, part, value)

        if _SNIPPET not in markdown:
            page.render = render  # type: ignore[method-assign]

    def index_once(self, search_index: Any) -> None:
        """Applies to the next page that Material's search plugin adds."""

        def add(page: Page) -> None:
            del search_index.add_entry_from_context  # back to the class's own
            name, entries = page.file.src_uri, search_index.entries
            inputs = page.content, page.title, repr(page.meta)
            if name in self._indexed and self._indexed[name][0] == inputs:
                entries.extend(self._indexed[name][1])
            else:
                before = len(entries)
                search_index.add_entry_from_context(page)
                self._indexed[name] = inputs, entries[before:]

        search_index.add_entry_from_context = add


def _saved_at(config: MkDocsConfig) -> int:
    return Path(config.config_file_path).stat().st_mtime_ns
