"""The MkDocs plugin. It only wires things together, and only `serving.py` also knows of MkDocs."""

import functools
import logging
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache
from markdown import Markdown
from mkdocs.commands.build import build
from mkdocs.config import base, config_options, load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel, get_files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, meta

from nn_labs import serving
from nn_labs.assets import AssetError, head, offline, pack, saved_file
from nn_labs.assets.cache import default_cache
from nn_labs.course import PACKAGE, CourseError, public_copy
from nn_labs.worksheet import contents, marking, maths, mistake, render
from nn_labs.worksheet.parse import Worksheet
from nn_labs.worksheet.reader import Reader
from nn_labs.worksheet.source import WorksheetError

log = logging.getLogger("mkdocs.plugins.nn_labs")

_SNIPPET = "--8<--"  # includes another file, which may have changed
_PYMDOWN_BLOCKS = {
    "admonition": "admonition note attention caution danger error tip hint warning important",
    "caption": "caption figure-caption table-caption",
    "definition": "define",
}


class LabsConfig(base.Config):
    course = config_options.Optional(config_options.Type(str))
    cache = config_options.Optional(config_options.Dir())
    wheels = config_options.ListOfItems(config_options.Type(str), default=[])
    public_copy = config_options.Optional(config_options.Dir())
    offline_copies = config_options.Optional(config_options.Dir())


class LabsPlugin(BasePlugin[LabsConfig]):
    _serving = _recipes_on_request = False
    _reader: Reader | None = None
    _converter: tuple[int, Callable[[str], str]] | None = None
    private: Path | None = None
    """If this build is the tutor's private marking page in place of the site, the file to write it to."""

    def on_startup(self, *, command: str, **_: Any) -> None:
        self._serving = command == "serve"
        self._reader, self._recipes_on_request = None, False
        self._memory: dict[str, serving.PageMemory] = {}

    def on_config(self, config: MkDocsConfig) -> None:
        course, cache = Path(config.config_file_path).parent, Path(self.config.cache or default_cache())
        rebuilding = self._serving and hasattr(self, "_assets")
        try:
            self._assets = pack.pack(cache, self.config.wheels, course, hurry=rebuilding)
        except AssetError as error:
            raise PluginError(str(error)) from None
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
        serving.notice_edits_sooner(server, config.docs_dir)
        if pack.SITE_JS.parent != PACKAGE:  # a checkout, whose code may be edited too
            for folder in pack.SOURCES:
                server.watch(str(folder))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        if not self._reader or self._reader != _reader_for(config):
            self._reader = _reader_for(config)
        try:
            self._worksheets, self._mistakes = _read_course(self._reader, files, config, drafts=self._serving)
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
    def _reuse_html(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> None:
        """While serving, a worksheet is converted again only if it, the file list or the config changed."""
        name = page.file.src_uri
        if self._serving and self._worksheet(page).blocks and _SNIPPET not in markdown:
            inputs = markdown, set(files.src_uris), _saved_at(config)
            if name not in self._memory or self._memory[name].inputs != inputs:
                self._memory[name] = serving.PageMemory(inputs)
            self._memory[name].render_once(page)

    on_page_markdown = CombinedEvent(_place_blocks, _reuse_html)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        worksheet = self._worksheet(page)
        if page.is_homepage and (playground := self._playground_page(files)) and playground is not page.file:
            html += f'<a hidden data-nn-playground href="{playground.url_relative_to(page.file)}"></a>'
        if not worksheet.blocks:
            return html
        site: dict[str, Any] = {
            "course": self.config.course or re.sub(r"\W+", "-", config.site_name.lower()),
            "root": get_relative_url(".", page.url),
            "boot": self._assets.manifest(),
            "playground": (playground := self._playground_page(files))
            and playground.url_relative_to(page.file),
        }
        if worksheet.blocks[0].source.kind == "marking":
            site |= marking.page_data(self._course, self._to_html(config), private=bool(self.private))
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
        if self._serving and index and page.file.src_uri in self._memory:
            self._memory[page.file.src_uri].index_once(index)

    @event_priority(-1)
    def _show_maths(self, context: Any, /, *, page: Page, **_: Any) -> None:
        page.content = maths.put_back(page.content or "", self._formulas)

    on_page_context = CombinedEvent(_prepare_for_search, _show_maths)

    def on_post_page(self, html: str, /, *, page: Page, **_: Any) -> str:
        return head.extended(
            html,
            self._assets,
            needs_python=self._worksheet(page).needs_python,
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

    def _to_html(self, config: MkDocsConfig) -> Callable[[str], str]:
        """Converts a prompt. It remembers each from one rebuild to the next, until the config changes."""
        if not self._serving or self._converter is None or self._converter[0] != _saved_at(config):
            markdown = Markdown(extensions=config.markdown_extensions, extension_configs=config.mdx_configs)
            self._converter = _saved_at(config), functools.cache(lambda text: markdown.reset().convert(text))
        return self._converter[1]

    def _playground_page(self, files: Files) -> File | None:
        for uri, worksheet in self._worksheets.items():
            if any(block.public.get("address") for block in worksheet.blocks):
                return files.get_file_from_path(uri)
        return None


def _saved_at(config: MkDocsConfig) -> int:
    return Path(config.config_file_path).stat().st_mtime_ns


def _reader_for(config: MkDocsConfig) -> Reader:
    others = []
    for extension in map(str, config.markdown_extensions):
        if extension.startswith("pymdownx.blocks."):
            name = extension.rpartition(".")[2]
            custom = config.mdx_configs.get(extension, {}).get("types", [])
            others += _PYMDOWN_BLOCKS.get(name, name).split()
            others += [kind["name"] if isinstance(kind, dict) else kind for kind in custom]
    return Reader(Path(config.docs_dir), others, "pymdownx.arithmatex" in config.markdown_extensions)


def _read_course(
    reader: Reader, files: Files, config: MkDocsConfig, *, drafts: bool = False
) -> tuple[dict[str, Worksheet], dict[str, WorksheetError]]:
    """Also keeps keys out of the site's other files, and brings the public copy up to date."""
    own = [file for file in files if file.src_dir == config.docs_dir and file.inclusion.is_included()]
    for file in own:
        if not file.is_documentation_page() and public_copy.holds_keys(reader.docs / file.src_uri):
            log.info(f"{file.src_uri} is not published, because it holds solutions.")
            file.inclusion = InclusionLevel.EXCLUDED
    pages = files.documentation_pages(
        inclusion=InclusionLevel.is_in_serve if drafts else InclusionLevel.is_included
    )
    worksheets, mistakes = reader.course({file.src_uri: file.content_string for file in pages})
    plugin = config.plugins.get("nn-labs")
    if plugin and plugin.config.public_copy and not mistakes:
        names = [file.src_uri for file in own if file.inclusion.is_included()]
        public_copy.update(Path(plugin.config.public_copy), reader.docs, names, worksheets)
    return worksheets, mistakes


def _keep_only_marking(files: Files, config: MkDocsConfig) -> None:
    for file in files.documentation_pages(inclusion=InclusionLevel.all):
        files.remove(file)
    files.append(
        File.generated(config, "index.md", content=marking.PRIVATE_PAGE, inclusion=InclusionLevel.INCLUDED)
    )
    config.nav = None


def build_private_marking(config_file: str, file: Path) -> None:
    if any(worksheet.is_public_copy for worksheet in course_worksheets(config_file)):
        raise CourseError("This is the course's public copy, which has no solutions. Run this on its source.")
    config = load_config(config_file, strict=False)
    plugin = config.plugins.get("nn-labs")
    if not isinstance(plugin, LabsPlugin):
        raise CourseError(f"{config_file} does not list the nn-labs plugin.")
    options = plugin.config
    for published in filter(
        None, (config.docs_dir, config.site_dir, options.public_copy, options.offline_copies)
    ):
        if file.is_relative_to(Path(published).resolve()):
            raise CourseError(f"Everything in {published} is published. Name another folder with --output.")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            config.site_dir, plugin.private = scratch, file
            build(config)
    finally:
        plugin.private = None  # MkDocs keeps a plugin from one build to the next


def course_worksheets(config_file: str) -> list[Worksheet]:
    """Every page of a course, read as a build would read it."""
    if not Path(config_file).is_file():
        raise WorksheetError(config_file, 1, "there is no such file. Run this in the course's folder.")
    config = load_config(config_file)
    try:
        worksheets, mistakes = _read_course(_reader_for(config), get_files(config), config)
    except CourseError as error:
        raise WorksheetError(config_file, 1, str(error)) from None
    if mistakes:
        raise next(iter(mistakes.values()))
    return list(worksheets.values())
