"""Save offline, in Chromium. tests/engines walks through a saved file in every engine."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, downloaded, labelled, python_ready, train_to, visit
from tests.browser.handins import LAB, PAGES
from tests.browser.worksheets import answer, block, run, write

MARKUP = '</script><!--<script><img src=x onerror="alert(1)">'
EXTRAS = """
![A square](pictures/a%20square.svg) [Notes](notes.csv) [Another page](other.md#part) [Top](lab.md#code)

/// hand-in"""
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="33" height="33"/>'
NOTICE = "cannot run Python"


@pytest.fixture(scope="module")
def course(publish):
    pages = {
        **PAGES,
        "lab.md": LAB.replace("/// hand-in", EXTRAS),
        "other.md": "# Other\n\n## Part",
        "play.md": "# Play\n\n/// playground\n    id: playground\n    address: true\n///\n",
        "pictures/a square.svg": SQUARE,
        "notes.csv": "a,b\n1,2\n",
    }
    return publish("saved", pages)


def save(page, path):
    return shutil.copyfile(downloaded(page, button(page, "Save offline")), path)


def add_file(page, name, contents):
    file = {"name": name, "mimeType": "text/plain", "buffer": contents}
    page.locator("[aria-label=Files] input[type=file]").set_input_files(file)
    expect(button(page, f"Remove {name}")).to_be_visible()


@pytest.fixture(scope="module")
def saved(browser, course, tmp_path_factory):
    """A file with code, its output, an answer and a data file."""
    with browser.new_context() as context:
        page = visit(context.new_page(), course + "lab/")
        add_file(page, "mine.txt", b"first")
        expect(run(page, "total", "open('ran.txt', 'w').close()\nprint(6 * 7)")).to_have_text("42")
        answer(page, "why", MARKUP)
        return save(page, tmp_path_factory.mktemp("saved") / "lab.html")


@pytest.fixture
def offline(new_page):
    return new_page(offline=True)


def test_a_saved_file_holds_the_page_and_the_work_and_runs_none_of_it(offline, saved, course):
    asked = []
    offline.on("request", lambda request: asked.append(request.url))
    page = visit(offline, saved.as_uri())
    expect(labelled(block(page, "why"), "Your answer")).to_have_value(MARKUP)
    expect(block(page, "total").locator(".nn-result")).to_have_text("42")
    expect(page.get_by_text(NOTICE)).to_be_hidden()
    code = "import os\nprint(open('mine.txt').read(), open('seed.txt').read(), os.path.exists('ran.txt'))"
    expect(run(page, "total", code)).to_have_text("first 21 False")

    assert page.get_by_alt_text("A square").evaluate("picture => picture.naturalWidth") == 33
    assert page.evaluate("Promise.all([...document.fonts].map((font) => font.load())).then((f) => f.length)")
    assert downloaded(page, page.get_by_role("link", name="Notes")).read_text() == "a,b\n1,2\n"
    assert [url for url in asked if not url.startswith(("data:", "blob:"))] == [saved.as_uri()]

    page.get_by_role("link", name="Top", exact=True).click()
    assert page.url == f"{saved.as_uri()}#code"
    page.get_by_role("link", name="Another page").click()
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_attribute("href", f"{course}other/#part")


def test_saved_from_itself_a_file_stays_whole_and_does_not_grow(new_page, saved, tmp_path):
    copy = saved
    for generation in range(2):
        page = visit(new_page(offline=True), copy.as_uri())
        expect(labelled(block(page, "why"), "Your answer")).to_have_value(MARKUP)
        expect(button(page, "Remove mine.txt")).to_be_visible()
        copy = save(page, tmp_path / f"{generation}.html")
        assert copy.stat().st_size <= saved.stat().st_size <= 15e6


def test_an_older_copy_never_overwrites_newer_work(offline, saved, tmp_path):
    page = visit(offline, saved.as_uri())
    add_file(page, "mine.txt", b"second")
    expect(run(page, "total", "print(open('mine.txt').read())")).to_have_text("second")
    page.reload()
    expect(block(page, "total").locator(".nn-result")).to_have_text("second")
    expect(page.get_by_text("Earlier work (")).to_be_hidden()

    unseen = tmp_path / "unseen.html"
    unseen.write_bytes(re.sub(rb'"made":\d+', b'"made":1', saved.read_bytes()))
    visit(page, unseen.as_uri())
    expect(block(page, "total").locator(".nn-result")).to_have_text("second")
    expect(run(page, "total", "print(open('mine.txt').read() * 2)")).to_have_text("secondsecond")
    expect(page.locator(".nn-earlier")).to_contain_text("6 * 7")


def test_with_storage_blocked_a_saved_file_shows_its_work_and_passes_it_on(offline, saved, tmp_path):
    offline.add_init_script("""for (const name of ["localStorage", "indexedDB"])
      Object.defineProperty(window, name, { value: new Proxy({}, { get: (_, use) => () => {
        if (use !== "getItem") throw new DOMException("", "SecurityError");
        return null;
      } }) });""")
    page = visit(offline, saved.as_uri())
    expect(block(page, "total").locator(".nn-result")).to_have_text("42")
    write(page, "total", "total = 'unstored'")
    copy = save(page, tmp_path / "copy.html").read_text(encoding="utf-8")
    assert "total = 'unstored'" in copy
    assert "mine.txt" in copy


def test_a_saved_file_dropped_on_the_hosted_page_brings_its_work_back(page, saved, course):
    visit(page, course + "lab/")
    page.locator("[aria-label='Your work'] input[type=file]").set_input_files(saved)
    expect(labelled(block(page, "why"), "Your answer")).to_have_value(MARKUP)
    expect(block(page, "total").locator(".nn-result")).to_have_text("42")
    expect(button(page, "Remove mine.txt")).to_be_visible()


def test_a_saved_playground_opens_with_its_own_data_and_its_trained_network(new_page, course, tmp_path):
    page = visit(new_page(), course + "play/")
    button(page, "Own data").click()
    table = "sleep,study,passed\n" + "".join(
        f"{i % 7},{i % 5},{'yes' if i % 7 > 3 else 'no'}\n" for i in range(40)
    )
    file = {"name": "students.csv", "mimeType": "text/csv", "buffer": table.encode()}
    page.locator(".nn-own input[type=file]").set_input_files(file)
    page.wait_for_url(re.compile("ownData"))
    train_to(page, 20)
    copy = visit(new_page(offline=True), save(page, tmp_path / "play.html").as_uri())
    expect(labelled(copy, "Epoch")).to_have_text("20")
    for each in (page, copy):
        train_to(each, 40)
    expect(labelled(copy, "Training loss")).to_have_text(labelled(page, "Training loss").inner_text())
    copy.reload()
    expect(copy.locator(".nn-playground")).to_contain_text("sleep")


def test_a_failed_download_saves_nothing_and_says_so(new_page, course):
    page = visit(new_page(service_workers="block"), course + "lab/")
    page.route("**/workbooks.pack", lambda route: route.fulfill(body="Log in to use this network"))
    button(page, "Save offline").click()
    expect(page.get_by_text("nothing was saved")).to_be_visible()


def test_a_copy_that_cannot_run_stays_readable_and_says_how_to_get_one_that_can(
    page, course, saved, tmp_path
):
    source = page.goto(course + "lab/").body()
    python_ready(page)
    expect(page.get_by_text(NOTICE)).to_be_hidden()
    snapshot = page.context.new_cdp_session(page).send("Page.captureSnapshot")["data"].encode()
    copies = {"source.html": source, "drawn.html": page.content().encode(), "archive.mhtml": snapshot}
    copies["cut-short.html"] = saved.read_bytes()[:5_000_000]
    copies["saved-and-drawn.html"] = visit(page, saved.as_uri()).content().encode()
    for name, contents in copies.items():
        (tmp_path / name).write_bytes(contents)
        page.goto((tmp_path / name).as_uri())
        expect(page.get_by_text(NOTICE), name).to_be_visible()
        expect(page.get_by_text("How many weights join"), name).to_be_visible()
