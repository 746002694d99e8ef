"""The Python that a page starts: what it can import, and what it downloads."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, labelled, train_to, visit
from tests.sites import build, write_course
from tests.wheels import write_wheel

_OWN_PYTHON = """async () => {
  const { pagePython } = await import(document.querySelector("script[src$='start.js']").src);
  window.python = pagePython(JSON.parse(document.querySelector("meta[name=nn-python]").content));
}"""
_RUN = """async (code) => {
  const events = [];
  const args = { ids: ["a"], cells: [{ id: "a", title: "Cell 1", code }], avoided: [] };
  const finished = await python.call("cells.run", args, { seconds: 60, onEvent: (e) => events.push(e) });
  return finished ? "" : JSON.stringify(events);
}"""


def open_python(page, url):
    visit(page, url)
    page.evaluate(_OWN_PYTHON)


def error_from(page, code):
    return page.evaluate(_RUN, code)


def test_what_a_course_uses_of_numpy_and_the_standard_library_works(page, site):
    open_python(page, site + "playground/")
    assert error_from(page, Path(__file__).with_name("library_tour.txt").read_text(encoding="utf-8")) == ""


def test_a_playground_and_a_plain_cell_leave_the_deferred_pack_unopened(page, site):
    open_python(page, site + "playground/")
    code = """
import os, nn_labs.runtime.playground.ops, nn_labs.runtime.checks.ops
assert not os.path.exists("/lib/python3.14/pdb.py"), "add the new import to _EVERY_PAGE_IMPORTS"
"""
    assert error_from(page, code) == ""


def test_wheels_are_fetched_once_on_first_use_and_installed_again_after_a_restart(new_page, site):
    page, fetched = new_page(service_workers="block"), []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    open_python(page, site + "playground/")
    assert "charset_normalizer" in error_from(page, "import charset_normalizer")
    assert "text.pack" not in fetched
    code = """
import charset_normalizer, python_calamine
text = "Привет, это таблица с оценками студентов нашего курса."
assert str(charset_normalizer.from_bytes(text.encode("cp1251")).best()) == text
assert python_calamine.SheetTypeEnum.WorkSheet
"""
    for _ in range(2):
        page.evaluate("Promise.all(['text', 'workbooks', 'text'].map((name) => python.install(name)))")
        assert error_from(page, code) == ""
        page.evaluate("python.end()")
    assert [fetched.count(name) for name in ("text.pack", "workbooks.pack", "pyodide.asm.wasm")] == [1, 1, 1]


def test_an_instructors_wheel_is_importable_from_the_start(page, host, tmp_path):
    wheel = write_wheel(tmp_path, "ours", {"ours/__init__.py": "ANSWER = 42"})
    pages = {"index.md": "/// playground\n    id: a\n///\n"}
    config = write_course(tmp_path, pages, options=f"{{wheels: [{wheel.name}]}}")
    build(config, host[0] / "wheels")
    open_python(page, host[1] + "wheels/")
    assert error_from(page, "import ours\nassert ours.ANSWER == 42") == ""


@pytest.mark.parametrize("name", ["pyodide.asm.mjs", "numpy.pack"])
def test_a_damaged_file_is_refused_and_not_taken_from_the_browsers_cache_again(page, host, site, name):
    (file,) = (host[0] / "some" / "course").rglob(name)
    whole = file.read_bytes()
    try:
        file.write_bytes(whole[:5000] + bytes([whole[5000] ^ 1]) + whole[5001:])
        page.goto(site + "playground/")
        expect(page.locator(".nn-status")).to_contain_text(f"Python could not be downloaded ({name})")
    finally:
        file.write_bytes(whole)
    button(page, "Try again").click()
    button(page, "Step").click()
    expect(labelled(page, "Epoch")).to_have_text("1")


def test_an_old_browser_is_told_so_and_downloads_no_python(new_page, site):
    page, fetched = new_page(service_workers="block"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.add_init_script("delete window.DecompressionStream")
    page.goto(site + "playground/")
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    assert not [url for url in fetched if url.endswith(".wasm")]


def test_an_ipad_trains_without_the_webassembly_that_crashed_ios(page, site):
    page.add_init_script(
        "Object.defineProperties(navigator, {platform: {value: 'MacIntel'}, maxTouchPoints: {value: 5}})"
    )
    open_python(page, site + "playground/")
    train_to(page, 5)
    code = """
import pyodide_js
assert "try{return 0}" in pyodide_js._api.config.createPyodideModule.toString()
"""
    assert error_from(page, code) == ""


def test_search_indexes_the_site_only_when_it_is_used_and_answers_the_last_thing_typed(page, site):
    page.goto(site + "playground/")
    expect(page.locator(".md-search-result__meta")).to_have_text("Type to start searching")
    (worker,) = (worker for worker in page.workers if "search" in worker.url)
    worker.evaluate("""() => {
      const { build } = lunr.Builder.prototype;
      self.indexings = 0;
      lunr.Builder.prototype.build = function () { indexings++; return build.call(this); };
    }""")
    page.get_by_role("textbox", name="Search").press_sequentially("Wilson")
    expect(page.locator(".md-search-result__list")).to_contain_text("Wilson interval")
    assert worker.evaluate("indexings") == 1
