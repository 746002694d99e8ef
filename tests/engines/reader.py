"""What a reader does on a page, by the names that they see, in any engine."""

from base64 import b64decode

from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

_FIND_BY_NAME = """
  const [name, scope] = arguments;
  return [...document.querySelector(scope).querySelectorAll("button, input, select, output, textarea")].find(
    (control) => control.getClientRects().length &&
      (control.getAttribute("aria-label") ?? (control.labels[0] ?? control).textContent).trim() === name);
"""
# The three drivers share no way to save a download, so take the file from the link as it is clicked.
_CATCH_DOWNLOAD = """
  window.caught = undefined;
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = async function () {
    HTMLAnchorElement.prototype.click = click;
    const reader = new FileReader();
    reader.onload = () => (window.caught = reader.result.split(",").pop());
    reader.readAsDataURL(await (await fetch(this.href)).blob());
  };
"""


class Reader:
    """`scope`, wherever it appears, is a CSS selector such as a block's `#nn-id`."""

    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, condition, what):
        return WebDriverWait(self.driver, 60, 0.1).until(lambda _: condition(), f"Never saw {what}")

    def visit(self, url):
        """Open an http or file address, and wait for its Python."""
        self.driver.get(url)
        settled = ".nn-status:is([data-state=ready], [data-state=failed])"
        (status,) = self.wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, settled), "Python")
        assert status.get_attribute("data-state") == "ready", status.text

    def control(self, name, scope="body"):
        control = self.wait_for(lambda: self.driver.execute_script(_FIND_BY_NAME, name, scope), name)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        return control

    def press(self, name, scope="body"):
        self.control(name, scope).click()

    def choose(self, name, option, scope="body"):
        Select(self.control(name, scope)).select_by_visible_text(option)

    def type_into(self, name, text, scope="body"):
        field = self.control(name, scope)
        self.driver.execute_script("arguments[0].focus(); arguments[0].select()", field)
        field.send_keys(text, Keys.ENTER)

    def expect_value(self, name, text, scope="body"):
        self.wait_for(lambda: self.control(name, scope).get_property("value") == text, f"{name} at {text}")

    def download(self, name, scope="body"):
        """The bytes that a button saves."""
        self.driver.execute_script(_CATCH_DOWNLOAD)
        self.press(name, scope)
        return b64decode(self.wait_for(lambda: self.driver.execute_script("return window.caught"), "a file"))

    def train_to(self, epoch, scope="body"):
        self.choose("Speed", "Max", scope)
        self.type_into("Stop at epoch", str(epoch), scope)
        self.press("Play", scope)
        self.expect_value("Epoch", f"{epoch:,}", scope)
