"""What the benchmarks share: pages to measure, the networks to measure them on, and how a result is shown."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from nn_core import Settings, links
from nn_core.features import FEATURES
from nn_labs.assets import saved_file

_TIME_CLICK = """(control, [watched, pattern]) => new Promise((done) => {
  const start = performance.now();
  const observer = new MutationObserver(() => {
    if (!new RegExp(pattern).test(watched.title || watched.textContent)) return;
    observer.disconnect();
    setTimeout(() => done(performance.now() - start));
  });
  observer.observe(watched, { childList: true, attributes: true, subtree: true });
  control.click();
})"""


@dataclass(frozen=True)
class Row:
    """A network, and the epochs a second that TensorFlow Playground reached on it on two cores."""

    name: str
    settings: Settings
    page_speed: int
    """Where an idle page drew 60 frames a second."""
    engine_speed: int
    """In Node, with both losses and no drawing."""
    live_target: int


ROWS = [
    Row("default", Settings(), 60, 2329, 30),
    Row("2-4-1", Settings(hidden=(4,)), 59, 3982, 30),
    Row("spiral 7-8-8-1", Settings(dataset="spiral", features=tuple(FEATURES), hidden=(8, 8)), 27, 725, 20),
    Row("six layers of 8", Settings(hidden=(8,) * 6), 21, 241, 20),
    Row("batch 1", Settings(batch_size=1), 60, 2658, 5),
]


@dataclass(frozen=True)
class Bench:
    browser: Browser
    url: str

    @contextmanager
    def page(self, path: str, script: str = "") -> Iterator[Page]:
        """A page in a new profile, once its Python has loaded. `script` runs before the page's own."""
        with self.browser.new_context(viewport={"width": 1366, "height": 768}) as context:
            page = context.new_page()
            page.set_default_timeout(120_000)
            page.add_init_script(script)
            page.goto(path if "://" in path else self.url + path)
            page.wait_for_selector(".nn-status[data-state=ready]", state="attached")
            yield page

    def printed_by(self, code: str) -> list[float]:
        """The numbers that a cell prints as JSON."""
        with self.page("labs/backpropagation/") as page:
            cell = page.locator("#nn-race")
            cell.locator(".cm-content").fill(code)
            button(cell, "Run").click()
            numbers: list[float] = json.loads(cell.locator(".nn-result pre").inner_text())
            return numbers


@contextmanager
def saved_playground() -> Iterator[Path]:
    recipe = Path("site", saved_file.recipe_address("playground/index.html")).read_bytes()
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "playground.html")
        saved_file.write(json.loads(recipe), Path("site"), file)
        yield file


def address(settings: Settings) -> str:
    return "playground/" + links.fragment(links.write(settings))


def button(scope: Page | Locator, name: str) -> Locator:
    return scope.get_by_role("button", name=name, exact=True)


def time_click(control: Locator, watched: Locator, pattern: str) -> float:
    """Milliseconds from a click until the page is free again after `watched` has changed to match `pattern`."""
    milliseconds: float = control.evaluate(_TIME_CLICK, [watched.element_handle(), pattern])
    return milliseconds


def report(name: str, result: str, met: bool | None = None, target: str = "") -> None:
    verdict = "" if met is None else f"  [{'met' if met else 'MISSED'}: {target}]"
    print(f"{name:<34}{result}{verdict}", flush=True)
