import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.browser import launch
from scripts.hosting import serve
from tests.sites import ROOT, build, write_course

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    """A folder that is being served, and its address."""
    folder = tmp_path_factory.mktemp("host")
    with serve(folder) as url:
        yield folder, url


@pytest.fixture(scope="session")
def site(host):
    """The address of our own site, under a sub-path."""
    folder, url = host
    build(ROOT / "mkdocs.yml", folder / "some" / "course")
    return url + "some/course/"


@pytest.fixture
def new_page(browser, host):
    """Opens pages, each in a new profile. A script error or a request to a third party fails the test."""
    contexts, faults = [], []

    def is_ours(url):
        return url.startswith((host[1], "blob:", "data:", "file:", "cid:"))

    def make(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 900}, **options})
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("request", lambda request: is_ours(request.url) or faults.append(request.url))
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def publish(host, tmp_path_factory):
    """Publishes {file name: Markdown} as a course, over any of the same name, and returns its address."""

    def publish(name, pages, config=""):
        build(write_course(tmp_path_factory.mktemp(name), pages, config), host[0] / name)
        return f"{host[1]}{name}/"

    return publish
