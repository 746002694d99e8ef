"""Labs 1 to 3 as a student does them, with wrong answers on the way, and every worksheet's solutions."""

import json
import re

import pytest
from playwright.sync_api import expect

from nn_labs import proof
from nn_labs.course.reading import course_worksheets
from tests.browser.actions import button, downloaded, labelled, type_into, visit
from tests.browser.worksheets import answer, block, check, run, write
from tests.sites import ROOT

WORKSHEETS = {sheet.id: sheet for sheet in course_worksheets(str(ROOT / "mkdocs.yml")) if sheet.id}


@pytest.mark.parametrize("id", WORKSHEETS)
def test_in_the_browser_the_starter_earns_nothing_and_the_solutions_everything(page, site, id):
    worksheet = WORKSHEETS[id]
    checked = [spec for spec in worksheet.specs() if spec.get("automatic")]

    def check_everything():
        for spec in checked:
            button(block(page, spec["id"]), "Check").dispatch_event("click")
        key = f"nn-labs/nn-labs/{id}/"
        page.wait_for_function(
            "([key, ids]) => ids.every((id) => localStorage[key + id]?.includes('verdict'))",
            arg=[key, [spec["id"] for spec in checked]],
            timeout=180_000,
        )
        return {spec["id"]: block(page, spec["id"]).get_attribute("data-state") for spec in checked}

    visit(page, site + re.sub(r"^docs/|(index)?\.md$", "", worksheet.path))
    assert set(check_everything().values()) <= {"wrong", "blank"}

    solved = proof.solved_work(worksheet)
    for spec in checked:
        work = solved.get(spec["id"], {}) | ({"starter": spec["starter"]} if "starter" in spec else {})
        entries = {spec["id"]: {"kind": spec["kind"], "work": work}}
        entries |= {name: {"kind": "playground", "work": seen} for name, seen in work.get("seen", {}).items()}
        for name, entry in entries.items():
            stored = [f"nn-labs/nn-labs/{id}/{name}", json.dumps({"format": 1, "saved": 1, **entry})]
            page.evaluate("([key, text]) => localStorage.setItem(key, text)", stored)
    page.reload()
    assert check_everything() == {spec["id"]: "right" for spec in checked}


def test_lab_1(page, site):
    visit(page, site + "labs/simple-model/")
    check(answer(page, "sum", "-2"), "add the bias")
    check(answer(page, "sum", "−1,9"))
    check(answer(page, "judge", ["Good"]), "two sides")
    check(answer(page, "judge", ["Poor"]))
    check(answer(page, "lucky-start", ["The larger weight is positive"]), "the one on screen gets 52%")
    untrained, training = block(page, "untrained"), block(page, "training")
    for accuracy in ("70.0%", "0.0%", "96.0%"):
        button(untrained, "Reset").click()
        expect(labelled(untrained, "Test accuracy")).to_have_text(accuracy)
    check(block(page, "lucky-start"))
    check(answer(page, "updates", "50"), "90%")
    check(answer(page, "updates", "45"))
    check(answer(page, "accuracy-now", "52"), "Press Step")
    button(training, "Step").click()
    expect(labelled(training, "Epoch")).to_have_text("1")
    check(answer(page, "accuracy-now", labelled(training, "Test accuracy").inner_text()))
    labelled(training, "Speed").select_option(label="Max")
    button(training, "Play").click()
    expect(labelled(training, "Epoch")).to_have_text("214")
    w1, w2 = training.locator(".nn-vector").nth(1).locator("span").all_inner_texts()
    check(answer(page, "trained-weights", {"w₁, Value": w1, "w₂, Value": "-0.5"}), "Partly right")
    check(answer(page, "trained-weights", {"w₂, Value": w2}))
    check(answer(page, "what-changed", ["The link", "After", "Training", "The boundary"]), "Not yet")
    check(answer(page, "what-changed", ["The link", "After"]))
    check(answer(page, "activation-menu", ["The menu"]))
    expect(labelled(page, "Marks")).to_have_text("10 of 10 marks")


def test_lab_2(page, site):
    visit(page, site + "labs/forward-propagation/")
    plot = "import matplotlib.pyplot as plt\nz = np.arange(-6, 6, 0.01)\n"
    for id, code, feedback in [
        ("normalise", "X_norm = X / np.max(X)\ny_norm = y / y.max()", "could score 100"),
        ("normalise", "X_norm = X / np.max(X)\ny_norm = y / 100", None),
        ("sizes", "input_size = hidden_size = output_size = 1", "how many units"),
        ("sizes", "input_size, hidden_size, output_size = 2, 3, 1", None),
        ("weights", "W1 = np.random.rand(3, 2)\nW2 = np.random.rand(3, 1)", "a row for each input"),
        ("weights", "W1 = np.random.rand(2, 3)\nW2 = np.random.randn(3, 1)", None),
        ("z2", "Z2 = W1 @ X_norm", "on the left of the product"),
        ("z2", "Z2 = np.dot(X_norm, W1)", None),
        (
            "sigmoid",
            "import math\ndef sigmoid(z): return 1 / (1 + math.exp(-z))",
            "Your code raised an error",
        ),
        ("sigmoid", "def sigmoid(z): return 1 / (1 + np.exp(z))", "sign of the exponent"),
        ("sigmoid", "def sigmoid(z): return 1 / (1 + np.e ** -z)", None),
        ("plot", plot + "plt.plot(sigmoid(z))", "counts the points"),
        ("plot", plot + "plt.plot(z, sigmoid(z), linewidth=2)\nplt.grid(1)\nplt.show()", None),
        ("forward", "a2 = sigmoid(Z2)\nZ3 = Z2 @ W2\nyHat = sigmoid(Z3)", "not the sums"),
        ("forward", "a2 = sigmoid(Z2)\nZ3 = a2.dot(W2)\nyHat = sigmoid(Z3)", None),
        ("function", "def forward(x, a, b): return yHat", "from above"),
        ("function", "def forward(x, a, b): return sigmoid(sigmoid(x @ a) @ b)", None),
    ]:
        check(write(page, id, code), feedback or "✓ Right.")
    expect(block(page, "plot").locator(".nn-figure svg").first).to_be_visible()
    expect(run(page, "compare")).to_contain_text("scored 93")
    for id, choice in (
        ("shape-of-z2", "(50, 3)"),
        ("why-poor", "Nothing"),
        ("linear-layers", "The boundary"),
    ):
        check(answer(page, id, [choice]))
    expect(labelled(page, "Marks")).to_have_text("17 of 17 marks")


def pin(page, id, what):
    rows = block(page, id).locator(".nn-pins tbody tr")
    before = rows.count()
    button(block(page, id), f"Pin the {what}").click()
    expect(rows).not_to_have_count(before)


def solve(playground, dataset=None, neurons=None):
    """Returns the epoch at which it stopped."""
    if dataset:
        button(playground, dataset).click()
    if neurons:
        type_into(playground, "Neurons in layer 1", str(neurons))
    labelled(playground, "Speed").select_option(label="Max")
    expect(labelled(playground, "Epoch")).to_have_text("0")
    button(playground, "Play").click()
    expect(playground.locator(".nn-message")).to_contain_text(re.compile("fell below|Stopped at"))
    return labelled(playground, "Epoch").inner_text()


def sweep(page, id, **fields):
    for label, text in fields.items():
        labelled(block(page, id), label).fill(text)
    button(block(page, id), "Run sweep").click()
    expect(block(page, id).get_by_role("status")).to_contain_text("finished in", timeout=180_000)
    return block(page, id)


def test_lab_3(page, site, new_page):
    visit(page, site + "labs/playground-lab/")
    neurons = block(page, "neurons")
    check(answer(page, "circle-neurons", "3"), "Pin a run or a sweep")
    solve(neurons)
    pin(page, "circle-neurons", "run")
    check(answer(page, "circle-neurons", "2"), "not below 0.03")
    solve(neurons, neurons=5)
    pin(page, "circle-neurons", "run")
    check(answer(page, "circle-neurons", "3"), "None of your pins solves it with 3")
    check(answer(page, "circle-neurons", "5"), "Partly right")
    sweep(page, "neurons-sweep", **{"Values": "3, 5", "Runs of each": "4", "Most epochs": "300"})
    pin(page, "circle-neurons", "sweep")
    check(answer(page, "circle-neurons", "3"))
    pin(page, "xor-neurons", "sweep")
    check(answer(page, "xor-neurons", "5"), "Dataset should be Exclusive or here, but your pin has Circle")
    button(neurons, "Exclusive or").click()
    sweep(page, "neurons-sweep")
    pin(page, "xor-neurons", "sweep")
    check(block(page, "xor-neurons"))
    solve(neurons, "Gaussian", 1)
    pin(page, "gauss-neurons", "run")
    check(answer(page, "gauss-neurons", "1"))

    lucky = sweep(page, "spiral-sweep", **{"Values": "8-8", "Runs of each": "4", "Most epochs": "1200"})
    lucky = lucky.get_by_role("button", name=re.compile(": reached")).last
    lucky.click()
    expect(labelled(block(page, "spiral"), "Epoch")).to_have_text(f"{int(lucky.inner_text()[1:]):,}")
    pin(page, "spiral-neurons", "run")
    check(answer(page, "spiral-neurons", "8"), "Add up all the hidden layers")
    check(answer(page, "spiral-neurons", "16"))

    epochs = []
    for _ in range(3):
        button(block(page, "rate"), "Reset").click()
        epochs.append(int(solve(block(page, "rate"))))
        pin(page, "epoch-range", "run")
    check(answer(page, "epoch-range", {"Fewest, Epochs": str(min(epochs)), "Most, Epochs": str(max(epochs))}))
    rates = sweep(page, "rate-sweep", **{"Runs of each": "5"})
    pin(page, "rate-table", "sweep")
    for rate in ("0.003", "0.03", "0.3", "3"):
        reached, median = labelled(rates, f"Learning rate: {rate}").locator("div > b").all_inner_texts()
        median = median.replace(",", "").replace("–", "0")
        answer(
            page,
            "rate-table",
            {f"{rate}, Runs that reached it": reached.split()[0], f"{rate}, Median epochs": median},
        )
    check(block(page, "rate-table"))
    check(answer(page, "high-rate", ["It overfits"]), "training loss would be low")
    check(answer(page, "high-rate", ["It is unstable"]))

    features = block(page, "features")
    button(features, "Spiral").click()
    sweep(page, "features-sweep", **{"Values": "8", "Runs of each": "4", "Most epochs": "500"})
    pin(page, "spiral-features", "sweep")
    check(answer(page, "spiral-features", "8"))
    for dataset, id in (("Circle", "circle-features"), ("Exclusive or", "xor-features")):
        solve(features, dataset, 1)
        pin(page, id, "run")
        check(answer(page, id, "1"))
    pin(page, "xor-fewest-features", "run")
    check(block(page, "xor-fewest-features"), "uses 7 features")
    for dataset, id, toggled in (
        ("Exclusive or", "xor-fewest-features", ["x₁", "x₂", "x₁²", "x₂²", "sin x₁", "sin x₂"]),
        ("Circle", "circle-fewest-features", ["x₁²", "x₂²", "x₁x₂"]),
    ):
        for feature in toggled:
            button(features, f"Feature {feature}").click()
        solve(features, dataset)
        pin(page, id, "run")
        check(block(page, id))

    page.reload()
    expect(page.locator(".nn-total")).to_have_text("2 of 2 marks")
    expect(page.locator(".nn-summary a", has_text="Spiral, in total: 16").locator("img")).to_be_visible()

    elsewhere = visit(new_page(), site + "labs/playground-lab/")
    copy = downloaded(page, button(labelled(page, "Your work"), "Download a copy"))
    labelled(elsewhere, "Your work").locator("input[type=file]").set_input_files(copy)
    expect(elsewhere.locator(".nn-total")).to_have_text("2 of 2 marks")
    check(answer(elsewhere, "spiral-neurons", "15"), "Not yet")
    check(answer(elsewhere, "spiral-neurons", "16"))
    labelled(elsewhere, "Your name").fill("Student A")
    assert "2 of 2 marks" in downloaded(elsewhere, button(elsewhere, "Hand in")).read_text(encoding="utf-8")
