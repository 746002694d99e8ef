"""Each lab from its top to its hand-in, by key presses alone."""

import re

import pytest
from playwright.sync_api import expect

from nn_labs.proof import solved_work
from tests.browser.actions import button, labelled
from tests.browser.keyboard import Keyboard
from tests.browser.worksheets import block
from tests.labs.sheets import lab


@pytest.fixture
def keys(new_page):
    keys = Keyboard(new_page(viewport={"width": 1366, "height": 650}))
    yield keys
    assert keys.faults == set()


def fixed_answer(name, id):
    return next(task.solution["answer"] for task in lab(name).blocks if task.id == id)


def hand_in(keys, marks):
    page = keys.page
    expect(labelled(page, "Marks")).to_have_text(f"{marks} of {marks} marks")
    keys.type(labelled(page, "Your name"), "Student A")
    with page.expect_download() as download:
        keys.push(page, "Hand in")
    assert f"{marks} of {marks} marks" in download.value.path().read_text(encoding="utf-8")


def play(keys, playground):
    """Returns the epoch at which it stopped."""
    keys.reach(labelled(playground, "Speed"))
    keys.press("End")
    keys.push(playground, "Play")
    expect(playground.locator(".nn-message")).to_contain_text(re.compile("fell below|Stopped at"))
    return labelled(playground, "Epoch").inner_text()


def test_lab_1_is_finished_by_keyboard(keys, site):
    page = keys.page
    keys.start(site + "labs/simple-model/")
    untrained, training = block(page, "untrained"), block(page, "training")

    def answer(id, given=None):
        keys.answer(id, given or fixed_answer("simple-model", id))
        keys.check(id)

    accuracy = labelled(untrained, "Test accuracy")
    while float((before := accuracy.inner_text())[:-1]) <= 90:
        keys.push(untrained, "Reset")
        expect(accuracy).not_to_have_text(before)
    answer("sum")
    answer("judge")
    answer("lucky-start", ["The larger weight is positive: its link is solid blue."])
    answer("updates")
    keys.push(training, "Step")
    expect(labelled(training, "Epoch")).to_have_text("1")
    answer("accuracy-now", labelled(training, "Test accuracy").inner_text())
    assert play(keys, training) == "214"
    w1, w2 = training.locator(".nn-vector").nth(1).locator("span").all_inner_texts()
    answer("trained-weights", {"w₁": {"Value": w1}, "w₂": {"Value": w2}})
    keys.reach(training.get_by_role("slider"))
    keys.press("Home")
    expect(labelled(training, "Epoch")).to_have_text("0")
    answer("what-changed")
    answer("activation-menu")
    hand_in(keys, 10)


@pytest.mark.parametrize(
    ("name", "marks"), [("forward-propagation", 17), ("numerical-training", 31), ("backpropagation", 19)]
)
def test_a_coding_lab_is_finished_by_keyboard(keys, site, name, marks):
    work = solved_work(lab(name))
    keys.start(f"{site}labs/{name}/")
    for spec in lab(name).specs():
        id, given = spec["id"], work.get(spec["id"], {})
        if "code" in given:
            keys.paste(id, given["code"])
        if spec.get("automatic"):
            if "answer" in given:
                keys.answer(id, given["answer"])
            keys.check(id)
    hand_in(keys, marks)


def test_lab_3_is_finished_by_keyboard(keys, site):
    page = keys.page
    keys.start(site + "labs/playground-lab/")
    neurons, rate, features = (block(page, id) for id in ("neurons", "rate", "features"))

    def pin(id, what):
        rows = block(page, id).locator(".nn-pins tbody tr")
        before = rows.count()
        keys.push(block(page, id), f"Pin the {what}")
        expect(rows).not_to_have_count(before)

    def claim(id, what, answer=None):
        if answer:
            keys.answer(id, answer)
        pin(id, what)
        keys.check(id)

    def choose(playground, dataset):
        keys.push(playground, dataset)
        expect(button(playground, dataset)).to_have_attribute("aria-pressed", "true")

    def sweep(id, fields):
        for label, text in fields.items():
            keys.type(labelled(block(page, id), label), text)
        status = block(page, id).get_by_role("status")
        keys.push(block(page, id), "Run sweep")
        expect(status).to_contain_text(f"{fields['Runs of each']} runs finished in", timeout=120_000)

    for dataset, id, size, runs in (
        ("Circle", "circle", "3", "4"),
        ("Exclusive or", "xor", "5", "6"),
        ("Gaussian", "gauss", "1", "2"),
    ):
        choose(neurons, dataset)
        sweep("neurons-sweep", {"Values": size, "Runs of each": runs, "Most epochs": "300"})
        claim(f"{id}-neurons", "sweep", size)
    sweep("spiral-sweep", {"Values": "8-8", "Runs of each": "8", "Most epochs": "1200"})
    claim("spiral-neurons", "sweep", "16")

    epochs = []
    for _ in range(3):
        epochs.append(int(play(keys, rate)))
        pin("epoch-range", "run")
        keys.push(rate, "Reset")
        expect(labelled(rate, "Epoch")).to_have_text("0")
    keys.answer("epoch-range", {"Fewest": {"Epochs": str(min(epochs))}, "Most": {"Epochs": str(max(epochs))}})
    keys.check("epoch-range")
    keys.type(labelled(block(page, "rate-sweep"), "Runs of each"), "5")
    keys.type(labelled(block(page, "rate-sweep"), "Most epochs"), "300")
    keys.push(block(page, "rate-sweep"), "Run sweep")
    expect(block(page, "rate-sweep").get_by_role("status")).to_contain_text("finished in", timeout=120_000)
    table = {}
    for value in ("0.003", "0.03", "0.3", "3"):
        row = labelled(block(page, "rate-sweep"), f"Learning rate: {value}")
        reached, median = row.locator("div > b").all_inner_texts()
        table[value] = {"Runs that reached it": reached.split()[0], "Median epochs": median.replace("–", "0")}
    claim("rate-table", "sweep", table)
    keys.answer("high-rate", fixed_answer("playground-lab", "high-rate"))
    keys.check("high-rate")

    choose(features, "Spiral")
    sweep("features-sweep", {"Values": "8", "Runs of each": "4", "Most epochs": "500"})
    claim("spiral-features", "sweep", "8")
    keys.type(labelled(features, "Neurons in layer 1"), "1", then="Enter")
    for dataset, id, toggled in (
        ("Circle", "circle", ["x₁", "x₂", "x₁x₂", "sin x₁", "sin x₂"]),
        ("Exclusive or", "xor", ["x₁x₂", "x₁²", "x₂²"]),
    ):
        for feature in toggled:
            keys.push(features, f"Feature {feature}")
        choose(features, dataset)
        play(keys, features)
        claim(f"{id}-features", "run", "1")
        claim(f"{id}-fewest-features", "run")

    keys.push(block(page, "xor-fewest-features"), "Open")
    expect(features).to_be_focused()
    hand_in(keys, 2)


def test_tab_passes_through_an_editor_until_it_is_typed_in_and_again_after_escape(keys, site):
    keys.start(site + "labs/forward-propagation/")
    cell = block(keys.page, "data")
    editor, starter = cell.locator(".cm-content"), cell.locator(".cm-content").inner_text()
    keys.reach(button(cell, "Run"))
    assert editor.inner_text() == starter

    keys.type(editor, "spam = 6", then="Enter")
    for key in ("Tab", "s", "p"):
        keys.press(key)
    expect(cell.get_by_role("option", name="spam")).to_be_visible()
    for key in ("Escape", "Tab"):
        keys.press(key)
    expect(button(cell, "Run")).to_be_focused()
    assert cell.locator(".cm-line").all_inner_texts() == ["spam = 6", "    sp"]
    expect(cell.get_by_role("listbox")).to_have_count(0)


def test_the_cursor_stays_below_the_bars_as_it_goes_up_a_long_file(keys, site):
    keys.start(site + "labs/numerical-training/#nn-nn")
    keys.reach(button(block(keys.page, "gates"), "Run"))
    keys.reach(block(keys.page, "nn").locator(".cm-content"))
    keys.press("ControlOrMeta+End")
    keys.page.evaluate("document.querySelector('#nn-nn .nn-actions').scrollIntoView()")
    keys.press("ControlOrMeta+Home")
    keys.page.wait_for_function(
        """() => document.querySelector("#nn-nn .cm-line").innerText.startsWith("import numpy") &&
          document.querySelector("#nn-nn .cm-line").getBoundingClientRect().top >=
          document.querySelector(".nn-bar").getBoundingClientRect().bottom"""
    )


def test_a_button_that_goes_away_hands_the_focus_on(keys, site):
    keys.start(site + "labs/forward-propagation/")
    cell = block(keys.page, "sizes")
    keys.type(cell.locator(".cm-content"), "1", then="Escape")
    keys.push(cell, "Hint")
    expect(cell.locator(".nn-hint")).to_be_focused()
    keys.push(cell, "Reset")
    expect(button(cell, "Run")).to_be_focused()

    keys.start(site + "labs/playground-lab/#nn-circle-neurons")
    question = block(keys.page, "circle-neurons")
    keys.push(question, "Pin the run")
    keys.push(question, "Remove")
    expect(button(question, "Pin the run")).to_be_focused()


def test_at_200_percent_zoom_the_focus_is_in_sight_down_a_lab_and_back_up(keys, site):
    keys.page.set_viewport_size({"width": 683, "height": 325})
    keys.start(site + "labs/forward-propagation/")
    keys.reach(button(keys.page, "Start again"))
    keys.reach(button(keys.page, "Run all"))
