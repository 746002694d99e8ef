"""The MkDocs plugin. It only wires things together."""

import logging
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from nn_labs import serving
from nn_labs.assets import AssetError, head, offline, pack, saved_file
from nn_labs.assets.cache import default_cache
from nn_labs.course import PACKAGE, CourseError
from nn_labs.course.reading import read_course, reader_for
from nn_labs.worksheet import contents, marking, maths, mistake, render
from nn_labs.worksheet.parse import Worksheet
from nn_labs.worksheet.reader import Reader
from nn_labs.worksheet.source import WorksheetError

log = logging.getLogger("mkdocs.plugins.nn_labs")
_SEARCH_WORKER = re.compile(r"assets/javascripts/workers/search\.\w+\.min\.js")


class LabsConfig(base.Config):
    course = config_options.Optional(config_options.Type(str))
    cache = config_options.Optional(config_options.Dir())
    wheels = config_options.ListOfItems(config_options.Type(str), default=[])
    public_copy = config_options.Optional(config_options.Dir())
    offline_copies = config_options.Optional(config_options.Dir())


class LabsPlugin(BasePlugin[LabsConfig]):
    _serving = _recipes_on_request = False
    _reader: Reader | None = None
    _memory: serving.Memory
    _stop_watching: Callable[[], None] | None = None
    private: Path | None = None
    """If this build is the tutor's private marking page in place of the site, the file to write it to."""

    def on_startup(self, *, command: str, **_: Any) -> None:
        self._serving = command == "serve"
        self._reader, self._recipes_on_request = None, False

    def on_shutdown(self) -> None:
        if self._stop_watching:
            self._stop_watching()

    def on_config(self, config: MkDocsConfig) -> None:
        course, cache = Path(config.config_file_path).parent, Path(self.config.cache or default_cache())
        rebuilding = self._serving and self._reader is not None
        try:
            self._assets = pack.pack(cache, self.config.wheels, course, hurry=rebuilding)
        except AssetError as error:
            raise PluginError(str(error)) from None
        if not (rebuilding and self._memory.fits(config)):
            self._memory = serving.Memory(config)
        self._templates = cache / "templates"
        script = config_options.ExtraScriptValue(f"{self._assets.folder}/main.js")
        script.type = "module"
        config.extra_javascript.append(script)
        config.extra_css += [url for url in self._assets.files if url.endswith(".css")]
        config.markdown_extensions += sorted({"md_in_html"} - set(config.markdown_extensions))
        if "pymdownx.arithmatex" not in config.markdown_extensions:  # the site has its own maths
            config.markdown_extensions.append("nn_labs.worksheet.maths")
        # Material's own version of the repository link asks GitHub for its stars.
        config.theme.dirs.insert(bool(config.theme.custom_dir), str(Path(__file__).parent / "templates"))

    def on_serve(self, server: Any, /, *, config: MkDocsConfig, **_: Any) -> None:
        def write_recipe(address: str) -> None:
            for path in self._savable:
                if saved_file.recipe_address(path) == address:
                    saved_file.write_recipe(Path(config.site_dir), path, self._assets, config.site_url)

        # Writing what Save offline needs for every page would be a third of each rebuild.
        serving.before_each_request(server, write_recipe)
        self._recipes_on_request = True
        self._stop_watching = serving.notice_edits_sooner(server, config.docs_dir)
        if pack.SITE_JS.parent != PACKAGE:  # a checkout, whose code may be edited too
            for folder in pack.SOURCES:
                server.watch(str(folder))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if not self._reader or self._reader != reader_for(config):
            self._reader = reader_for(config)
        try:
            self._worksheets, self._mistakes = read_course(self._reader, files, config, drafts=self._serving)
        except (WorksheetError, CourseError) as error:
            raise PluginError(str(error)) from None
        if self._mistakes and not self._serving:
            raise PluginError("\n".join(map(str, self._mistakes.values())))
        self._savable: dict[str, str] = {}
        for problem in self._mistakes.values():
            log.error(problem)
        self._course = list(self._worksheets.values())
        if self.private:
            _keep_only_marking(files, config)
            self._worksheets = {}
        for file in files:
            if _SEARCH_WORKER.fullmatch(file.src_uri):
                file.content_bytes = self._assets.script("search-on-demand.js") + file.content_bytes
        for url, data in self._assets.files.items():
            file = File.generated(config, url, content=b"", inclusion=InclusionLevel.NOT_IN_NAV)
            file.content_bytes = data
            files.append(file)

    def on_env(self, env: Environment, /, **_: Any) -> None:
        """Compiling the theme's templates would otherwise be a sixth of each rebuild."""
        self._templates.mkdir(exist_ok=True)
        env.bytecode_cache = FileSystemBytecodeCache(str(self._templates))

    @event_priority(100)  # we start from the file, so other plugins have to work on what we give
    def _place_blocks(self, markdown: str, /, *, page: Page, **_: Any) -> str:
        if problem := self._mistakes.get(page.file.src_uri):
            page.meta.setdefault("title", f"⚠ {page.file.name}")
            return mistake.page(problem, page.file.content_string)
        worksheet = self._worksheet(page)
        markdown = meta.get_data(render.markdown(worksheet))[0] if worksheet.blocks else markdown
        return contents.filled_in(markdown, page.file.src_uri, self._worksheets)

    @event_priority(-100)
    def _reuse_html(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        if self._serving and self._worksheet(page).blocks:
            self._memory.render_once(page, markdown)

    on_page_markdown = CombinedEvent(_place_blocks, _reuse_html)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        worksheet = self._worksheet(page)
        playground = self._playground_page(files)
        if page.is_homepage and playground and playground is not page.file:
            html += f'<a hidden data-nn-playground href="{playground.url_relative_to(page.file)}"></a>'
        if not worksheet.blocks:
            return html
        site: dict[str, Any] = {
            "course": self.config.course or re.sub(r"\W+", "-", config.site_name.lower()),
            "root": get_relative_url(".", page.url),
            "boot": self._assets.manifest(),
            "playground": playground and playground.url_relative_to(page.file),
        }
        if worksheet.blocks[0].source.kind == "marking":
            site |= marking.page_data(self._course, self._memory.to_html, private=bool(self.private))
        if worksheet.can_be_saved:
            path = page.file.dest_uri
            self._savable[path] = (
                self.private.name if self.private else saved_file.file_name(path, worksheet.id)
            )
            site["offline"] = {
                "recipe": saved_file.recipe_address(path),
                "name": self._savable[path],
                "page": page.url,
            }
            html = render.below_title(html, render.COPY_NOTICE)
        return (render.with_bar(html) if worksheet.id else html) + render.page_data(worksheet, site)

    @event_priority(1)  # just before the search plugin, which is slow on MathML and splits it into letters
    def _prepare_for_search(self, context: Any, /, *, page: Page, config: MkDocsConfig, **_: Any) -> None:
        page.content, self._formulas = maths.set_aside(page.content or "")
        index = getattr(config.plugins.get("material/search"), "search_index", None)
        if self._serving and index and self._worksheet(page).blocks:
            self._memory.index_once(index)

    @event_priority(-1)
    def _show_maths(self, context: Any, /, *, page: Page, **_: Any) -> None:
        page.content = maths.put_back(page.content or "", self._formulas)

    on_page_context = CombinedEvent(_prepare_for_search, _show_maths)

    def on_post_page(self, html: str, /, *, page: Page, **_: Any) -> str:
        worksheet = self._worksheet(page)
        blocks = [f"blocks/{block.source.kind}.js" for block in worksheet.blocks]
        return head.extended(
            html,
            self._assets,
            needs_python=worksheet.needs_python,
            scripts=["page.js", *["work/worksheet.js"] * bool(worksheet.id), *blocks],
            relative=lambda url: get_relative_url(url, page.url),
            keep_offline=not self._serving,
        )

    @event_priority(-100)  # after other plugins have written their files
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if self._recipes_on_request:
            return
        site = Path(config.site_dir)
        recipes = {
            name: saved_file.write_recipe(site, path, self._assets, config.site_url)
            for path, name in self._savable.items()
        }
        if self._serving:
            return
        offline.write_service_worker(site, self._assets)
        if not (folder := self.private.parent if self.private else self.config.offline_copies):
            return
        # After the service worker, which would otherwise have every reader keep those that are in the site.
        for name, recipe in recipes.items():
            size = saved_file.write(recipe, site, Path(folder, name))
            if size > saved_file.LARGEST:
                log.warning(f"{name} is {size / 1e6:.1f} MB, over 15 MB. Make its pictures or data smaller.")

    def _worksheet(self, page: Page) -> Worksheet:
        """Other plugins add pages after `on_files`, such as a blog's posts."""
        name = page.file.src_uri
        if name not in self._worksheets:
            assert self._reader
            try:
                text = "" if name in self._mistakes else page.file.content_string
                self._worksheets[name] = self._reader.page(name, text)
            except WorksheetError as error:
                raise PluginError(str(error)) from None
        return self._worksheets[name]

    def _playground_page(self, files: Files) -> File | None:
        for uri, worksheet in self._worksheets.items():
            if any(block.public.get("address") for block in worksheet.blocks):
                return files.get_file_from_path(uri)
        return None


def _keep_only_marking(files: Files, config: MkDocsConfig) -> None:
    for file in files.documentation_pages(inclusion=InclusionLevel.all):
        files.remove(file)
    files.append(
        File.generated(config, "index.md", content=marking.PRIVATE_PAGE, inclusion=InclusionLevel.INCLUDED)
    )
    config.nav = None
