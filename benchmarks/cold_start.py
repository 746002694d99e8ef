"""From opening a page until its first epoch or cell result, against stock Pyodide importing stock numpy."""

import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.harness import Bench, report, saved_playground
from nn_labs.assets import saved_file
from nn_labs.assets.bytecode import stock_pyodide
from nn_labs.assets.cache import default_cache
from nn_labs.assets.download import NUMPY, fetch
from scripts.hosting import Network, serve

_ROUNDS = 7
_THROTTLED_ROUNDS = 2
_SLOWDOWN = 4

# Both pages are timed by their own clock, which starts with the navigation.
_STOCK_PAGE = """<!doctype html><script type="module">
  import { loadPyodide } from "./pyodide.mjs";
  const wheel = fetch("numpy.whl").then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await wheel, "wheel");
  pyodide.runPython("import numpy");
  finish(performance.now());
</script>"""

_START_AT_ONCE = """
  window.finished = new Promise((resolve) => (window.finish = resolve));
  let start, epoch;
  const observer = new MutationObserver(() => {
    if (!start) (start = document.querySelector("button[aria-label=Step], .nn-run"))?.click();
    epoch ??= start && [...document.querySelectorAll("output")].find((output) =>
      (output.ariaLabel ?? output.labels[0]?.textContent) === "Epoch");
    if (epoch?.value !== "1" && !document.querySelector(".nn-result pre")) return;
    observer.disconnect();
    finish(performance.now());
  });
  observer.observe(document, { childList: true, subtree: true });
"""

# What is left of one of our pages without its theme, text and blocks.
_ONLY_PYTHON = """<!doctype html>{head}<script type="module">
  const {{ pagePython }} = await import(document.querySelector("script[src$='start.js']").src);
  await pagePython(JSON.parse(document.querySelector("meta[name=nn-python]").content)).ready();
  finish(performance.now());
</script>"""

_ANOTHER_WORKER = """async () => {
  const { pagePython } = await import(document.querySelector("script[src$='start.js']").src);
  const start = performance.now();
  await pagePython(JSON.parse(document.querySelector("meta[name=nn-python]").content)).ready();
  return (performance.now() - start) / 1000;
}"""


def cold_start(bench: Bench) -> None:
    """seconds until the first epoch or cell result, and as a share of stock Pyodide's `import numpy` (medians)"""
    network = Network()
    with (
        _stock_site() as folder,
        serve(folder, network) as stock,
        _site_with_bare_page() as copy,
        serve(copy, network) as site,
        saved_playground() as saved,
    ):
        ours, worksheet = site + "playground/", site + "labs/forward-propagation/"
        for url in (stock, ours, worksheet):  # the server compresses each file once
            with _new_profile(bench.browser) as page:
                _seconds(page, url)

        rounds = []
        for _ in range(_ROUNDS):
            with _new_profile(bench.browser) as page:
                baseline = _seconds(page, stock)
            with _new_profile(bench.browser) as page:
                network.sent.clear()
                first = _seconds(page, ours)
                megabytes = _megabytes(network)
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
                with_offline_copy = _megabytes(network)
                another = page.evaluate(_ANOTHER_WORKER)
                page.goto("about:blank")
                second = _seconds(page, ours)
            with _new_profile(bench.browser) as page:
                network.sent.clear()
                cell = _seconds(page, worksheet)
                megabytes = max(megabytes, _megabytes(network))
            with _new_profile(bench.browser) as page:
                bare = _seconds(page, ours + "bare.html")
            with _new_profile(bench.browser) as page:
                rounds.append((baseline, first, cell, bare, second, _seconds(page, saved.as_uri()), another))
        stocks, firsts, cells, bares, seconds, from_disk, others = zip(*rounds, strict=True)
        report("stock Pyodide and numpy", f"{median(stocks):.2f} s")
        _report_share("first visit, first epoch", firsts, stocks, target=0.4)
        _report_share("first visit, first cell result", cells, stocks, target=0.4)
        _report_share("numpy imported, on a bare page", bares, stocks)
        _report_share("second visit", seconds, stocks)
        _report_share("saved file", from_disk, stocks)
        _report_share("another worker, until it is ready", others, stocks)
        report("transferred by the first result", f"{megabytes:.2f} MB", megabytes <= 9, "9 MB")
        size = saved.stat().st_size
        report("size of the saved file", f"{size / 1e6:.2f} MB", size <= saved_file.LARGEST, "15 MB")
        report("with the whole site kept offline", f"{with_offline_copy:.2f} MB")

        if os.name == "posix":
            network.bits_per_second = 10e6
            times = [_slow_seconds(bench.browser, url) for url in (stock, ours) * _THROTTLED_ROUNDS]
            _report_share(f"{_SLOWDOWN}× slower CPU, 10 Mbit/s", tuple(times[1::2]), tuple(times[::2]))


def _report_share(
    name: str, times: tuple[float, ...], stocks: tuple[float, ...], target: float | None = None
) -> None:
    shares = [ours / stock for ours, stock in zip(times, stocks, strict=True)]
    result = f"{median(times):.2f} s, {median(shares):.2f} of stock ({min(shares):.2f} to {max(shares):.2f})"
    report(name, result, None if target is None else median(shares) <= target, str(target))


def _megabytes(network: Network) -> float:
    return sum(size for _, size in network.sent) / 1e6


@contextmanager
def _stock_site() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(stock_pyodide(default_cache()), Path(scratch, "stock"))
        shutil.copyfile(fetch(NUMPY, default_cache()), folder / "numpy.whl")
        (folder / "index.html").write_text(_STOCK_PAGE)
        yield folder


@contextmanager
def _site_with_bare_page() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(Path("site"), Path(scratch, "site"))
        html = (folder / "playground/index.html").read_text(encoding="utf-8")
        head = html[html.index('<meta name="nn-python"') : html.index('<link rel="stylesheet"')]
        (folder / "playground/bare.html").write_text(_ONLY_PYTHON.format(head=head), encoding="utf-8")
        yield folder


@contextmanager
def _new_profile(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.add_init_script(_START_AT_ONCE)
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.wait_for_timeout(500)  # the last profile is still closing
        yield page


def _seconds(page: Page, url: str) -> float:
    page.goto(url, wait_until="commit")
    return float(page.evaluate("finished")) / 1000


def _slow_seconds(browser: Browser, url: str) -> float:
    with ExitStack() as stack:
        page = stack.enter_context(_new_profile(browser))
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        stack.enter_context(_slowed([each["id"] for each in processes if each["type"] == "renderer"]))
        return _seconds(page, url)


@contextmanager
def _slowed(processes: list[int]) -> Iterator[None]:
    """Chromium's own throttle spares workers, so pause its renderers for most of every few milliseconds."""
    finished = threading.Event()

    def pause_and_resume() -> None:
        while not finished.is_set():
            for order, seconds in ((signal.SIGSTOP, 0.004 * (_SLOWDOWN - 1)), (signal.SIGCONT, 0.004)):
                for process in processes:
                    with suppress(ProcessLookupError):
                        os.kill(process, order)
                time.sleep(seconds)

    thread = threading.Thread(target=pause_and_resume)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
