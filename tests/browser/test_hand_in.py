import json

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.actions import button, downloaded, labelled, visit
from tests.browser.handins import FIXTURES, PAGES, data_in, drop, give, gradebook
from tests.browser.worksheets import answer, block, check, run, write

MARKUP = '</script><img src=x onerror="alert(1)"><!--'


@pytest.fixture(scope="module")
def lab(publish):
    return publish("hand-in", PAGES) + "lab/"


def sign(page, name="Student Å"):
    labelled(page, "Your name").fill(name)
    labelled(page, "Your student id").fill("007")


@pytest.fixture(scope="module")
def handed_in(browser, lab, tmp_path_factory):
    """The files that one student downloads, by their names."""
    folder = tmp_path_factory.mktemp("handed-in")
    with browser.new_context() as context:
        page = visit(context.new_page(), lab)
        check(write(page, "tools", "def double(x):\n    return 2 * x"))
        plot = "import matplotlib.pyplot as plt\nplt.plot([1, 4])\nplt.show()\n"
        code = f"import tools\ntotal = tools.double(int(open('seed.txt').read()))\n{plot}"
        check(write(page, "total", f"{code}print({MARKUP!r}, 'W' * 400)"))
        check(answer(page, "weights", "12"), "biases")
        answer(page, "why", MARKUP)
        sign(page)
        labelled(page, "Partner's name").fill(MARKUP)
        labelled(page, "Partner's student id").fill("008")
        labelled(page, "Who did what").fill("Half each.")
        for name in ("Hand in", "Download tools.py", "Download notebook"):
            with page.expect_download() as download:
                button(block(page, "hand-in"), name).click()
            download.value.save_as(folder / download.value.suggested_filename)
    return folder


def test_the_block_lists_what_is_left_and_insists_on_a_name(page, lab):
    visit(page, lab)
    form = block(page, "hand-in")
    expect(form).to_contain_text("Not answered: tools.py, Cell 2, Question 1, Question 2")
    answer(page, "weights", "8")
    expect(form).to_contain_text("Not checked: Question 1")
    button(page, "Hand in").click()
    expect(form).to_contain_text('Fill in "Your name" first.')
    expect(labelled(page, "Your name")).to_be_focused()
    sign(page)
    assert data_in(downloaded(page, button(page, "Hand in")))["students"] == [
        {"name": "Student Å", "id": "007"}
    ]


def test_the_report_reads_with_no_script_and_keeps_markup_as_text(new_page, handed_in):
    page = new_page(java_script_enabled=False, offline=True, viewport={"width": 680, "height": 900})
    page.goto((handed_in / "lab-Student-Å.html").as_uri())
    text = page.inner_text("body")
    for part in (
        "Student Å (007)",
        "3 of 4 marks",
        "Half each.",
        "How many weights",
        "return 2 * x",
        "biases",
    ):
        assert part in text
    assert text.count(MARKUP) == 4  # the partner, the code, its output, and an answer
    assert page.eval_on_selector_all("img", "all => all.map(image => image.naturalWidth > 100)") == [True]
    assert page.locator("math").count() == 1
    page.emulate_media(media="print")
    clipped = "all => all.filter(e => e.clientWidth && e.scrollWidth > e.clientWidth + 1).length"
    assert page.eval_on_selector_all("html, main *", clipped) == 0


def test_dropping_a_hand_in_restores_it_unrun_and_keeps_newer_work(page, lab, handed_in):
    visit(page, lab)
    answer(page, "why", "Newer words")
    drop(page, handed_in / "lab-Student-Å.html")
    expect(labelled(page, "Your work")).to_contain_text("The work here was newer in 1 place")
    expect(labelled(block(page, "why"), "Your answer")).to_have_value("Newer words")
    expect(page.locator(".nn-earlier")).to_contain_text(MARKUP)
    expect(labelled(page, "Your name")).to_have_value("Student Å")
    expect(block(page, "total").locator(".nn-result svg").first).to_be_visible()
    expect(run(page, "tools", "import sys\nprint('matplotlib' in sys.modules)")).to_have_text("False")


def test_a_hand_in_that_is_cut_short_is_refused_by_name(page, lab, handed_in, tmp_path):
    (tmp_path / "cut.html").write_bytes((handed_in / "lab-Student-Å.html").read_bytes()[:-200])
    drop(visit(page, lab), tmp_path / "cut.html")
    expect(labelled(page, "Your work")).to_contain_text("cut.html has been cut short")


def test_the_notebook_is_valid_and_runs_in_jupyter(handed_in, tmp_path):
    notebook = nbformat.read(handed_in / "lab-Student-Å.ipynb", as_version=4)
    nbformat.validate(notebook)
    notebook.cells.append(nbformat.v4.new_code_cell("assert total == 42"))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}, startup_timeout=180).execute()
    assert (handed_in / "tools.py").read_text() == "def double(x):\n    return 2 * x\n"


def test_a_students_own_data_travels_in_the_hand_in_and_is_used_in_marking(new_page, lab, tmp_path):
    (tmp_path / "mine.csv").write_text("a\n42\n")
    page = visit(new_page(), lab)
    drop(page, tmp_path / "mine.csv")
    expect(page.get_by_text("mine.csv").first).to_be_visible()
    write(page, "total", "total = int(open('mine.csv').read().split()[1])")
    sign(page)
    files = {
        "a.html": button(page, "Hand in"),
        "copy.json": button(labelled(page, "Your work"), "Download a copy").first,
    }
    for name, control in files.items():
        (tmp_path / name).write_bytes(downloaded(page, control).read_bytes())
    page.close()
    for name in files:
        page = visit(new_page(), lab)
        drop(page, tmp_path / name)
        expect(labelled(page, "Your work")).to_contain_text(f"Opened {name}")
        check(block(page, "total"))
    page.goto(lab + "../marking/")
    give(page, {"a.html": (tmp_path / "a.html").read_bytes()})
    assert gradebook(page)["Student Å"]["Total"] == "2"


def expect_the_fixtures_work(page):
    expect(labelled(block(page, "weights"), "Your answer")).to_have_value("12")
    expect(block(page, "tools")).to_contain_text("return 2 * x")
    expect(labelled(page, "Partner's student id")).to_have_value("008")
    expect(page.locator(".nn-earlier")).to_be_hidden()


def test_a_hand_in_of_format_1_opens(page, lab):
    drop(visit(page, lab), FIXTURES / "hand-in-format-1.html")
    expect_the_fixtures_work(page)


def test_an_autosave_of_format_1_opens(page, lab):
    stored = json.loads((FIXTURES / "autosave-format-1.json").read_text(encoding="utf-8"))
    page.goto(lab)
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    expect_the_fixtures_work(visit(page, lab))
