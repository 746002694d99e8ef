import pytest

from scripts.hosting import serve
from tests.engines.drivers import ENGINES, start
from tests.engines.reader import Reader
from tests.sites import ROOT, build


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    return build(ROOT / "mkdocs.yml", tmp_path_factory.mktemp("engines") / "course")


@pytest.fixture(params=["http"])
def address_of(built_site):
    """Turns a page's path into its address. A flow that uses this runs once for each way to open a page."""
    with serve(built_site.parent) as url:
        yield lambda path: f"{url}course/{path}"


@pytest.fixture(params=ENGINES)
def reader(request):
    """A test that uses this runs once in each engine."""
    with start(request.param) as driver:
        yield Reader(driver)
