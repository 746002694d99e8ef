"""The MkDocs plugin. It only wires things together, and no other file knows of MkDocs."""

import re
from pathlib import Path
from typing import Any

from mkdocs.config import base, config_options, load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel, get_files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from nn_labs.assets import AssetError, head, offline, pack
from nn_labs.assets.cache import default_cache
from nn_labs.worksheet import render
from nn_labs.worksheet.parse import Worksheet, check_ids, parse
from nn_labs.worksheet.source import WorksheetError

_PYMDOWN_BLOCKS = {
    "admonition": "admonition note attention caution danger error tip hint warning important",
    "caption": "caption figure-caption table-caption",
    "definition": "define",
}


class LabsConfig(base.Config):
    course = config_options.Optional(config_options.Type(str))
    cache = config_options.Optional(config_options.Dir())
    wheels = config_options.ListOfItems(config_options.Type(str), default=[])


class LabsPlugin(BasePlugin[LabsConfig]):
    _serving = False

    def on_startup(self, *, command: str, **_: Any) -> None:
        self._serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        course, cache = Path(config.config_file_path).parent, Path(self.config.cache or default_cache())
        rebuilding = self._serving and hasattr(self, "_assets")
        try:
            self._assets = pack.pack(cache, self.config.wheels, course, hurry=rebuilding)
        except AssetError as error:
            raise PluginError(str(error)) from None
        script = config_options.ExtraScriptValue(f"{self._assets.folder}/main.js")
        script.type = "module"
        config.extra_javascript.append(script)
        config.extra_css += [url for url in self._assets.files if url.endswith(".css")]
        config.markdown_extensions += sorted({"md_in_html"} - set(config.markdown_extensions))
        if "pymdownx.arithmatex" not in config.markdown_extensions:  # the site has its own maths
            config.markdown_extensions.append("nn_labs.worksheet.maths")
        # Material's own version of the repository link asks GitHub for its stars.
        config.theme.dirs.insert(bool(config.theme.custom_dir), str(Path(__file__).parent / "templates"))

    def on_serve(self, server: Any, /, **_: Any) -> None:
        for folder in pack.SOURCES:
            server.watch(str(folder))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        try:
            self._worksheets = read_worksheets(files, config)
        except WorksheetError as error:
            raise PluginError(str(error)) from None
        for url, contents in self._assets.files.items():
            file = File.generated(config, url, content=b"", inclusion=InclusionLevel.NOT_IN_NAV)
            file.content_bytes = contents
            files.append(file)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        worksheet = self._worksheets[page.file.src_uri]
        return meta.get_data(render.markdown(worksheet))[0] if worksheet.blocks else markdown

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        worksheet = self._worksheets[page.file.src_uri]
        if page.is_homepage and (playground := self._playground_page(files)) and playground is not page.file:
            html += f'<a hidden data-nn-playground href="{playground.url_relative_to(page.file)}"></a>'
        if not worksheet.blocks:
            return html
        site = {
            "course": self.config.course or re.sub(r"\W+", "-", config.site_name.lower()),
            "root": get_relative_url(".", page.url),
            "boot": self._assets.manifest(),
        }
        return (render.with_bar(html) if worksheet.id else html) + render.page_data(worksheet, site)

    def on_post_page(self, html: str, /, *, page: Page, **_: Any) -> str:
        blocks = self._worksheets[page.file.src_uri].blocks
        return head.extended(
            html,
            self._assets,
            needs_python=any(block.source.kind != "video" for block in blocks),
            relative=lambda url: get_relative_url(url, page.url),
            keep_offline=not self._serving,
        )

    @event_priority(-100)  # after other plugins have written their files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self._serving:
            offline.write_service_worker(Path(config.site_dir), self._assets)

    def _playground_page(self, files: Files) -> File | None:
        for uri, worksheet in self._worksheets.items():
            if any(block.public.get("address") for block in worksheet.blocks):
                return files.get_file_from_path(uri)
        return None


def read_worksheets(files: Files, config: MkDocsConfig) -> dict[str, Worksheet]:
    others = [
        kind
        for extension in config.markdown_extensions
        if str(extension).startswith("pymdownx.blocks.") and (name := extension.rpartition(".")[2])
        for kind in _PYMDOWN_BLOCKS.get(name, name).split()
    ]
    docs = Path(config.docs_dir)
    worksheets = {
        file.src_uri: parse(
            f"{docs.name}/{file.src_uri}", file.content_string, (docs / file.src_uri).parent, others
        )
        for file in files.documentation_pages()
    }
    check_ids(worksheets.values())
    return worksheets


def course_worksheets(config_file: str) -> list[Worksheet]:
    """Every page of a course, read as a build would read it."""
    if not Path(config_file).is_file():
        raise WorksheetError(config_file, 1, "there is no such file. Run this in the course's folder.")
    config = load_config(config_file)
    return list(read_worksheets(get_files(config), config).values())
