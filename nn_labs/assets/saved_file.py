"""Turns a built page into one file that works with no network. See docs/manual/formats.md.

All the rewriting is done here, and gives a recipe: the file's text, with gaps that name files of the site.
Whoever wants the file fills each gap with base64. The build does that in `write`, and a page in
site_js/offline/save.js, from files that the browser already has.
"""

import base64
import gzip
import json
import mimetypes
import posixpath
import re
from dataclasses import dataclass
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from nn_labs.assets.pack import Assets
from nn_labs.runtime.wire import Json

LARGEST = 15_000_000
Recipe = list[str | Json]

_LARGEST_ATTACHMENT = 1_000_000
"""A download or a video that is any larger stays on the site."""
_LOADER = "offline/loader.js"
_GAP = "\0"
_TAG = re.compile(
    r"<!--.*?-->|<(script|style|textarea)\b([^>]*)>(.*?)</\1>"
    r"""|<(a|link|meta|img|video|audio|source|track|form|div)(\s(?:"[^"]*"|'[^']*'|[^'">])*)>""",
    re.DOTALL,
)
_PRELOAD = re.compile(r'<link rel="modulepreload" href="[^"]*">')
_ATTRIBUTE = re.compile(r"""([^\s=/]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_CSS_ADDRESS = re.compile(r"""url\((?!["']?data:)\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)""")
_NO_SEARCH = "<style>.md-search, [for=__search] { display: none !important }</style>"


def recipe_address(page: str) -> str:
    return page.removesuffix(".html") + ".offline.json"


def file_name(page: str, worksheet: str | None) -> str:
    """Not the name that a hand-in or the browser's own "Save page as" would have."""
    name = worksheet or page.removesuffix(".html").removesuffix("/index").replace("/", "-")
    return f"{name}-offline.html"


def write_recipe(site: Path, page: str, assets: Assets, site_url: str | None) -> Recipe:
    """`page` is the path of a built page within `site`."""
    html = (site / page).read_text(encoding="utf-8").replace(_GAP, "")
    html = _PRELOAD.sub("", html)  # there are dozens, and this is quicker than reading each
    html = _TAG.sub(_Rewriter(site, page, assets.folder, site_url or "").tag, html)
    before, body_end, after = html.replace("</head>", f"{_NO_SEARCH}</head>", 1).rpartition("</body>")
    pieces = (before + _cargo(assets, site_url or "") + body_end + after).split(_GAP)
    recipe = [json.loads(piece) if i % 2 else piece for i, piece in enumerate(pieces)]
    (site / recipe_address(page)).write_text(json.dumps(recipe, ensure_ascii=False), encoding="utf-8")
    return recipe


def write(recipe: Recipe, site: Path, file: Path) -> int:
    """Returns the file's size."""

    def filling(gap: Json) -> bytes:
        contents = (site / gap["path"]).read_bytes()
        return base64.b64encode(gzip.compress(contents, 6, mtime=0) if gap["gzip"] else contents)

    file.parent.mkdir(parents=True, exist_ok=True)
    return file.write_bytes(b"".join(p.encode() if isinstance(p, str) else filling(p) for p in recipe))


def _gap(path: str, *, compress: bool = False, sha256: str | None = None) -> str:
    return _GAP + json.dumps({"path": path, "gzip": compress, "sha256": sha256}) + _GAP


def _cargo(assets: Assets, site_url: str) -> str:
    """Python, our modules, a place for the work, and the script that starts them."""
    hashes = {file["url"]: file["sha256"] for file in assets.python}
    loader = f"{assets.folder}/{_LOADER}"
    lines = []
    for path in assets.files:
        if path in hashes or (path.endswith(".js") and path != loader):
            compress = not path.endswith(".pack")
            gap = _gap(path, compress=compress, sha256=hashes.get(path))
            lines.append(
                f'<script type="text/plain" data-nn-file="{path}"{" data-gzip" * compress}>{gap}</script>'
            )
    work = json.dumps({"site": site_url}).replace("<", r"\u003c")
    lines.append(f'<script type="application/json" id="nn-labs-saved-work">{work}</script>')
    lines.append(f'<script data-folder="{assets.folder}/">{assets.files[loader].decode()}</script>')
    return "\n".join(lines)


@dataclass(frozen=True)
class _Rewriter:
    """Makes each tag of a page independent of the site."""

    site: Path
    page: str
    our_folder: str
    site_url: str

    def tag(self, match: re.Match[str]) -> str:
        name, written = match[1] or match[4], match[2] or match[5] or ""
        if name == "style":
            return f"<style{written}>{self._css(match[3], self.page)}</style>"
        if not name or name == "textarea" or (name in ("form", "div") and "search" not in written):
            return match[0]
        attributes = {key: unescape("".join(values)) for key, *values in _ATTRIBUTE.findall(written)}
        edits = {"a": self._anchor, "link": self._link, "script": self._script, "meta": _meta}
        edit = _without_search if name in ("form", "div") else edits.get(name, self._media)
        before = dict(attributes)
        if (replacement := edit(attributes)) is not None:
            return replacement
        if attributes == before:
            return match[0]
        # A gap is JSON, and has to stay so.
        written = "".join(f' {key}="{v if _GAP in v else escape(v)}"' for key, v in attributes.items())
        return f"<{name}{written}>" + (f"{match[3]}</{name}>" if match[1] else "")

    def _anchor(self, attributes: dict[str, str]) -> None:
        address = attributes.get("href", "")
        if (path := _within_site(address, self.page)) is None:
            return
        fragment = urlsplit(address).fragment
        if posixpath.normpath(posixpath.join(path, "index.html")) == self.page or path == self.page:
            attributes["href"] = f"#{fragment}"
        elif not path.endswith(".html") and self._is_file(path, _LARGEST_ATTACHMENT):
            attributes |= {"href": _data_address(path), "download": posixpath.basename(path)}
        else:
            attributes |= {"href": self._online(address), "data-nn-elsewhere": address}

    def _link(self, attributes: dict[str, str]) -> str | None:
        path, role = _within_site(attributes.get("href", ""), self.page), attributes.get("rel", "")
        if path is None:
            return None
        if not self._is_file(path) or not (role == "stylesheet" or "icon" in role):
            return ""
        if role != "stylesheet" or (css := self._read(path)) == (embedded := self._css(css, path)):
            attributes["href"] = _data_address(path)
            return None
        return f'<style media="{escape(attributes.get("media", "all"))}">{embedded}</style>'

    def _script(self, attributes: dict[str, str]) -> str | None:
        path = _within_site(attributes.get("src", ""), self.page)
        if path and path.startswith(self.our_folder):
            return ""
        if path and self._is_file(path):
            # Deferred, so that the loader sees the page before any script has changed it.
            attributes |= {"src": _data_address(path), "defer": ""}
        if attributes.get("type") == "module" and "src" in attributes:
            attributes["type"] = "nn-module"  # no module may load before the loader's import map
        return None

    def _media(self, attributes: dict[str, str]) -> None:
        for key in attributes.keys() & {"src", "poster"}:
            if path := _within_site(attributes[key], self.page):
                is_picture = _media_type(path).startswith("image/")
                if self._is_file(path, LARGEST if is_picture else _LARGEST_ATTACHMENT):
                    attributes[key] = _data_address(path)
                    attributes.pop("srcset", None)
                else:
                    attributes[key] = self._online(attributes[key])

    def _css(self, css: str, own_path: str) -> str:
        def embed(match: re.Match[str]) -> str:
            path = _within_site("".join(match.groups("")), own_path)
            return f'url("{_data_address(path)}")' if path and self._is_file(path) else match[0]

        return _CSS_ADDRESS.sub(embed, css)

    def _online(self, address: str) -> str:
        return urljoin(urljoin(self.site_url, quote(self.page)), address) if self.site_url else address

    def _read(self, path: str) -> str:
        return (self.site / path).read_text(encoding="utf-8", errors="replace").replace(_GAP, "")

    def _is_file(self, path: str, largest: int = LARGEST) -> bool:
        file = self.site / path
        return not path.startswith("..") and file.is_file() and file.stat().st_size <= largest


def _meta(attributes: dict[str, str]) -> str | None:
    return '<meta name="nn-saved-file">' if attributes.get("name") == "nn-service-worker" else None


def _without_search(attributes: dict[str, str]) -> None:
    """Material would go looking for the site's index."""
    for key in ("name", "data-md-component"):
        if attributes.get(key) == "search":
            del attributes[key]


def _within_site(address: str, source: str) -> str | None:
    """The path from the site's root that an address in the file `source` names, if it is relative."""
    if not address or re.match(r"[#?/]|[a-zA-Z][\w+.-]*:", address):
        return None
    path = unquote(re.split(r"[?#]", address)[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path))


def _media_type(path: str) -> str:
    # Windows takes these from its registry, where they are often wrong.
    certain = {".css": "text/css", ".js": "text/javascript", ".mjs": "text/javascript", ".webp": "image/webp"}
    guessed = mimetypes.guess_type(path)[0] or "application/octet-stream"
    return certain.get(posixpath.splitext(path)[1], guessed)


def _data_address(path: str) -> str:
    return f"data:{_media_type(path)};base64,{_gap(path)}"
