"""Expected limits, levels and colours are what matplotlib 3.11 gives, or follow from geometry."""

import base64
import json
import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nn_labs.runtime.plotting import modules, open_figures
from nn_labs.runtime.plotting.styles import parse_format

quick = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.fixture
def shown():
    yield []
    open_figures()


@pytest.fixture
def plt(shown):
    return modules(shown.append)["matplotlib.pyplot"]


def charts():
    (figure,) = json.loads(json.dumps(open_figures(), allow_nan=False))
    return figure["axes"]


def chart():
    (axes,) = charts()
    return axes


def pixels(mark):
    png = base64.b64decode(mark["url"].removeprefix("data:image/png;base64,"))
    width, height = struct.unpack(">II", png[16:24])
    rows = np.frombuffer(zlib.decompress(png[41:-16]), np.uint8).reshape(height, -1)
    return rows[:, 1:].reshape(height, width, 4)


def test_the_sigmoid_of_lab_2_is_recorded_plainly(plt, shown):
    x = np.arange(-6, 6, 0.01)
    plt.plot(x, 1 / (1 + np.exp(-x)), linewidth=2)
    plt.grid(1)
    plt.xlabel("z")
    plt.show()
    (axes,) = shown[0]["axes"]
    (line,) = axes["marks"]
    assert (line["kind"], line["linewidth"], line["color"]) == ("line", 2, "#1f77b4")
    assert line["y"][600] == pytest.approx(0.5)
    assert (axes["grid"], axes["title"], axes["xlabel"]) == (True, "", "z")
    assert [label for _, label in axes["xaxis"]["ticks"]] == ["−6", "−4", "−2", "0", "2", "4", "6"]
    assert open_figures() == []


def test_the_usual_imports_work_and_others_fail_by_name(monkeypatch):
    for name, module in modules(print).items():
        monkeypatch.setitem(sys.modules, name, module)
    exec(
        "import matplotlib.pyplot as plt; from matplotlib import cm, pyplot; from matplotlib.pyplot import *",
        {},
    )
    exec("from matplotlib.colors import ListedColormap", {})
    with pytest.raises(ImportError, match=r"matplotlib\.animation"):
        exec("import matplotlib.animation", {})


def test_drawing_imports_no_heavy_modules():
    code = """
import sys, numpy
before = set(sys.modules)
from nn_labs.runtime.plotting import modules
plt = modules(len)["matplotlib.pyplot"]
plt.plot([1, 2]); plt.hist([1]); plt.contourf([[0, 1], [1, 2]]); plt.show()
assert not {"difflib", "numpy.ma", "numpy.random"} & (set(sys.modules) - before)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_figures_are_shown_oldest_first_unless_closed_or_cleared(plt, shown):
    for name in "abcd":
        plt.figure(name)
        plt.title(name)
    plt.close()
    plt.clf()
    plt.figure("a")
    plt.show()
    assert [figure["axes"][0]["title"] for figure in shown] == ["a", "b"]


def test_a_figure_keeps_the_values_it_was_given(plt):
    y = np.ones(2)
    plt.plot(y)
    y[:] = 7
    assert chart()["marks"][0]["y"] == [1, 1]


def test_groups_and_columns_each_make_a_line_and_only_plain_ones_use_up_colours(plt):
    plt.plot([0, 1], [2, 3], "ro", [0, 1], [[1, 2], [3, 4]], "--")
    assert [(line["y"], line["color"], line["linestyle"]) for line in chart()["marks"]] == [
        ([2, 3], "#ff0000", "none"),
        ([1, 3], "#1f77b4", "--"),
        ([2, 4], "#ff7f0e", "--"),
    ]


@pytest.mark.parametrize(
    ("code", "limits"),
    [
        ("plt.plot([1, 4, 9])", [-0.1, 2.1, 0.6, 9.4]),
        ("plt.plot([2, 2])", [-0.05, 1.05, 1.89, 2.11]),
        ("plt.bar(['a', 'b'], [3, 5])", [-0.49, 1.49, 0, 5.25]),
        ("plt.semilogy([1, 1000])", [-0.05, 1.05, 0.70795, 1412.5375]),
        ("plt.imshow(np.ones((2, 3)))", [-0.5, 2.5, 1.5, -0.5]),
        ("plt.imshow(np.ones((2, 3))); plt.ylim(0, 1)", [-0.5, 2.5, 0, 1]),
        ("plt.hist([1, 2, 2, 5], bins=4)", [0.8, 5.2, 0, 2.1]),
        ("plt.plot([1, 2]); plt.ylim(bottom=0)", [-0.05, 1.05, 0, 2.05]),
        ("plt.plot([1, 2]); plt.ylim(3, 0)", [-0.05, 1.05, 3, 0]),
        ("plt.plot([1, 2]); plt.axhline(5)", [-0.05, 1.05, 0.8, 5.2]),
    ],
)
def test_limits_are_matplotlibs(plt, code, limits):
    exec(code, {"plt": plt, "np": np})
    axes = chart()
    assert axes["xaxis"]["limits"] + axes["yaxis"]["limits"] == pytest.approx(limits, rel=1e-4)


def test_nan_and_infinity_become_gaps(plt):
    plt.plot([1, np.nan, np.inf, 3])
    assert chart()["marks"][0]["y"] == [1, None, None, 3]


@quick
@given(
    st.lists(st.floats(), max_size=4), st.sampled_from(["linear", "log"]), st.sampled_from(["auto", "equal"])
)
def test_any_floats_give_strict_json_with_room_between_the_limits(values, scale, aspect):
    plt = modules(print)["matplotlib.pyplot"]
    plt.plot(values, label="loss")
    plt.scatter(values, values, c=values)
    plt.colorbar()
    plt.legend()
    plt.yscale(scale)
    plt.axis(aspect)
    low, high = chart()["yaxis"]["limits"]
    assert low < high
    assert low > 0 or scale == "linear"


def test_hist_returns_counts_and_edges(plt):
    counts, edges, _ = plt.hist([1, 2, 2, 5, np.nan], bins=4)
    assert (counts.tolist(), edges.tolist()) == ([1, 2, 0, 1], [1, 2, 3, 4, 5])


def test_names_become_ticks(plt):
    scores = {"AND": 1, "XOR": 0.5}
    plt.bar(scores.keys(), scores.values())
    plt.yticks([0, 1], ["none", "all"])
    axes = chart()
    assert axes["xaxis"]["ticks"] == [[0, "AND"], [1, "XOR"]]
    assert axes["yaxis"]["ticks"] == [[0, "none"], [1, "all"]]


def test_a_column_of_labels_colours_a_scatter(plt):
    plt.scatter([1, 2, 3], [1, 2, 3], c=np.array([[0], [1], [0]]), cmap=plt.cm.bwr, edgecolors="k", s=25)
    marker = chart()["marks"][0]["marker"]
    assert (marker["fill"], marker["edge"], marker["size"]) == (
        ["#0000ff", "#ff0000", "#0000ff"],
        "#000000",
        5,
    )


@pytest.mark.parametrize(("origin", "top_left"), [("upper", 0), ("lower", 255)])
def test_an_images_first_row_is_at_its_origin(plt, origin, top_left):
    plt.imshow([[0, 1], [1, np.nan]], cmap="gray", origin=origin)
    picture = pixels(chart()["marks"][0])
    assert picture[0, 0].tolist() == [top_left] * 3 + [255]
    assert (picture[..., 3] == 0).sum() == 1


def test_contourf_chooses_matplotlibs_levels(plt):
    plt.contourf([[-0.97, 0], [0.2, 0.99]])
    mark = chart()["marks"][0]
    assert mark["levels"] == [-1, -0.75, -0.5, -0.25, 0, 0.25, 0.5, 0.75, 1]
    assert pixels(mark)[-1, 0].tobytes().hex() == "48186aff"


@pytest.mark.parametrize("indexing", ["xy", "ij"])
def test_contourf_splits_an_uneven_grid_where_the_level_is(plt, indexing):
    x, y = np.meshgrid([0, 0.1, 4], [0, 1], indexing=indexing)
    plt.contourf(x, y, x, levels=[0, 1, 4], colors=["red", "blue"])
    red = pixels(chart()["marks"][0])[..., 0] == 255
    assert red[:, 0].all()
    assert red.mean() == pytest.approx(0.25, abs=0.002)


def test_the_contour_of_a_bowl_is_one_closed_circle(plt):
    x, y = np.meshgrid(np.linspace(-2, 2, 50), np.linspace(-3, 3, 60))
    plt.contour(x, y, x**2 + y**2, levels=[1])
    (line,) = chart()["marks"][0]["lines"]
    points = np.array([line["x"][:-1], line["y"][:-1]], float)
    assert np.hypot(*points) == pytest.approx(1, abs=0.01)
    assert np.hypot(*np.diff(points)).sum() == pytest.approx(2 * np.pi, rel=0.01)


def test_subplots_share_only_the_axis_asked_for(plt):
    _, (top, bottom) = plt.subplots(2, 1, sharex=True)
    top.plot([0, 1], [0, 1])
    bottom.plot([0, 10], [0, 10])
    bottom.set(title="Loss", ylim=(0, 5))
    first, second = charts()
    assert first["xaxis"]["limits"] == second["xaxis"]["limits"] == [-0.5, 10.5]
    assert (first["yaxis"]["limits"], second["yaxis"]["limits"]) == ([-0.05, 1.05], [0, 5])
    assert (second["title"], second["cell"]) == ("Loss", [0, 0.5, 1, 0.5])


def test_a_legend_lists_labelled_marks_in_an_empty_corner(plt):
    plt.plot([0, 1])
    plt.plot([0, 1], label=r"$\hat{y}_1$")
    plt.legend()
    legend = chart()["legend"]
    assert (legend["entries"], legend["place"]) == ([{"label": "y\u0302₁", "mark": 1}], [0, 1])


def test_what_calls_return_is_quiet(plt):
    results = [*plt.subplots(1, 2), *plt.plot([1], label="a"), plt.legend(), plt.xlim(0, 1), plt.hist([1])[2]]
    assert all(result.quiet for result in results)
    assert not hasattr(plt.xlim(), "quiet")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("plt.pie([1])", "matplotlib.pyplot.pie is not supported"),
        ("plt.xlable('x')", "Did you mean 'xlabel'?"),
        ("plt.gca().twinx()", "Axes.twinx is not supported"),
        ("plt.gca().set(zlabel='z')", "set(zlabel=...) is not supported"),
        ("plt.plot([1], drawstyle='steps')", "plot(drawstyle=...) is not supported"),
        ("plt.plot([1], colour='r')", "Did you mean 'color'?"),
        ("plt.plot([1], color='gren')", "Did you mean 'green'?"),
        ("plt.plot([1], marker='H')", "marker='H' is not supported"),
        ("plt.plot([1], 'rq')", "'q' in the format string"),
        ("plt.plot([1], [1], 'r', 'o')", "no data for 'o'"),
        ("plt.imshow([[1]], cmap='turbo')", "cmap='turbo' is not supported"),
        ("plt.cm.turbo", "matplotlib.cm.turbo is not supported"),
        ("plt.imshow([[1]], interpolation='bicubic')", "interpolation='bicubic' is not supported"),
        ("plt.imshow([[1]]); plt.xscale('log')", "A log scale with imshow"),
        ("plt.yscale('symlog')", "yscale='symlog' is not supported"),
        ("plt.subplot(111, projection='3d')", "projection=...) is not supported"),
        (r"plt.title(r'$\binom{1}{2}$')", r"\binom in a label is not supported"),
        ("plt.plot([1, 2, 3], [1, 2])", "x has shape (3,) and y has shape (2,)"),
        ("plt.plot([1, 2, 3], np.ones((1, 3)))", "Try y.T"),
        ("plt.plot([1], None)", "end with `return`"),
        ("plt.plot([1], np.tanh)", "y is a function"),
        ("plt.plot([[1, 2], [3]])", "different lengths"),
        ("plt.scatter([1, 2], [1, 2], c=[1, 2, 3])", "c has shape (3,), but there are 2 points"),
        ("plt.imshow(np.ones(9))", "Try .reshape(rows, columns)"),
        ("plt.contourf(np.ones((2, 2)), np.ones((2, 2)), np.ones(4))", "Try Z.reshape(X.shape)"),
        ("plt.subplots(1, 2)[1].plot([1])", "axes[0].plot(...)"),
        ("plt.subplot(1, 2, 0)", "places 1 to 2"),
        ("plt.ylim(0, np.nan)", "must be a finite number"),
        ("plt.colorbar()", "needs colours to explain"),
        ("plt.plot(np.ones(500_001))", "the limit is 500,000"),
        ("plt.imshow(np.ones((1500, 1500)))", "the limit is 2,000,000"),
        ("for i in range(2001): plt.plot(i, i)", "after the loop"),
        ("for i in range(51): plt.figure()", "50 figures are open"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_figures_that_can_be_shown(plt, code, message):
    with pytest.raises((AttributeError, TypeError, ValueError), match=re.escape(message)):
        exec(code, {"plt": plt, "np": np})
    json.dumps(open_figures(), allow_nan=False)


@quick
@given(
    st.fixed_dictionaries(
        {},
        optional={
            "color": st.sampled_from([*"bgrcmykw", "C0", "C12"]),
            "marker": st.sampled_from(".os^v<>Dd*ph+x|_"),
            "linestyle": st.sampled_from(["-", "--", "-.", ":"]),
        },
    ),
    st.permutations(["color", "marker", "linestyle"]),
)
def test_a_format_strings_parts_may_come_in_any_order(parts, order):
    text = "".join(parts.get(part, "") for part in order)
    if parts.get("linestyle") == "-" and "-." in text:  # a line and then a dot read as dash-dot
        parts = {key: value for key, value in parts.items() if key != "marker"} | {"linestyle": "-."}
    assert parse_format(text) == ({"linestyle": "none"} if "marker" in parts else {}) | parts


@quick
@given(st.text("rgCo.-:1qx \n", max_size=5))
def test_no_character_of_a_format_string_is_ignored(text):
    try:
        parts = parse_format(text)
    except ValueError as error:
        assert repr(text) in str(error)
    else:
        assert sorted("".join(part for part in parts.values() if part != "none")) == sorted(text)


def test_a_long_line_keeps_every_value_and_its_legend_finds_the_empty_corner(plt):
    y = np.linspace(0, 2**40, 50_001).round()
    plt.plot(y, label="rising")
    plt.legend()
    axes = chart()
    assert (axes["marks"][0]["x"], axes["marks"][0]["y"]) == (list(range(50_001)), y.tolist())
    assert axes["legend"]["place"] == [0, 1]


@pytest.mark.parametrize(
    ("tex", "title"),
    [
        (r"\frac{1}{1 + e^{-x}}", "1/(1 + e⁻ˣ)"),
        (r"\frac{\partial L}{\partial w}", "(∂ L)/(∂ w)"),
        (r"\frac{\sigma}{2n}", "σ/(2n)"),
        (r"\frac{1}{\sqrt{n}}", "1/(√n)"),
        (r"\|\mathbf{w}\|", "‖w‖"),
    ],
)
def test_fractions_roots_and_norms_in_a_label_keep_their_meaning_on_one_line(plt, tex, title):
    plt.title(f"${tex}$")
    assert chart()["title"] == title


def test_a_chart_that_is_cleared_in_a_loop_never_reaches_the_limit(plt):
    for _ in range(6):
        plt.cla()
        plt.plot(np.zeros(100_000))
    with pytest.raises(ValueError, match="600,000 points"):
        plt.plot(np.zeros(500_000))


def test_a_cleared_chart_still_shares_its_axis(plt):
    _, (left, right) = plt.subplots(1, 2, sharex=True)
    left.clear()
    left.plot([0, 100], [0, 1])
    assert right.get_xlim() == (-5, 105)
