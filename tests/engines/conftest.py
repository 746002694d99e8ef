import pytest

from scripts.hosting import serve
from tests.browser.handins import PAGES
from tests.engines.drivers import ENGINES, start
from tests.engines.reader import Reader
from tests.sites import build, write_course

PLAYGROUND = "# Playground\n\n/// playground\n    id: playground\n    address: true\n///\n"


@pytest.fixture(scope="session")
def course(tmp_path_factory):
    """A folder with a built site in `site`, and its saved files in `saved`."""
    folder = tmp_path_factory.mktemp("engines")
    pages = {**PAGES, "playground.md": PLAYGROUND}
    build(write_course(folder, pages, options="{offline_copies: saved}"), folder / "site")
    return folder


@pytest.fixture(params=["http", "file"])
def address_of(request, course):
    """Turns a page's name into its address. A flow that uses this runs once for each way to open a page."""
    if request.param == "file":
        yield lambda name: (course / "saved" / f"{name}-offline.html").as_uri()
    else:
        with serve(course) as url:
            yield lambda name: f"{url}site/{name}/"


@pytest.fixture(params=ENGINES)
def reader(request):
    """A test that uses this runs once in each engine."""
    with start(request.param) as driver:
        yield Reader(driver)
