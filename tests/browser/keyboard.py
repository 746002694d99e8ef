"""A student with no pointer. Every place that Tab stops at is held to WCAG 2.2 on the way."""

from playwright.sync_api import expect

from tests.browser.actions import button, labelled
from tests.browser.worksheets import block

# What is wrong with the element that has the focus, and which way the target lies from it.
_LOOK = """(target) => {
  if (!target.isConnected) return null;
  const now = document.activeElement;
  const before = now.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING;
  const isThere = now === target || (now.type === "radio" && now.name === target.name);
  const key = isThere ? "" : before ? "Shift+Tab" : "Tab";
  const fault = (what) => [key, `${what}: ${now.outerHTML.slice(0, 160)}`];
  if (now === document.body) return fault("the focus is lost");
  if (!now.closest(".md-content")) return [key, ""];

  const ringed = [now, now.closest(".cm-editor")].some((its) => its && getComputedStyle(its).outlineStyle !== "none");
  if (!ringed) return fault("the focus does not show");
  const box = (now.closest(".cm-editor") ?? now).getClientRects()[0];
  const bars = [...document.querySelectorAll(".md-header, .nn-bar")].filter((bar) => !bar.contains(now));
  const above = bars.map((bar) => bar.getBoundingClientRect()).filter((bar) => bar.top < box.bottom);
  const covered = Math.max(...above.map((bar) => bar.bottom));
  const seen = Math.min(box.bottom, innerHeight) - Math.max(box.top, covered, 0);
  return seen < Math.min(box.height, 20) - 1 ? fault("the focus is hidden") : [key, ""];
}"""


class Keyboard:
    def __init__(self, page):
        self.page, self.press, self.faults = page, page.keyboard.press, set()

    def start(self, url):
        self.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.page.goto(url)
        expect(button(self.page, "Hand in")).to_be_visible()
        self.press("Tab")

    def reach(self, control):
        expect(control).to_be_visible()
        target = control.element_handle()
        for _ in range(400):
            while not (seen := target.evaluate(_LOOK)):  # a diagram is made again when its network changes
                target = control.element_handle()
            key, fault = seen
            self.faults |= {fault} - {""}
            if not key:
                return
            self.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def push(self, scope, name):
        self.reach(button(scope, name))
        self.press("Enter")

    def type(self, field, text, then=None):
        self.reach(field)
        self.press("ControlOrMeta+a")
        self.page.keyboard.type(text)
        if then:
            self.press(then)

    def paste(self, id, code):
        """For long code, since a key at a time would take minutes."""
        self.page.evaluate("(code) => navigator.clipboard.writeText(code)", code)
        self.reach(block(self.page, id).locator(".cm-content"))
        for key in ("ControlOrMeta+a", "ControlOrMeta+v", "Escape"):
            self.press(key)

    def answer(self, id, given):
        """`given` is as the question stores it."""
        question = block(self.page, id)
        if isinstance(given, str):
            self.type(labelled(question, "Your answer"), given)
        elif isinstance(given, dict):
            for row, entries in given.items():
                for column, text in entries.items():
                    self.type(labelled(question, f"{row}, {column}"), text)
        else:
            for box in question.locator(".nn-choices input").all():
                if box.get_attribute("value") in given:
                    self._tick(box)

    def _tick(self, box):
        self.reach(box)
        self.press("Space")
        for _ in range(8):  # Tab stops once in a group of radio buttons
            if not box.is_checked():
                self.press("ArrowDown")
        expect(box).to_be_checked()

    def check(self, id):
        self.push(block(self.page, id), "Check")
        expect(block(self.page, id).locator(".nn-feedback")).to_contain_text("✓ Right.", timeout=90_000)
