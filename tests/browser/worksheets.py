"""What a student does on a worksheet."""

from playwright.sync_api import expect

from tests.browser.actions import button, labelled


def block(page, id):
    return page.locator(f"#nn-{id}")


def write(page, id, code):
    block(page, id).locator(".cm-content").fill(code)
    return block(page, id)


def run(page, id, code=None):
    """Run a cell, and return its output."""
    if code is not None:
        write(page, id, code)
    button(block(page, id), "Run").click()
    return block(page, id).locator(".nn-result")


def answer(page, id, given):
    """Type a text, tick a list of choices by the start of their wording, or fill in {label: text}."""
    question = block(page, id)
    if isinstance(given, str):
        labelled(question, "Your answer").fill(given)
    elif isinstance(given, dict):
        for label, text in given.items():
            labelled(question, label).fill(text)
    else:
        for box in question.locator(".nn-choices input").all():
            wanted = box.get_attribute("value").startswith(tuple(given))
            if wanted or box.get_attribute("type") == "checkbox":
                box.set_checked(wanted)
    return question


def check(task, feedback="✓ Right."):
    button(task, "Check").click()
    expect(task.locator(".nn-feedback")).to_contain_text(feedback)
