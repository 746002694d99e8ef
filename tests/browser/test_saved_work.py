"""A student's work is never lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.actions import button, downloaded, labelled, visit
from tests.browser.handins import drop
from tests.browser.worksheets import answer, block, check, run, write


def cell(id, code):
    return f"/// cell\n    id: {id}\n\n```python\n{code}\n```\n///\n"


NUMBER = "/// question\n    id: number\n    type: number\n    answer: 0.03\n    hints: [First, Second]\n\nRate?\n///\n"
TEXT = "/// question\n    id: text\n    type: text\n\nWhy so?\n///\n"
PLAYGROUND = "/// playground\n    id: net\n///\n"
FILL_STORAGE = """for (let n = 2 ** 22, i = 0; n >= 1; )
  try { localStorage.setItem(i++, "x".repeat(n)); } catch { n /= 2; }"""


def choice(*choices):
    return "/// question\n    id: pick\n    type: choice\n\n" + "".join(f"- {c}\n" for c in choices) + "///\n"


def sheet(*blocks):
    return "---\nworksheet: saved\n---\n# Saved\n\n" + "\n".join(blocks)


def code_of(page, id):
    return block(page, id).locator(".cm-content")


@pytest.fixture(scope="module")
def url(publish):
    return publish("saved", {"index.md": sheet(PLAYGROUND, cell("a", "x = 1"), NUMBER, TEXT)})


def test_everything_survives_a_reload_and_shows_in_a_second_tab(page, url):
    visit(page, url)
    other = visit(page.context.new_page(), url)
    page.bring_to_front()
    button(page, "Spiral").click()
    button(page, "Step").click(click_count=2)
    expect(labelled(page, "Epoch")).to_have_text("2")
    write(page, "a", "x = 2")
    button(block(page, "number"), "Hint").click()
    check(answer(page, "number", " 0,03 "))
    answer(other, "text", "From the <i>other</i> tab")
    expect(labelled(block(page, "text"), "Your answer")).to_have_value("From the <i>other</i> tab")
    page.reload()
    for tab in (page, other):
        tab.bring_to_front()
        labelled(tab, "Epoch").scroll_into_view_if_needed()
        expect(labelled(tab, "Epoch")).to_have_text("2")
        expect(button(tab, "Spiral")).to_have_attribute("aria-pressed", "true")
        expect(code_of(tab, "a")).to_have_text("x = 2")
        expect(labelled(block(tab, "text"), "Your answer")).to_have_value("From the <i>other</i> tab")
        expect(labelled(tab, "Marks")).to_have_text("1 of 1 mark")
        expect(tab.locator(".nn-hint:visible")).to_have_text(["First"])
    answer(page, "number", "3")
    expect(labelled(page, "Marks")).to_have_text("0 of 1 mark")


def test_work_follows_a_worksheet_that_is_edited_reordered_and_moved(page, publish):
    blocks = [
        cell("touched", "x = 1"),
        cell("untouched", "y = 1"),
        NUMBER,
        TEXT,
        choice("[x] Red", "[ ] Green"),
    ]
    page.goto(publish("moved", {"index.md": sheet(*blocks)}))
    write(page, "touched", "x = 'mine'")
    check(answer(page, "number", "3e-2"))
    answer(page, "text", "My <b>reason</b>")
    answer(page, "pick", ["Green"])

    blocks = [
        choice("[ ] Green", "[x] Red"),
        NUMBER.replace("0.03", "0.3"),
        cell("untouched", "y = 2"),
        cell("touched", "x = 2"),
    ]
    page.goto(publish("moved", {"index.md": "# Home", "week/two.md": sheet(*blocks)}) + "week/two/")
    expect(code_of(page, "untouched")).to_have_text("y = 2")
    expect(code_of(page, "touched")).to_have_text("x = 'mine'")
    expect(page.get_by_label("Green")).to_be_checked()
    expect(labelled(block(page, "number"), "Your answer")).to_have_value("3e-2")
    expect(block(page, "number")).to_contain_text("Press Check again")
    expect(labelled(page, "Marks")).to_have_text("0 of 2 marks")
    button(page, "Use the new starter").click()
    expect(code_of(page, "touched")).to_have_text("x = 2")
    page.get_by_text("Earlier work (2)").click()
    expect(page.locator(".nn-earlier pre")).to_have_text(["My <b>reason</b>", "x = 'mine'"])


@pytest.mark.parametrize(
    ("breakage", "cause"),
    [
        (
            "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError'); }})",
            "blocked",
        ),
        (FILL_STORAGE, "full"),
    ],
)
def test_storage_that_cannot_be_used_is_announced_and_the_work_can_still_be_taken(
    browser, url, breakage, cause
):
    with browser.new_context() as context:  # Material's own scripts throw when storage is blocked
        page = context.new_page()
        page.add_init_script(breakage)
        page.goto(url)
        expect(page.locator(".nn-bar")).to_contain_text(f"storage is {cause}")
        answer(page, "text", "Do not lose this")
        assert (
            "Do not lose this"
            in downloaded(page, button(page.locator(".nn-bar"), "Download a copy")).read_text()
        )


def test_start_again_clears_every_tab_and_its_copy_brings_the_work_back(page, url):
    page.goto(url)
    other = page.context.new_page()
    other.goto(url)
    page.evaluate("localStorage.setItem('nn-labs/another-course/x/y', 'kept')")
    answer(page, "text", "Mine")
    expect(labelled(block(other, "text"), "Your answer")).to_have_value("Mine")
    button(page, "Start again").click()
    copy = downloaded(page, button(page.get_by_role("dialog"), "Download a copy"))
    with page.expect_navigation():
        button(page, "Clear my work").click()
    for tab in (page, other):
        expect(labelled(block(tab, "text"), "Your answer")).to_have_value("")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('nn-labs'))") == [
        "nn-labs/another-course/x/y"
    ]
    page.get_by_role("region", name="Your work").locator("input").set_input_files(copy)
    expect(labelled(block(page, "text"), "Your answer")).to_have_value("Mine")


def test_damaged_and_newer_entries_are_kept_and_shown(page, url):
    page.goto(url)
    page.evaluate("""localStorage["nn-labs/trial/saved/a"] = '{"format": 1, "work": {"code": "cut sh';
        localStorage["nn-labs/trial/saved/text"] =
            JSON.stringify({format: 2, kind: "question", work: {answer: "later"}})""")
    page.reload()
    answer(page, "text", "now")
    page.get_by_text("Earlier work (2)").click()
    expect(page.locator(".nn-earlier")).to_contain_text("cut sh")
    expect(page.locator(".nn-earlier")).to_contain_text("later")


def take_copy(page, path):
    copy = downloaded(page, button(labelled(page, "Your work"), "Download a copy").first)
    path.write_bytes(copy.read_bytes())
    return path


def test_a_copy_brings_its_output_and_a_hint_on_the_new_computer_does_not_displace_it(
    new_page, url, tmp_path
):
    page = visit(new_page(), url)
    expect(run(page, "a", "print(6 * 7)")).to_have_text("42")
    expect(button(block(page, "a"), "Run")).to_be_visible()
    answer(page, "number", "0.03")
    copy = take_copy(page, tmp_path / "copy.json")
    page.close()

    page = new_page()
    page.goto(url)
    button(block(page, "number"), "Hint").click()
    drop(page, copy)
    expect(labelled(block(page, "number"), "Your answer")).to_have_value("0.03")
    expect(block(page, "a").locator(".nn-result")).to_have_text("42")
    expect(page.locator(".nn-earlier")).to_be_hidden()


def test_a_copy_from_before_a_task_changed_leaves_the_present_answer_in_place(
    new_page, publish, url, tmp_path
):
    now = new_page()
    now.goto(publish("changed", {"index.md": sheet(cell("text", "y = 1"))}))
    write(now, "text", "y = 'mine'")
    before = new_page()
    before.goto(url)
    answer(before, "text", "In words")
    drop(now, take_copy(before, tmp_path / "copy.json"))
    expect(labelled(now, "Your work")).to_contain_text("The worksheet has changed in 1 place")
    expect(code_of(now, "text")).to_have_text("y = 'mine'")
    now.get_by_text("Earlier work (1)").click()
    expect(now.locator(".nn-earlier pre")).to_have_text("In words")
    expect(button(now, "Put back")).to_have_count(0)


def test_earlier_work_can_be_put_back_and_what_it_replaces_is_kept(page, url):
    page.goto(url)
    button(write(page, "a", "x = 'first'"), "Reset").click()
    write(page, "a", "x = 'second'")
    page.get_by_text("Earlier work (1)").click()
    button(page, "Put back").click()
    expect(block(page, "a")).to_be_focused()
    page.reload()
    expect(code_of(page, "a")).to_have_text("x = 'first'")
    expect(page.locator(".nn-earlier pre")).to_have_text(["x = 'second'"])


def test_with_storage_full_a_reset_does_not_overwrite_the_only_stored_copy(page, url):
    page.goto(url)
    write(page, "a", "x = 'an afternoon of work'")
    page.evaluate(FILL_STORAGE)
    button(block(page, "a"), "Reset").click()
    expect(page.locator(".nn-bar")).to_contain_text("storage is full")
    after_a_crash = page.context.new_page()
    after_a_crash.goto(url)
    expect(code_of(after_a_crash, "a")).to_have_text("x = 'an afternoon of work'")


def test_open_work_survives_another_site_on_the_domain_emptying_storage(page, url):
    page.goto(url)
    answer(page, "text", "Mine")
    other = page.context.new_page()
    other.goto(url + "sitemap.xml")
    other.wait_for_function("localStorage['nn-labs/trial/saved/text']")
    other.evaluate("localStorage.clear()")
    other.wait_for_function("localStorage['nn-labs/trial/saved/text']?.includes('Mine')")
    expect(labelled(block(page, "text"), "Your answer")).to_have_value("Mine")


def test_a_printed_hand_in_is_refused_by_name_and_is_not_taken_for_data(page, url, tmp_path):
    (tmp_path / "report.pdf").write_text("%PDF-1.7")
    page.goto(url)
    expect(button(page, "Add a file")).to_be_visible()
    drop(page, tmp_path / "report.pdf")
    expect(labelled(page, "Your work")).to_contain_text("report.pdf is a PDF, not the .html file")
    expect(labelled(page, "Files")).not_to_contain_text("report.pdf")
