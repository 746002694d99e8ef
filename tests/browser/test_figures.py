"""Figures recorded natively and drawn by site_js/draw/figure.js in a real browser."""

import json
from pathlib import Path

import numpy as np
import pytest

from nn_labs.runtime.plotting import modules, open_figures

SITE_JS = Path(__file__).parents[2] / "site_js"
ORIGIN = "http://127.0.0.1"
plt = modules(print)["matplotlib.pyplot"]

DRAW = """async ([figure, width]) => {
  const { drawFigure } = await import("/draw/figure.js");
  document.body.replaceChildren(drawFigure(JSON.parse(figure), width));
}"""
# As an <img>, an SVG can use no script, style sheet or other file, so this also proves that it stands alone.
COLOURS_AT = """async (places) => {
  const image = new Image();
  const markup = new XMLSerializer().serializeToString(document.querySelector("svg"));
  image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
  await image.decode();
  const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const pixel = ([x, y]) => pen.getImageData(x * image.width, y * image.height, 1, 1).data;
  return places.map((place) => [...pixel(place).slice(0, 3)]);
}"""
RED, BLUE, WHITE = [255, 0, 0], [0, 0, 255], [255, 255, 255]
CORNERS = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)]


@pytest.fixture(scope="module")
def page(browser):
    page = browser.new_page()
    page.route(
        f"{ORIGIN}/**", lambda route: route.fulfill(path=SITE_JS / route.request.url[len(ORIGIN) + 1 :])
    )
    page.route(
        f"{ORIGIN}/", lambda route: route.fulfill(body="<body style='margin:0'>", content_type="text/html")
    )
    page.goto(ORIGIN)
    yield page
    page.close()


def draw(page, width=640):
    (figure,) = open_figures()
    page.evaluate(DRAW, [json.dumps(figure), width])


@pytest.mark.parametrize(
    ("code", "colours"),
    [
        ("plt.imshow([[1, 0], [0, 0]], cmap='bwr', aspect='auto')", [RED, BLUE, BLUE, BLUE]),
        ("plt.contourf([[0, 0], [1, 1]], levels=[0, 0.5, 1], colors=['b', 'r'])", [RED, RED, BLUE, BLUE]),
        ("plt.bar(['a', 'b'], [1, 2], color=['r', 'b'])", [WHITE, BLUE, RED, BLUE]),
        ("plt.bar([0, 1], [10, 100], color='r'); plt.yscale('log'); plt.ylim(1)", [WHITE, RED, RED, RED]),
        ("plt.plot([0, 1], 'r', lw=30)", [WHITE, RED, RED, WHITE]),
        ("plt.plot([0, 1, 2, np.nan, np.nan, 5], 'r', lw=30)", [WHITE, WHITE, RED, WHITE]),
        ("plt.scatter([1, 3], [3, 1], 900, ['r', 'b']); plt.axis([0, 4, 0, 4])", [RED, WHITE, WHITE, BLUE]),
        ("plt.plot([1] * 5000, [3] * 5000, 'rs', ms=30); plt.axis([0, 4, 0, 4])", [RED, WHITE, WHITE, WHITE]),
    ],
)
def test_marks_land_where_their_data_says(page, code, colours):
    exec(code, {"plt": plt, "np": np})
    plt.axis("off")
    draw(page)
    assert page.evaluate(COLOURS_AT, CORNERS) == colours


def test_data_beyond_the_limits_stays_inside_its_chart(page):
    plt.subplot(1, 2, 1).plot([0, 100], [0, 0], "r", lw=30)
    plt.axis([0, 1, -1, 1])
    draw(page)
    assert page.evaluate(COLOURS_AT, [(0.25, 0.48), (0.75, 0.48)]) == [RED, WHITE]


def test_markup_in_labels_stays_text(page):
    markup = "<b>loss</b>"
    plt.bar([markup], [1], label=markup)
    plt.text(0, 0, markup)
    plt.gca().set(title=markup, xlabel=markup, ylabel=markup)
    plt.suptitle(markup)
    plt.legend()
    draw(page)
    assert page.locator("b").count() == 0
    assert page.locator("text").all_text_contents().count(markup) == 7


def test_a_screen_reader_hears_what_was_drawn(page):
    plt.plot([0.5, 0.1], label="train")
    plt.title("Loss")
    plt.xlabel("Epoch")
    draw(page)
    description = page.get_by_role("img").get_attribute("aria-label")
    for part in ("Loss", "Horizontal axis, Epoch", "Line “train” of 2 points from (0, 0.5) to (1, 0.1)"):
        assert part in description


def test_on_a_phone_no_text_is_shrunk_or_cut_off(page):
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(15, 4))
    left.plot([0, 100_000], [0, 0.001], label="training loss")
    left.set(title="The loss after each epoch, for a learning rate of 0.03", ylabel="Loss")
    left.legend()
    middle.bar(["always answer that X wins", "count the marks", "network"], [79.5, 98.3, 90])
    plt.colorbar(right.imshow(np.eye(3)), label="weight")
    draw(page, 328)
    boxes = page.locator("text").evaluate_all("nodes => nodes.map((node) => node.getBoundingClientRect())")
    assert all(box["left"] >= 0 and box["right"] <= 328 and box["height"] >= 12 for box in boxes)


def test_large_data_makes_small_markup(page):
    x = np.linspace(0, 1, 100_000)
    plt.plot(x, np.sin(1e4 * x))
    plt.scatter(x, x, c=x, s=4)
    draw(page)
    assert page.locator("svg *").count() < 200
    assert len(page.content()) < 500_000


def test_empty_and_undrawable_data_leave_a_clean_frame(page):
    plt.plot([], [], "o-", label="empty")
    plt.scatter([], [], label="none")
    plt.semilogy([0, -1, np.nan], "s")
    plt.bar([0], [np.nan])
    plt.legend()
    draw(page)
    assert "NaN" not in page.content()
