import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from nn_labs.cli import main
from tests.browser.actions import button, downloaded, labelled, visit
from tests.browser.handins import (
    FIXTURES,
    LAB,
    PAGES,
    RIGHT,
    VERSIONS,
    give,
    gradebook,
    hand_in,
    payloads,
    zipped,
)
from tests.browser.worksheets import answer, check
from tests.sites import write_course

MARKUP = '<img src=x onerror="throw 1">'
BLACKBOARD = "Lab 1_sd_attempt_2027-01-04-09-00-00"
MOODLE = "Student B_12_assignsubmission_file"
LATER = 1_900_000_000_000


@pytest.fixture(scope="module")
def marking(publish):
    return publish("marking", PAGES) + "marking/"


def claiming(marks, **work):
    return work | {"verdict": {"state": "right", "marks": marks, "version": VERSIONS["weights"]}}


def bomb():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("huge.html", bytes(101_000_000))
    return buffer.getvalue()


def understated(text):
    """A zip that says its one file is shorter than it is."""
    size = len(text).to_bytes(4, "little")
    return zipped({"liar.html": text}).replace(size, (100).to_bytes(4, "little"))


@pytest.fixture(scope="module")
def whole_class(browser, marking):
    first = hand_in("Student A", RIGHT, partners=["Student Ü"])
    fixture = (FIXTURES / "hand-in-format-1.html").read_text(encoding="utf-8")
    platform = {
        "astudent_LATE_11_901_lab.html": first,
        "astudent_LATE_11_902_nn.py": "pass",
        f"{MOODLE}/lab.html": hand_in("Student B", {}),
        f"{MOODLE}/again.zip": zipped({"lab.html": hand_in("Student B", RIGHT, made=LATER)}),
        "13-77 - Student C - Jan 4, 2027 926 PM/lab.html": hand_in(
            "Student C", {"weights": claiming(1, answer="12")}
        ),
        "index.html": "<html>Brightspace's list</html>",
        f"{BLACKBOARD}_lab.html": hand_in("Student D", {"weights": {"answer": "12"}}, versions={}),
        f"{BLACKBOARD}.txt": "Name: Student D (sd)",
        "Lab 1_se_attempt_2027-01-04-09-00-00.txt": "Name: Student E (se)",
        "Lab 1_se_attempt_2027-01-04-09-00-00_lab.pdf": "%PDF-1.7",
        "fstudent_16_903_x_12_assignsubmission_file.html": hand_in("Student  b", {}, made=LATER + 1),
        "__MACOSX/._lab.html": "x",
    }
    files = {
        "submissions.zip": zipped(platform),
        "the copy.html": first,
        "format 1.html": fixture,
        "formula.html": hand_in("=1+1", {"why": {"answer": MARKUP}, "weights": {"answer": [{}]}}),
        "markup.html": hand_in(MARKUP, {"total": {"code": f"raise ValueError({MARKUP!r})"}}),
        "cut.html": fixture[: len(fixture) // 2],
        "other.html": hand_in("Student G", {}, worksheet="week-9"),
        "newer.html": hand_in("Student H", {}, format=2),
        "damaged.html": hand_in("Student I", {}, students="me"),
        "work.json": '{"format":1,"course":"trial","worksheets":{}}',
        "cut.zip": zipped(platform)[:-40],
        "bomb.zip": bomb(),
        "liar.zip": understated(first + " " * 5000),
    }
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(marking)
        give(page, files)
        yield page, gradebook(page)


def test_each_platforms_zip_gives_its_students_and_none_of_its_extras(whole_class):
    _, lines = whole_class
    assert [lines[f"Student {letter}"]["Sent by"] for letter in "ABCD"] == [
        "astudent (11)",
        "Student B (12)",
        "Student C (13)",
        "sd",
    ]
    assert not [
        line for line in lines.values() if line["File"].endswith((".py", ".txt", "index.html", "._lab.html"))
    ]


def test_both_partners_get_the_mark_once(whole_class):
    page, lines = whole_class
    assert (lines["Student A"]["Total"], lines["Student Ü"]["Total"]) == ("4", "4")
    expect(page.get_by_role("row").filter(has_text="Duplicate of submissions.zip/astudent")).to_have_count(1)


def test_the_latest_resubmission_counts_and_another_sender_cannot_replace_it(whole_class):
    _, lines = whole_class
    assert lines["Student B"]["Total"] == "4"
    assert "Resubmission" in lines["Student B"]["Notes"]
    assert "named in another hand-in too" in lines["Student  b"]["Notes"]


def test_a_claimed_mark_and_an_older_worksheet_are_flagged(whole_class):
    _, lines = whole_class
    assert lines["Student C"]["Total"] == "0"
    assert "claims 1, and the check gives 0" in lines["Student C"]["Notes"]
    assert "older version" in lines["Student D"]["Notes"]


def test_a_hand_in_of_format_1_is_marked_as_it_was(whole_class):
    assert whole_class[1]["Student Å"]["Total"] == "3"
    assert "claims" not in whole_class[1]["Student Å"]["Notes"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("se", "a PDF"),
        ("cut.html", "cut short"),
        ("Student G", 'another worksheet, "week-9"'),
        ("newer.html", "newer NN Labs"),
        ("damaged.html", '"students"'),
        ("work.json", "from Download a copy"),
        ("cut.zip", "not a whole zip"),
        ("bomb.zip/huge.html", "over 100 MB"),
        ("liar.zip/liar.html", "damaged inside its zip"),
    ],
)
def test_a_bad_file_is_one_row_that_names_the_cause(whole_class, name, cause):
    page, lines = whole_class
    assert cause in lines[name]["Notes"]
    expect(page.get_by_role("row").filter(has_text=cause)).to_have_count(1)


def test_the_gradebook_tells_excel_its_encoding_and_holds_no_formula(whole_class):
    page, lines = whole_class
    assert lines["'=1+1"]["Total"] == "0"
    assert downloaded(page, button(page, "Download marks")).read_bytes().startswith(b'\xef\xbb\xbf"Name","')


def test_markup_stays_text_in_every_view_and_in_feedback(whole_class):
    page, _ = whole_class
    for name in ("=1+1", MARKUP):
        button(page, name).click()
        expect(page.locator(".nn-given").filter(has_text=MARKUP)).to_have_count(1)
        expect(page.locator(".nn-marking img")).to_have_count(0)
        button(page, "Class").click()
    with zipfile.ZipFile(downloaded(page, button(page, "Download feedback"))) as feedback:
        assert "4 of 6 marks" in feedback.read("Student-Ü.html").decode()
        assert not [name for name in feedback.namelist() if b"<img" in feedback.read(name)]


def test_hard_questions_come_first_with_their_commonest_wrong_answers(whole_class):
    page, _ = whole_class
    button(page, "Hard questions").click()
    expect(page.locator(".nn-marking section").first).to_contain_text("Question 20%")
    expect(labelled(page, "Question 1")).to_contain_text("3 × 12")
    button(page, "Class").click()


ESSAYS = {f"{name}.html": hand_in(f"Student {name}", {"why": {"answer": f"Says {name}."}}) for name in "ABC"}


def test_marking_by_keyboard_is_saved_as_typed_and_merges_with_a_second_tutors(new_page, marking):
    page = new_page()
    page.goto(marking)
    give(page, ESSAYS)
    button(page, "By question").click()
    page.keyboard.type("1,5")
    page.keyboard.press("Tab")
    page.keyboard.type("Well put")
    page.keyboard.press("Control+Enter")
    page.keyboard.type("15\n")
    expect(labelled(page, "Student B")).to_contain_text("Give a mark from 0 to 2")
    page.keyboard.type("2\n")
    expect(page.locator(".nn-marking")).to_contain_text("3 of 3 · 1 still to mark")
    notes = downloaded(page, button(page, "Download my marking")).read_bytes()

    page.reload()
    expect(page.locator(".nn-welcome")).to_contain_text("your marking of 2 answers is kept")
    resubmitted = hand_in("Student B", {"why": {"answer": "Says something else."}}, made=LATER)
    give(page, ESSAYS | {"B again.html": resubmitted})
    assert [line["Question 2 (2)"] for line in gradebook(page).values()] == ["1.5", "", ""]
    page.close()

    second = new_page()
    second.goto(marking)
    give(second, ESSAYS)
    button(second, "Student A").click()
    labelled(labelled(second, "Question 2"), "Mark out of 2").fill("0.5")
    button(second, "Next student").click()
    labelled(labelled(second, "Question 2"), "Comment").fill("A later comment, with no mark")
    give(second, {"lab.marks (1).json": notes})
    expect(second.locator(".nn-marking")).to_contain_text("You both marked 1 of them")
    assert [line["Total"] for line in gradebook(second).values()] == ["0.5", "2", "0"]
    button(second, "Class").click()
    button(second, "Student A").click()
    expect(labelled(second, "Question 2")).to_contain_text("1.5. Well put")


def test_a_folder_is_read_to_any_depth(page, marking, tmp_path):
    (tmp_path / MOODLE).mkdir()
    (tmp_path / MOODLE / "lab.html").write_text(hand_in("Student B", RIGHT))
    (tmp_path / ".DS_Store").write_text("x")
    page.goto(marking)
    page.locator("input[webkitdirectory]").set_input_files(tmp_path)
    expect(labelled(page, "Progress")).to_have_text("Marked 1 of 1 hand-in.", timeout=120_000)
    assert gradebook(page)["Student B"]["Sent by"] == "Student B (12)"


def test_the_private_copy_adds_hidden_checks_and_model_answers(new_page, tmp_path):
    assert main(["marking", "-f", str(write_course(tmp_path, PAGES))]) == 0
    page = new_page(offline=True)
    page.goto((tmp_path / "private-marking" / "marking-private.html").as_uri())
    page.wait_for_selector(".nn-marking[data-ready]")
    work = {"tools": {"code": "def double(x):\n    return 4"}, "why": {"answer": "No idea."}}
    give(page, {"a.html": hand_in("Student A", work)})
    assert gradebook(page)["Student A"]["tools.py (1)"] == "0.5"
    button(page, "By question").click()
    expect(page.get_by_text("Because of the model answer.")).to_be_visible()


def test_a_saved_marking_page_has_the_tutors_marks(new_page, marking, tmp_path):
    page = new_page()
    page.goto(marking)
    give(page, ESSAYS)
    button(page, "By question").click()
    page.keyboard.type("1.5\n")
    saved = tmp_path / "marking.html"
    saved.write_bytes(downloaded(page, button(page, "Save offline")).read_bytes())
    page = new_page(offline=True)
    page.goto(saved.as_uri())
    give(page, ESSAYS)
    assert [line["Question 2 (2)"] for line in gradebook(page).values()] == ["1.5", "", ""]


def totals(page):
    return {name: line["Total"] for name, line in gradebook(page).items()}


def test_a_name_that_only_looks_like_a_platforms_leaves_nobody_out(page, marking):
    page.goto(marking)
    give(page, {"cs_101_2027_lab.zip": zipped(ESSAYS)})
    give(page, {f"lab_1_2_{name}.html": hand_in(f"Student {name}", RIGHT) for name in "DE"})
    lines = gradebook(page)
    assert [(line["Sent by"], line["Notes"]) for line in lines.values()][:3] == [("", "")] * 3
    assert (lines["Student D"]["Total"], lines["Student E"]["Total"]) == ("4", "4")
    assert "The same sender handed in Student E's too" in lines["Student D"]["Notes"]


def test_nobody_leaves_the_gradebook_unseen_when_a_hand_in_does_not_count(page, marking):
    first, later = hand_in("Student A", RIGHT), hand_in("Student A", {}, made=LATER)
    files = {"a_1_1_lab.html": first, "a_1_2_lab.html": later, "b_2_3_lab.html": later}
    page.goto(marking)
    give(page, files)
    give(page, files)
    expect(labelled(page, "Progress")).to_have_text("Marked 3 of 3 hand-ins.")
    assert "Also sent by b (2)" in gradebook(page)["Student A"]["Notes"]
    for path, total in (("a_1_2_lab.html", "4"), ("a_1_1_lab.html", "")):
        button(page, "Class").click()
        page.get_by_title(path).click()
        page.get_by_label("Count this hand-in").uncheck()
        assert totals(page) == {"Student A": total}


def test_an_answer_that_a_check_cannot_read_is_not_shown_as_unanswered(page, marking):
    page.goto(marking)
    give(page, {"a.html": hand_in("Student A", {"weights": {"answer": "eight"}})})
    expect(page.locator("td[data-state]")).to_have_text(["0", "0", "0", "–"])
    page.locator("td[data-state]").nth(2).click()
    expect(labelled(page, "Student A")).to_contain_text("eight")
    page.keyboard.type("1\n0")  # there is no next student, so the 0 must go nowhere
    expect(button(page, "Back to the class")).to_be_focused()
    assert totals(page) == {"Student A": "1"}


def test_a_tutor_can_type_while_the_checks_are_still_to_run(new_page, marking):
    page = new_page(service_workers="block")
    page.add_init_script("""const [usually, gate] = [fetch, new Promise((open) => (window.letPythonIn = open))];
      window.fetch = async (url, how) => (String(url).endsWith(".pack") && (await gate), usually(url, how));""")
    page.goto(marking)
    page.locator("input[type=file][multiple]").set_input_files(payloads(ESSAYS))
    expect(labelled(page, "Progress")).to_have_text("Marked 0 of 3 hand-ins. 3 answers for you to mark.")
    button(page, "By question").click()
    page.keyboard.type("1")
    page.evaluate("letPythonIn(true)")
    expect(labelled(page, "Progress")).to_contain_text("Marked 3 of 3", timeout=120_000)
    page.keyboard.type(".5")
    assert totals(page)["Student A"] == "1.5"


def test_after_a_reload_code_is_not_run_again_until_the_tutor_asks(page, marking):
    code = "import os\nraise ValueError(os.urandom(8).hex())"
    files = {"a.html": hand_in("Student A", {"total": {"code": code}})}

    def drawn():
        return re.search("ValueError: (.+)", gradebook(page)["Student A"]["Notes"])[1]

    page.goto(marking)
    give(page, files)
    first = drawn()
    page.reload()
    give(page, files)
    assert drawn() == first
    button(page, "Student A").click()
    button(page, "Run the checks again").click()
    expect(page.locator(".nn-desk")).not_to_contain_text(first)
    assert drawn() != first


def test_kept_results_go_when_the_checks_change(page, publish):
    files = {"a.html": hand_in("Student A", RIGHT)}
    for key, total in (("8", "4"), ("9", "3")):
        page.goto(
            publish(f"kept-{key}", PAGES | {"lab.md": LAB.replace("answer: 8", f"answer: {key}")})
            + "marking/"
        )
        give(page, files)
        assert totals(page) == {"Student A": total}


SECOND = """---
worksheet: second
---
# Second lab

/// playground
    id: net
///

/// question
    id: failure
    type: number

Train for some epochs. How many?

```python solution
answer = play("net", epochs=2).epoch
```

```python check
assert answer == playground("net").epoch > 0, "No."
```
///

/// hand-in
///
"""


@pytest.fixture(scope="module")
def two_labs(publish):
    return publish("two-labs", PAGES | {"second.md": SECOND})


def test_an_answer_put_right_after_its_last_check_is_judged_on_the_playground_as_it_was_left(page, two_labs):
    visit(page, two_labs + "second/")
    check(answer(page, "failure", "5"), "No.")
    button(page, "Step").click()
    expect(labelled(page, "Epoch")).to_have_text("1")
    answer(page, "failure", "1")
    labelled(page, "Your name").fill("Student A")
    handed_in = downloaded(page, button(page, "Hand in")).read_bytes()
    page.goto(two_labs + "marking/")
    give(page, {"a.html": handed_in})
    assert totals(page) == {"Student A": "1"}


def test_a_second_class_of_another_worksheet_gets_a_table_of_its_own(page, two_labs):
    page.goto(two_labs + "marking/")
    give(page, ESSAYS)
    gradebook(page)
    expect(page.get_by_text("Downloaded lab-marks.csv, with 3 answers still to mark.")).to_be_visible()
    give(page, {f"{name}.html": hand_in(f"Student {name}", {}, worksheet="second") for name in "XY"})
    assert list(totals(page)) == ["Student X", "Student Y"]
    labelled(page, "Worksheet").select_option("lab")
    assert list(totals(page)) == ["Student A", "Student B", "Student C"]
