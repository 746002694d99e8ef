import csv
import re

from playwright.sync_api import expect

from nn_core import Settings, sweep
from tests.browser.actions import button, downloaded, labelled, visit


def repeat(page, site, link, vary, values, **fields):
    visit(page, site + "playground/" + link)
    button(page, "Repeat this").click()
    labelled(page, "Vary").select_option(label=vary)
    for label, text in {"Values": values, **fields}.items():
        labelled(page, label).fill(text)
    button(page, "Run sweep").click()
    return page.locator(".nn-sweeper")


def test_a_sweep_agrees_with_native_numpy_and_even_a_chaotic_run_replays_exactly(page, site):
    panel = repeat(
        page,
        site,
        "#networkShape=4",
        "Learning rate",
        "0,3 3",
        **{"Runs of each": "30", "Most epochs": "500"},
    )
    expect(panel.get_by_role("status")).to_contain_text("60 runs finished", timeout=90_000)
    rows = list(csv.DictReader(downloaded(page, button(page, "Download CSV")).read_text().splitlines()))
    (native,) = sweep(Settings(hidden=(4,), learning_rate=0.3), runs=30, max_epochs=500)
    assert [int(row["epochs"]) for row in rows[:30]] == [outcome.epoch for outcome in native.outcomes]
    assert Settings.from_playground_url(rows[7]["link"]) == native.outcomes[7].settings

    chaotic = next(row for row in rows[30:] if row["ending"] == "not reached")
    labelled(panel, "Learning rate: 3").get_by_role("button", name=f"Run {chaotic['run']}:").click()
    expect(labelled(page, "Epoch")).to_have_text("500")
    expect(labelled(page, "Test loss")).to_have_text(f"{float(chaotic['test_loss']):.3f}")


def test_a_sweep_can_be_stopped_and_one_that_is_too_large_is_refused(page, site):
    panel = repeat(page, site, "", "Neurons per layer", "1, 6", **{"Most epochs": "1000000"})
    expect(labelled(panel, "Neurons per layer: 6")).to_contain_text(re.compile(r"[1-9]\d* of 20 reached"))
    button(panel, "Stop").click()
    expect(panel.get_by_role("status")).to_contain_text(re.compile(r"Stopped after \d+ of 40"))
    labelled(page, "Runs of each").fill("5000")
    button(page, "Run sweep").click()
    expect(panel.get_by_role("alert")).to_contain_text("10,000 runs of up to 1,000,000 epochs")
