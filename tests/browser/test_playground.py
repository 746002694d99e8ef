import json
import re
import runpy

import numpy as np
import pytest
from playwright.sync_api import expect

from nn_core import Experiment, Settings
from tests.browser.actions import (
    button,
    exported,
    labelled,
    python_ready,
    train_to,
    type_into,
    visit,
)


def native_run(settings, epochs):
    """The test loss after each epoch, and the run."""
    run = Experiment(settings)
    trainer, losses = run.trainer(), []
    for _ in range(epochs + 1):
        losses.append(run.network.loss(run.test.X, run.test.y))
        if len(losses) <= epochs:
            trainer.run_epoch()
    return np.array(losses), run


def picture(page):
    return page.locator(".nn-picture canvas").evaluate("canvas => canvas.toDataURL()")


def test_play_learns_what_native_numpy_learns_and_exports_it(page, site):
    visit(page, site + "playground/")
    before = picture(page)
    train_to(page, 150)
    losses, run = native_run(Settings(), 150)
    expect(labelled(page, "Test loss")).to_have_text(f"{losses[-1]:.3f}")
    expect(labelled(page, "Test accuracy")).to_have_text("100.0%")
    assert picture(page) != before

    weights = json.loads(exported(page, "Weights").read_text())
    np.testing.assert_allclose(weights["weights"][0], run.network.weights[0], atol=1e-9)
    script = runpy.run_path(exported(page, "numpy script"))
    np.testing.assert_allclose(script["predict"](run.test.points), run.network.predict(run.test.X), atol=1e-9)
    assert exported(page, "Picture").read_bytes().startswith(b"\x89PNG")


def test_a_run_stops_at_a_loss_goes_back_and_steps_on(page, site):
    visit(page, site + "playground/#speed=max")
    type_into(page, "Stop below loss", "0,03")
    button(page, "Play").click()
    losses, _ = native_run(Settings(), 100)
    expect(page.locator(".nn-message")).to_have_text(
        f"The test loss fell below 0.03 at epoch {np.argmax(losses < 0.03)}."
    )
    labelled(page, "Go back through the run").fill("20")
    expect(labelled(page, "Epoch")).to_have_text("20")
    expect(labelled(page, "Test loss")).to_have_text(f"{losses[20]:.3f}")
    button(page, "Step").click(click_count=3)
    expect(labelled(page, "Epoch")).to_have_text("23")
    expect(labelled(page, "Test loss")).to_have_text(f"{losses[23]:.3f}")


def test_the_address_gives_the_same_run_in_another_profile(new_page, site):
    first = visit(new_page(), site + "playground/")
    for name in ("Exclusive or", "Feature x₁x₂", "Add a neuron to layer 2", "New data", "Reset"):
        button(first, name).click()
    labelled(first, "Activation").select_option(label="Leaky ReLU")
    labelled(first, "Regularisation").select_option("L2")
    type_into(first, "Learning rate", "0.0123")
    expect(labelled(first, "Regularisation rate")).to_have_value("0.03")
    train_to(first, 30)
    expect(first).to_have_url(re.compile("stopEpoch=30"))
    assert Settings.from_playground_url(first.url).but(seed=0) == Settings(
        dataset="xor",
        features=["x1", "x2", "x1_x2"],
        hidden=(4, 3),
        start=1,
        activation="leaky_relu",
        regularization="L2",
        regularization_rate=0.03,
        learning_rate=0.0123,
    )
    second = visit(new_page(), first.url)
    button(second, "Play").click()
    expect(labelled(second, "Epoch")).to_have_text("30")
    assert len({exported(page, "Weights").read_text() for page in (first, second)}) == 1


def test_a_weight_set_by_hand_shows_in_a_points_arithmetic(page, site):
    visit(page, site + "playground/#networkShape=")
    button(page, "Output neuron").click()
    for name, value in (("Weight from x₁", "0.5"), ("Weight from x₂", "-0,25"), ("Bias", "0")):
        type_into(page, name, value)
    page.keyboard.press("Escape")
    page.locator(".nn-picture").click()
    type_into(page, "x₁ =", "4")
    type_into(page, "x₂ =", "-2")
    expect(page.locator(".nn-sums")).to_contain_text(
        f"z = 0.500 × 4.000 − 0.250 × (−2.000) + 0.000 → tanh(2.500) = {np.tanh(2.5):.3f}"
    )


def test_pointing_at_a_neuron_fills_the_output_with_it(page, site):
    visit(page, site + "playground/")
    before = picture(page)
    button(page, "Neuron 2 of layer 1").hover()
    expect(page.locator(".nn-output .nn-heading")).to_contain_text("Neuron 2 of layer 1")
    expect(page.locator(".nn-tip")).to_have_text("bias 0.1")
    assert picture(page) != before


def test_a_diverged_run_and_a_bad_value_are_explained(page, site):
    visit(page, site + "playground/#problem=regression&activation=linear&learningRate=10")
    button(page, "Play").click()
    expect(page.get_by_role("alert")).to_contain_text("Try a smaller learning rate, such as 1.")
    expect(button(page, "Play")).to_be_visible()
    type_into(page, "Learning rate", "<b>fast</b>")
    expect(page.get_by_role("alert")).to_contain_text('"<b>fast</b>" is not a number')
    expect(labelled(page, "Learning rate")).to_have_value("10")


def test_a_link_past_the_limits_names_the_value_and_opens_the_rest(page, site):
    page.goto(site + "#dataset=spiral&noise=2000&networkShape=1,1,1,1,1,1,1,1,1,1")
    expect(page.get_by_role("alert")).to_contain_text(re.compile("noise=2000.*networkShape=1,1.*up to 8"))
    expect(button(page, "Spiral")).to_have_attribute("aria-pressed", "true")


def test_a_pasted_course_link_hides_its_controls(page, site, reference):
    visit(page, site + "playground/")
    type_into(
        page, "Paste a link to open", (reference / "links.txt").read_text().split()[3].replace("&", "&amp;")
    )
    expect(labelled(page, "Neurons in layer 1")).to_have_value("1")
    for reloaded in (False, True):
        if reloaded:
            expect(page).to_have_url(re.compile("playButton_hide=true"))
            page.reload()
        for name in ("Play", "Reset", "Circle", "Add a hidden layer", "Learning rate", "Activation", "Noise"):
            expect(labelled(page, name)).to_be_hidden()
        expect(button(page, "Step")).to_be_visible()


def test_the_first_frame_is_real_and_an_early_play_waits_for_python(new_page, site):
    page, held = new_page(service_workers="block"), []
    page.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site + "playground/")
    expect(labelled(page, "Test loss")).to_have_text(f"{native_run(Settings(), 0)[0][0]:.3f}")
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    button(page, "Play").click()
    expect(page.locator(".nn-message")).to_contain_text("will start when Python has loaded")
    held[0].continue_()
    expect(labelled(page, "Epoch")).not_to_have_text("0")


@pytest.mark.parametrize("fault", [{"status": 503}, {"status": 200, "body": "Please log in to the Wi-Fi"}])
def test_a_failed_download_can_be_retried(new_page, site, fault):
    page = new_page(service_workers="block")
    page.route("**/*.wasm", lambda route: route.fulfill(**fault), times=1)
    page.goto(site + "playground/")
    button(page, "Step").click()
    expect(page.locator(".nn-status")).to_contain_text("Python could not be downloaded")
    button(page, "Try again").click()
    expect(labelled(page, "Epoch")).to_have_text("1")


def test_a_browser_without_webassembly_is_told_so(page, site):
    page.add_init_script("delete window.WebAssembly")
    page.goto(site + "playground/")
    expect(page.locator(".nn-status")).to_contain_text("needs WebAssembly")


def test_a_dead_worker_is_replaced_and_the_run_carries_on_exactly(page, site):
    visit(page, site + "playground/#optimizer=adam&learningRate=0.001")
    train_to(page, 20)
    next(worker for worker in page.workers if "search" not in worker.url).evaluate("close()")
    train_to(page, 40)
    python_ready(page)
    weights = json.loads(exported(page, "Weights").read_text())
    _, run = native_run(Settings(optimizer="adam", learning_rate=0.001), 40)
    np.testing.assert_allclose(weights["weights"][1], run.network.weights[1], atol=1e-9)


def test_the_largest_network_fits_a_phone(new_page, site):
    page = new_page(viewport={"width": 360, "height": 740})
    visit(page, site + "playground/#networkShape=" + ",".join(["32"] * 8))
    expect(button(page, "Neuron 32 of layer 8")).to_be_attached()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_full_screen_enlarges_the_playground_and_clicks_still_land(new_page, site):
    size = {"width": 1920, "height": 1080}
    page = visit(new_page(viewport=size, screen=size), site + "playground/")
    before = button(page, "Play").bounding_box()["width"]
    button(page, "Full screen").click()
    expect(button(page, "Leave full screen")).to_be_in_viewport(ratio=1)
    assert button(page, "Play").bounding_box()["width"] > 1.4 * before
    corner = page.locator(".nn-picture").bounding_box()["width"] - 12
    page.locator(".nn-picture").click(position={"x": corner, "y": 12})
    expect(labelled(page, "x₁ =")).to_have_value(re.compile(r"5\.9|6\.0"))
    expect(labelled(page, "x₂ =")).to_have_value(re.compile(r"5\.9|6\.0"))


def test_clicking_a_link_opens_its_weight(page, site):
    visit(page, site + "playground/#networkShape=&x=false")
    start, end = (button(page, name).bounding_box() for name in ("Feature x₂", "Output neuron"))
    page.mouse.click(*((start[at] + end[at] + end["height"]) / 2 for at in "xy"))
    expect(labelled(page, "Weight from x₂")).to_be_focused()


def test_a_redraw_never_wipes_what_is_being_typed(page, site):
    visit(page, site + "playground/")
    labelled(page, "Neurons in layer 1").fill("7")
    width = page.locator(".nn-stage").get_attribute("style")
    page.set_viewport_size({"width": 1100, "height": 900})
    expect(page.locator(".nn-stage")).not_to_have_attribute("style", width)
    page.keyboard.press("Enter")
    expect(button(page, "Neuron 7 of layer 1")).to_be_visible()
