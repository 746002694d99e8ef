"""Writes the service worker that keeps a built site working offline. See site_js/service-worker.js."""

import hashlib
import json
import re
from pathlib import Path

from nn_labs.assets.pack import FOLDER, SITE_JS, Assets

SCRIPT = "nn-labs-service-worker.js"
_LARGEST_KEPT_AHEAD = 2_000_000
# Hosts hide or rewrite some of these, and no page needs the others.
_NEVER_KEPT = re.compile(rf"(^|/)\.|\.(map|gz)$|(^|/)[^./]+$|^404\.html$|^{SCRIPT}$")
_SEARCH_LANGUAGES = "assets/javascripts/lunr/"


def write_service_worker(site: Path, assets: Assets) -> None:
    """It lists every file with its hash, so any change to the site changes the worker too."""
    files = {}
    for path in sorted(site.rglob("*")):
        url = path.relative_to(site).as_posix()
        if path.is_file() and not _NEVER_KEPT.search(url):
            contents = path.read_bytes()
            is_small = len(contents) <= _LARGEST_KEPT_AHEAD and not url.startswith(_SEARCH_LANGUAGES)
            ahead = is_small or url in assets.files or url.endswith((".html", ".offline.json"))
            files[url] = {"sha256": hashlib.sha256(contents).hexdigest(), "ahead": ahead}
    release = json.dumps({"immutable": f"{FOLDER}/", "files": files})
    script = (SITE_JS / "service-worker.js").read_text(encoding="utf-8")
    (site / SCRIPT).write_text(f"const RELEASE = {release};\n{script}", encoding="utf-8")
