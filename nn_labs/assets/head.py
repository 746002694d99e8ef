"""What we add to the head of a page."""

import json
import re
from collections.abc import Callable, Iterable
from html import escape

from nn_labs.assets import offline
from nn_labs.assets.pack import Assets

# Inline and in old syntax, for browsers that cannot even parse our modules. Each feature is the newest that
# we need in some engine: see docs/manual/browsers.md.
_TELL_OLD_BROWSERS = """<script>
if (!(window.DecompressionStream && [].toSorted && CSS.supports("selector(:has(a))"))) {
  document.documentElement.setAttribute("data-nn-too-old", "");
  addEventListener("DOMContentLoaded", function () {
    var message = document.createElement("p");
    message.className = "nn-banner";
    message.setAttribute("role", "alert");
    message.textContent = "This browser is too old to run Python. " +
      "Use Chrome or Edge 112, Firefox 121, Safari 16.4, or anything newer.";
    var page = document.querySelector("nn-page").parentNode;
    page.insertBefore(message, page.firstChild);
  });
}
</script>"""
# A copy from the browser's own "Save page as" has no Python. One that keeps scripts is caught by this script,
# and one that does not by the style of `.nn-copy`. So is a saved file that was cut short before its loader.
_TELL_COPIES = """<script>
addEventListener("DOMContentLoaded", function () {
  var isSaved = document.querySelector("meta[name=nn-saved-file]"), root = document.documentElement;
  if ((isSaved || location.protocol === "file:") && !window.nnSavedFile && !root.hasAttribute("data-nn-too-old"))
    root.setAttribute("data-nn-copy", "");
});
</script><noscript><style>.nn-copy { display: none !important }</style></noscript>"""
_BEFORE_STYLES = re.compile(r'(?=<link rel="stylesheet"|</head>)')


def extended(
    html: str,
    assets: Assets,
    *,
    needs_python: bool,
    scripts: Iterable[str],
    relative: Callable[[str], str],
    keep_offline: bool,
) -> str:
    """`scripts` are those that the page will import. `relative` turns an address in the site into one from it."""
    worker = escape(relative(offline.SCRIPT))
    tags = [f'<meta name="nn-service-worker" content="{worker}"{" data-off" * (not keep_offline)}>']
    if needs_python:
        site = json.dumps({"root": relative("."), "boot": assets.manifest()})
        folder = escape(relative(assets.folder))
        start, *imported = (f"{folder}/{name}" for name in assets.imported_by("python/start.js", *scripts))
        tags += [
            _TELL_OLD_BROWSERS,
            _TELL_COPIES,
            f'<meta name="nn-python" content="{escape(site)}">',
            f'<script type="module" async src="{start}"></script>',
            # Otherwise the browser finds each level of imports only after it has fetched the one before.
            *(f'<link rel="modulepreload" href="{url}">' for url in imported),
        ]
    return _BEFORE_STYLES.sub(lambda _: "".join(tags), html, count=1)
