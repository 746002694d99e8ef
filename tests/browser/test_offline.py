"""The service worker. Each test has its own server, whose network it can cut."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from scripts.hosting import Network, serve
from tests.browser.actions import button, downloaded, train_to, visit
from tests.sites import build, write_course

_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state))
    await new Promise((next) => worker.addEventListener("statechange", next));
}"""
_CACHED = """async () => Object.fromEntries(await Promise.all((await caches.keys()).map(async (name) =>
  [name, (await (await caches.open(name)).keys()).map((request) => request.url)])))"""


def write_edition(folder, edition):
    pages = {
        "index.md": f"# Home {edition}",
        "lab é.md": f"---\nworksheet: lab\n---\n# Lab {edition}\n\n/// playground\n    id: a\n///\n",
        "edition.css": f"h1 {{ order: {edition} }}",
    }
    return write_course(folder, pages, "extra_css: [edition.css]\n")


class Host:
    def __init__(self, folder, url, network):
        self.folder, self.url, self.network = folder, url, network

    def publish(self, path, edition):
        build(write_edition(self.folder / "source", edition), self.folder / "www" / path)
        return self.url + path

    def downloads(self, name):
        return sum(path.endswith(name) for path, _ in self.network.sent)


@pytest.fixture
def pages(tmp_path):
    network = Network()
    with serve(tmp_path / "www", network) as url:
        yield Host(tmp_path, url, network)


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def wait_until_kept(page):
    page.wait_for_function(
        """() => navigator.serviceWorker.controller?.state === "activated" &&
          navigator.serviceWorker.controller.scriptURL ===
            new URL(document.querySelector("meta[name=nn-service-worker]").content, location).href"""
    )


def open_afresh(page, url):
    """As by a link. A reload would ask the server whatever we did."""
    page.goto("about:blank")
    page.goto(url)


def expect_edition(page, edition):
    expect(page.locator("h1")).to_contain_text(str(edition))
    expect(page.locator("h1")).to_have_css("order", str(edition))


def test_one_visit_to_a_text_page_lets_a_lab_train_offline(page, pages):
    course = pages.publish("course/", 1)
    page.goto(course)
    assert page.evaluate(
        "performance.getEntriesByType('resource').every((r) => !/pyodide|pack/.test(r.name))"
    )
    wait_until_kept(page)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    pages.network.connected = False
    train_to(visit(page, course + "lab é?from=mail"), 5)
    assert b"data-nn-file" in downloaded(page, button(page, "Save offline")).read_bytes()


def test_python_is_downloaded_once_however_often_the_site_changes(page, pages):
    course = pages.publish("course/", 1)
    wait_until_kept(visit(page, course + "lab é/"))
    pages.publish("course/", 2)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.evaluate(_UPDATE)
    visit(page, course + "lab é/")
    assert [pages.downloads(name) for name in (".wasm", "numpy.pack", "workbooks.pack")] == [1, 1, 1]


def test_a_republished_page_shows_at_the_next_load_and_then_offline(page, pages):
    course = pages.publish("course/", 1)
    page.goto(course)
    wait_until_kept(page)
    for edition in (2, 3):
        pages.publish("course/", edition)
        page.get_by_role("link", name="Trial").first.click()
        expect_edition(page, edition)
        page.evaluate(_UPDATE)
    pages.network.connected = False
    open_afresh(page, course + "lab é/")
    expect_edition(page, 3)
    (cached,) = page.evaluate(_CACHED).values()
    assert sum("edition.css" in url for url in cached) == 2  # this release and the last


def test_a_half_published_release_never_replaces_the_whole_one_offline(page, pages):
    course = pages.publish("course/", 1)
    page.goto(course)
    wait_until_kept(page)
    pages.publish("course/", 2)
    (pages.folder / "www/course/edition.css").write_text("h1 { order: 1 }")
    open_afresh(page, course)
    page.evaluate(_UPDATE)
    pages.network.connected = False
    for path in ("", "lab é/"):
        open_afresh(page, course + path)
        expect_edition(page, 1)


def test_a_course_leaves_alone_the_caches_and_pages_of_others_on_its_origin(page, pages):
    outer, inner = pages.publish("", 1), pages.publish("inner/", 2)
    page.goto(inner)
    wait_until_kept(page)
    page.evaluate("caches.open('another app').then((cache) => cache.put('/note', new Response()))")
    before = page.evaluate(_CACHED)
    page.goto(outer)
    wait_until_kept(page)
    assert before.items() < page.evaluate(_CACHED).items()
    assert not page.goto(pages.publish("third/", 3)).from_service_worker
    pages.network.connected = False
    for url, edition in ((outer, 1), (inner, 2)):
        open_afresh(page, url)
        expect_edition(page, edition)


def wait_until_served(url, text):
    for _ in range(600):
        with suppress(OSError), urlopen(url) as response:
            if text in response.read().decode():
                return
        time.sleep(0.1)
    pytest.fail(f"{url} never had {text!r}")


def test_mkdocs_serve_shows_each_edit_and_keeps_nothing_offline(page, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    config, url = write_edition(tmp_path, 1), f"http://{address}/"
    command = [sys.executable, "-m", "mkdocs", "serve", "--livereload", "-f", config, "-a", address]
    with subprocess.Popen(command) as server:
        try:
            for edition in (1, 2):
                page.goto("about:blank")  # or live reload would race with us
                write_edition(tmp_path, edition)
                wait_until_served(url, f"Home {edition}")
                page.goto(url)
                expect_edition(page, edition)
            with pytest.raises(OSError, match="404"):
                urlopen(url + "nn-labs-service-worker.js")
            expect(page.locator("meta[name=nn-service-worker]")).to_have_attribute("data-off", "")
        finally:
            server.terminate()
