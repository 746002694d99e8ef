"""The live playground."""

import subprocess

from playwright.sync_api import Locator, Page, expect

from benchmarks.harness import ROWS, Bench, address, button, report, saved_playground, time_click
from nn_core import Settings

_IDLE_FRAME_RATE = """async () => {
  const frame = () => new Promise(requestAnimationFrame);
  const start = await frame();
  for (let i = 1; i < 120; i++) await frame();
  return 120000 / (await frame() - start);
}"""

_WATCH_EPOCH = """async (output, seconds) => {
  const seen = [];
  const epoch = () => Number(output.value.replaceAll(",", ""));
  const observer = new MutationObserver(() => seen.push([performance.now(), epoch()]));
  observer.observe(output, { childList: true });
  await new Promise((done) => setTimeout(done, 1000 * seconds));
  observer.disconnect();
  const elapsed = (seen.at(-1)[0] - seen[0][0]) / 1000;
  return [(seen.at(-1)[1] - seen[0][1]) / elapsed, (seen.length - 1) / elapsed];
}"""

_TRAIN_IN_A_CELL = """
import timeit, nn_core
run = nn_core.Experiment(nn_core.Settings())
seconds = timeit.repeat(lambda: nn_core.train(run.network, run.train.X, run.train.y, 3000), number=1, repeat=2)
print([3000 / seconds[1]])
"""

_LARGEST = Settings(
    dataset="reg-gauss",
    train_percent=90,
    hidden=(32,) * 8,
    batch_size=1,
    optimizer="adam",
    learning_rate=0.001,
)


def _play_at_max(page: Page) -> None:
    page.get_by_label("Speed").select_option(label="Max")
    button(page, "Play").click()


def _at_max(page: Page) -> tuple[float, float, str]:
    """Epochs a second, frames a second, and both in words."""
    _play_at_max(page)
    page.wait_for_timeout(2000)
    speed, frames = page.get_by_label("Epoch", exact=True).evaluate(_WATCH_EPOCH, 5)
    return speed, frames, f"{speed:6,.0f} epochs/s at {frames:.0f} frames/s"


def live_speed(bench: Bench) -> None:
    """epochs a second at Max, as a multiple of TensorFlow Playground's page"""
    untuned = {
        "3×32, ReLU, batch 30": Settings(hidden=(32,) * 3, activation="relu", batch_size=30),
        "Adam with L1": Settings(optimizer="adam", regularization="L1", regularization_rate=0.003),
        "regression, sigmoid": Settings(dataset="reg-gauss", activation="sigmoid"),
        "full batch": Settings(batch_size=250),
        "8×32": Settings(hidden=(32,) * 8),
    }
    rows = {row.name: row for row in ROWS}
    for name, settings in ({row.name: row.settings for row in ROWS} | untuned).items():
        with bench.page(address(settings)) as page:
            page.wait_for_timeout(500)
            idle = page.evaluate(_IDLE_FRAME_RATE)
            speed, frames, result = _at_max(page)
        if row := rows.get(name):
            ratio = speed / (idle * row.page_speed / 60)
            met = ratio >= row.live_target and frames >= 30
            report(name, f"{result}, {ratio:.1f}×", met, f"{row.live_target}× at 30 frames/s")
        else:
            report(name, result)

    with bench.page("playground/") as page:
        table = "a,b,c,kind\n" + "".join(f"{i % 7},{i % 5},{i * i % 11},k{i % 10}\n" for i in range(1000))
        page.locator(".nn-own input[type=file]").set_input_files(
            {"name": "ten.csv", "mimeType": "text/csv", "buffer": table.encode()}
        )
        page.get_by_text("1,000 rows").wait_for()
        button(page.locator(".nn-own"), "Close").click()
        report("ten classes, 1,000 rows", _at_max(page)[2])
    with saved_playground() as file, bench.page(file.as_uri()) as page:
        report("default, in a saved file", _at_max(page)[2])
    report("default, by nn_core.train in a cell", f"{bench.printed_by(_TRAIN_IN_A_CELL)[0]:6,.0f} epochs/s")


def control_latency(bench: Bench) -> None:
    """the slowest of six clicks during a run at Max, until the answer is drawn"""
    for size, settings in (("default", Settings()), ("8×32, batch 1, Adam", _LARGEST)):
        with bench.page(address(settings)) as page:
            epoch, depth = page.get_by_label("Epoch", exact=True), len(settings.hidden)
            data, network = (page.locator(f".nn-{panel} .nn-aside").first for panel in ("data", "network"))
            clicks: dict[str, list[tuple[str, Locator, object]]] = {
                "Pause": [("Pause", page.locator(".nn-play"), "Play")],
                "Reset": [("Reset", epoch, "0")],
                "dataset": [("Plane (regression)", data, "Plane"), ("Six bumps (regression)", data, "Six")],
                "layers": [
                    ("Remove a hidden layer", network, depth - 1),
                    ("Add a hidden layer", network, depth),
                ],
            }
            for control, turns in clicks.items():
                times = []
                for turn in range(6):
                    name, watched, expected = turns[turn % len(turns)]
                    _play_at_max(page)
                    expect(epoch).not_to_have_text("0")
                    page.wait_for_timeout(300)
                    times.append(time_click(button(page, name), watched, f"^{expected}"))
                    button(page, "Play").wait_for()
                report(f"{size}: {control}", f"{max(times):.0f} ms", max(times) <= 100, "100 ms")


def memory(bench: Bench) -> None:
    """the page's resident memory through ten minutes at Max"""
    with bench.page("playground/") as page:
        _play_at_max(page)
        for minute in range(1, 11):
            page.wait_for_timeout(60_000)
            processes = bench.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
                "processInfo"
            ]
            ids = ",".join(str(process["id"]) for process in processes if process["type"] == "renderer")
            kilobytes = max(map(int, subprocess.check_output(["ps", "-o", "rss=", "-p", ids]).split()))
            epoch = page.get_by_label("Epoch", exact=True).inner_text()
            report(f"minute {minute}", f"{kilobytes / 1024:.0f} MB at epoch {epoch}")
