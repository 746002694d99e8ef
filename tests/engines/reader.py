"""What a reader does on a page, by the names that they see, in any engine."""

from base64 import b64decode

from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

_FIND_BY_NAME = """
  const [name, scope] = arguments;
  const controls = document.querySelector(scope)?.querySelectorAll("button, input, select, output, textarea");
  const found = [...(controls ?? [])].find(
    (control) => control.getClientRects().length &&
      (control.getAttribute("aria-label") ?? (control.labels[0] ?? control).textContent).trim() === name);
  found?.scrollIntoView({ block: "center" });
  return found;
"""
# The three drivers share no way to save a download, so take the file from the link as it is clicked.
_CATCH_DOWNLOAD = """
  window.caught = undefined;
  const [blobs, createObjectURL] = [{}, URL.createObjectURL];
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs[url] = blob;
    return url;
  };
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () {
    HTMLAnchorElement.prototype.click = click;
    URL.createObjectURL = createObjectURL;
    const reader = new FileReader();
    reader.onload = () => (window.caught = reader.result.split(",").pop());
    reader.readAsDataURL(blobs[this.href]);
  };
"""
_PASTE = """
  const paste = new Event("paste", { bubbles: true, cancelable: true });
  arguments[0].dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => arguments[1] } }));
"""


class Reader:
    """`scope`, wherever it appears, is a CSS selector such as a block's `#nn-id`."""

    def __init__(self, driver):
        self.driver = driver

    def wait_for(self, condition, what):
        return WebDriverWait(self.driver, 60, 0.1, [StaleElementReferenceException]).until(
            lambda _: condition(), f"Never saw {what}"
        )

    def visit(self, url):
        """Open an http or file address, and wait for its Python."""
        self.driver.get(url)
        self._wait_for_python()

    def reload(self):
        self.driver.refresh()
        self._wait_for_python()

    def _wait_for_python(self):
        settled = ".nn-status:is([data-state=ready], [data-state=failed])"
        (status,) = self.wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, settled), "Python")
        assert status.get_attribute("data-state") == "ready", status.text

    def control(self, name, scope="body"):
        return self.wait_for(lambda: self.driver.execute_script(_FIND_BY_NAME, name, scope), name)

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

    def text(self, scope):
        return self.driver.execute_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", scope
        )

    def expect_text(self, text, scope):
        try:
            self.wait_for(lambda: text in self.text(scope), text)
        except TimeoutException:
            raise AssertionError(f"{scope} never showed {text!r}, but {self.text(scope)!r}") from None

    def write(self, cell, code):
        """Paste code over a cell's. Typed, it would be indented and completed."""
        self.wait_for(lambda: self.text(f"{cell} .cm-content"), "an editor")
        editor = self.driver.find_element(By.CSS_SELECTOR, f"{cell} .cm-content")
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", editor)
        editor.send_keys(Keys.CONTROL, "a")
        self.driver.execute_script(_PASTE, editor, code)

    def run(self, cell, code):
        self.write(cell, code)
        self.press("Run", cell)

    def give(self, path, scope):
        """Choose a file in the scope's file picker."""
        picker = self.driver.find_element(By.CSS_SELECTOR, f"{scope} input[type=file]")
        self.driver.execute_script(
            "arguments[0].hidden = false", picker
        )  # drivers only use what they can see
        picker.send_keys(str(path))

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
