"""What a reader does on a page, by the names that they see."""

from playwright.sync_api import expect


def python_ready(page):
    page.wait_for_selector(".nn-status[data-state=ready]", state="attached", timeout=60_000)


def visit(page, url):
    page.goto(url)
    python_ready(page)
    expect(page.locator("#nn-playground [aria-busy=true]")).to_have_count(0)  # its link has been read
    return page


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def labelled(scope, name):
    return scope.get_by_label(name, exact=True)


def type_into(scope, name, text):
    labelled(scope, name).fill(text)
    labelled(scope, name).press("Enter")


def train_to(scope, epoch):
    labelled(scope, "Speed").select_option(label="Max")
    type_into(scope, "Stop at epoch", str(epoch))
    button(scope, "Play").click()
    expect(labelled(scope, "Epoch")).to_have_text(f"{epoch:,}")
    expect(button(scope, "Play")).to_be_visible()


def exported(page, name):
    if not button(page, name).is_visible():
        button(page, "Export").click()
    return downloaded(page, button(page, name))


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()
