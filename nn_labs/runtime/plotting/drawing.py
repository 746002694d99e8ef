"""The calls that put data on a chart: plot, scatter, bar, hist, imshow, contourf and their kin."""

from typing import Any

import numpy as np

from . import grids
from .arguments import Artist, Floats, Json, choice, number, numbers, one_each, strict
from .axis import Axis, round_steps
from .colours import Colormap, ColourScale, css, css_list, faded, listed_colormap, rgba_rows
from .marks import LIMITS, Budget, Mark
from .styles import (
    LINE_KEYWORDS,
    STROKE_KEYWORDS,
    STROKED_MARKERS,
    given,
    line_style,
    marker_style,
    parse_format,
    stroke,
)
from .text import FONT_KEYWORDS, font, plain

MARK_KEYWORDS = ("label", "zorder")
BAR_KEYWORDS = ("color", "edgecolor", "linewidth", "alpha", *MARK_KEYWORDS)
CONTOUR_KEYWORDS = ("levels", "cmap", "colors", "vmin", "vmax", "alpha")
MAX_LEVELS = 256


class Drawing(Artist):
    """The half of `Axes` that holds data."""

    def __init__(self, budget: Budget, xaxis: Axis, yaxis: Axis) -> None:
        self.budget, self.xaxis, self.yaxis = budget, xaxis, yaxis
        self.marks: list[Mark] = []
        self.aspect: float | None = None
        self._colours_used = {"lines": 0, "shapes": 0}

    @strict(also=(*LINE_KEYWORDS, "zorder"))
    def plot(self, *args: Any, label: Any = None, **style: Any) -> list[Mark]:
        """Draw y against x: plot(y), plot(x, y) or plot(x, y, "ro--"). Each column is a line."""
        zorder, lines, rest = style.pop("zorder", None), [], list(args)
        while rest:
            count = 3 if len(rest) > 2 and isinstance(rest[2], str) else 2
            group, rest = rest[:count], rest[count:]
            look = parse_format(group.pop()) if len(group) > 1 and isinstance(group[-1], str) else {}
            columns = self._columns(group)
            labels = label if np.ndim(label) == 1 and len(columns) > 1 else [label] * len(columns)
            if len(labels) != len(columns):
                raise ValueError(f"There are {len(labels)} labels for {len(columns)} lines.")
            for (x, y), name in zip(columns, labels, strict=True):
                keywords = look | given(**style)
                keywords["color"] = self._colour("lines", keywords.get("color"))
                lines.append(self._add_points(Mark("line", name, zorder, x=x, y=y, **line_style(**keywords))))
        return lines

    def _columns(self, group: list[Any]) -> list[tuple[Floats, Floats]]:
        if isinstance(group[0], str) and len(group) == 1:
            raise TypeError(
                f"plot has no data for {group[0]!r}. Use one format string, as in plot(x, y, 'ro')."
            )
        y = self.yaxis.positions(group[-1])
        x = self.xaxis.positions(group[0] if len(group) == 2 else np.arange(len(y)))
        shapes = f"x has shape {x.shape} and y has shape {y.shape}"
        if x.ndim > 2 or y.ndim > 2:
            raise ValueError(f"{shapes}, but plot takes at most two dimensions. Try .ravel() or .squeeze().")
        if len(x) != len(y):
            advice = (
                "Try y.T." if y.shape[-1] == len(x) else "Is one of them sliced, or left from an earlier run?"
            )
            raise ValueError(f"{shapes}, but they must have the same length. {advice}")
        x, y = (side[None] if side.ndim == 1 else side.T for side in (x, y))
        if len(x) != len(y) and 1 not in (len(x), len(y)):
            raise ValueError(f"{shapes}, but they must have the same number of columns.")
        if (count := max(len(x), len(y))) > LIMITS["drawing calls"]:
            raise ValueError(f"{shapes}. Each column is a line, and {count:,} are too many. Try y.T.")
        return list(zip(*np.broadcast_arrays(x, y), strict=True))

    @strict(also=MARK_KEYWORDS)
    def scatter(
        self,
        x: Any,
        y: Any,
        s: Any = None,
        c: Any = None,
        marker: Any = None,
        cmap: Any = None,
        *,
        color: Any = None,
        vmin: Any = None,
        vmax: Any = None,
        alpha: Any = None,
        edgecolor: Any = None,
        linewidth: Any = None,
        **common: Any,
    ) -> Mark:
        """Draw a marker at each (x, y). `s` is its area; `c` is a colour, or a number for each point."""
        x, y = self.xaxis.positions(x), self.yaxis.positions(y)
        if x.size != y.size:
            raise ValueError(f"x has shape {x.shape} and y has shape {y.shape}, but each x needs one y.")
        if c is not None and color is not None:
            raise TypeError("c= and color= both set the colour. Give only one of them.")
        mark = Mark("scatter", **common, x=x.ravel(), y=y.ravel())
        shades = np.asarray("" if c is None else c)
        is_rgb = shades.shape[-1:] in ((3,), (4,)) and (shades.ndim == 2 or isinstance(c, tuple))
        if shades.dtype.kind in "biuf" and (
            (shades.size == x.size and shades.shape[:-1] != (1,)) or not is_rgb
        ):
            if shades.size != x.size:
                raise ValueError(f"c has shape {shades.shape}, but there are {x.size} points. Give one each.")
            values = mark.fields["c"] = numbers("c", c).ravel()
            mark.colour_scale = ColourScale.fit(values, cmap, vmin, vmax, alpha)
            fill = _colours_for(x.size, css_list(mark.colour_scale.pixels(values)))
        else:
            fill = self._colour("shapes", color if c is None else c)
            fill = _colours_for(x.size, css_list(rgba_rows(fill), alpha))
        stroked = marker in STROKED_MARKERS
        own_edge = not (stroked or edgecolor is None or str(edgecolor) == "face")
        edge = _colours_for(x.size, css_list(rgba_rows(edgecolor), alpha)) if own_edge else fill
        areas = numbers("s", 36 if s is None else s)
        sizes = np.sqrt(np.nan_to_num(one_each("s", areas, x.size), posinf=0).clip(0)).round(2).tolist()
        width = (1.5 if stroked else 1) if linewidth is None else number("linewidth", linewidth, 0)
        size = sizes[0] if areas.size == 1 and sizes else sizes
        mark.fields["marker"] = marker_style("o" if marker is None else marker, size, fill, edge, width)
        return self._add_points(mark)

    @strict(also=BAR_KEYWORDS)
    def bar(
        self, x: Any, height: Any, width: Any = 0.8, bottom: Any = 0, *, align: str = "center", **style: Any
    ) -> Mark:
        """Draw a bar at each x, which may be a name."""
        x = self.xaxis.positions(x).ravel()
        sizes = {"height": height, "width": width, "bottom": bottom}
        height, width, bottom = (one_each(name, numbers(name, size), x.size) for name, size in sizes.items())
        centres = x if choice("align", align, ["center", "edge"]) == "center" else x + width / 2
        return self._add_bars("bar", centres, height, width, bottom, **style)

    @strict(also=BAR_KEYWORDS)
    def hist(
        self,
        x: Any,
        bins: Any = 10,
        range: Any = None,
        density: bool = False,
        *,
        rwidth: Any = 1,
        **style: Any,
    ) -> tuple[Floats, Floats, Mark]:
        """Count the values in each bin and draw the counts. Returns (counts, edges, bars)."""
        values = numbers("x", x)
        if values.squeeze().ndim > 1:
            raise ValueError(
                f"x has shape {values.shape}, and hist of several datasets at once is not supported. "
                "Use x.ravel() to count them together, or call hist for each with alpha=0.5."
            )
        if isinstance(bins, int | np.integer):
            number("bins", bins, 1, LIMITS["bars"])
        counts, edges = np.histogram(values[np.isfinite(values)], bins, range, density=density)
        heights, widths = counts.astype(np.float64), np.diff(edges)
        centres, widths = edges[:-1] + widths / 2, widths * number("rwidth", rwidth, 0, 1)
        return heights, edges, self._add_bars("hist", centres, heights.copy(), widths, widths * 0, **style)

    def _add_bars(self, kind: str, x: Floats, y: Floats, width: Floats, bottom: Floats, **style: Any) -> Mark:
        style = given(**style)
        alpha = style.pop("alpha", None)
        colours = css_list(listed_colormap(self._colour("shapes", style.pop("color", None))).table, alpha)
        fill = colours[0] if len(colours) == 1 else [colours[i % len(colours)] for i in range(x.size)]
        edge = css(style.pop("edgecolor", "none"), alpha)
        outline = {"edge": edge, "edgewidth": number("linewidth", style.pop("linewidth", 1), 0)}
        self.budget.spend("bars", x.size)
        mark = self._add(Mark(kind, **style, x=x, y=y, width=width, bottom=bottom, fill=fill, **outline))
        self.xaxis.cover(np.concatenate([x - width / 2, x + width / 2]))
        self.yaxis.cover(np.concatenate([bottom, bottom + y]), edges=bottom.tolist())
        return mark

    @strict(also=MARK_KEYWORDS)
    def fill_between(
        self, x: Any, y1: Any, y2: Any = 0, *, color: Any = None, alpha: Any = None, **common: Any
    ) -> Mark:
        """Shade the area between two curves."""
        x = self.xaxis.positions(x).ravel()
        y1, y2 = one_each("y1", numbers("y1", y1), x.size), one_each("y2", numbers("y2", y2), x.size)
        fill = css(self._colour("shapes", color), alpha)
        mark = self._add_points(Mark("area", **common, x=x, y=y1, y2=y2, fill=fill))
        self.yaxis.cover(y2)
        return mark

    @strict(also=(*STROKE_KEYWORDS, *MARK_KEYWORDS))
    def axhline(self, y: Any = 0, **style: Any) -> Mark:
        """Draw a horizontal line right across the chart."""
        return self._add_rule("hline", self.yaxis, y, **style)

    @strict(also=(*STROKE_KEYWORDS, *MARK_KEYWORDS))
    def axvline(self, x: Any = 0, **style: Any) -> Mark:
        """Draw a vertical line right up the chart."""
        return self._add_rule("vline", self.xaxis, x, **style)

    def _add_rule(
        self, kind: str, axis: Axis, at: Any, label: Any = None, zorder: Any = None, **style: Any
    ) -> Mark:
        position = np.array([number(axis.name, axis.positions(at))])
        place: Json = {"x": [], "y": [], axis.name: position}
        mark = self._add(Mark(kind, label, zorder, **place, **stroke(**{"color": "C0", **given(**style)})))
        axis.cover(position)
        return mark

    @strict(also=FONT_KEYWORDS)
    def text(
        self,
        x: Any,
        y: Any,
        s: Any,
        *,
        horizontalalignment: str = "left",
        verticalalignment: str = "baseline",
        rotation: Any = 0,
        **style: Any,
    ) -> Mark:
        """Write `s` at the point (x, y)."""
        mark = Mark(
            "text",
            x=[number("x", self.xaxis.positions(x))],
            y=[number("y", self.yaxis.positions(y))],
            text=plain(s),
            ha=choice("ha", horizontalalignment, ["left", "center", "right"]),
            va=choice("va", verticalalignment, ["top", "center", "baseline", "bottom"]),
            font={**font(**style), "rotation": angle(rotation)},
        )
        return self._add(mark)

    @strict()
    def imshow(
        self,
        X: Any,
        cmap: Any = None,
        *,
        vmin: Any = None,
        vmax: Any = None,
        alpha: Any = None,
        origin: str = "upper",
        extent: Any = None,
        aspect: Any = "equal",
        interpolation: str | None = None,
    ) -> Mark:
        """Show a (rows, columns) array through a colour map, or a (rows, columns, 3) array as RGB."""
        values = numbers("The image", X)
        values = values[..., 0] if values.shape[2:] == (1,) else values
        if values.size == 0 or values.ndim < 2 or values.shape[2:] not in ((), (3,), (4,)):
            raise ValueError(
                f"The image has shape {values.shape}, but imshow needs (rows, columns) "
                "or (rows, columns, 3). Try .reshape(rows, columns)."
            )
        choice("interpolation", interpolation, [None, "nearest", "none", "auto", "antialiased"])
        upper = choice("origin", origin, ["upper", "lower"]) == "upper"
        rows, columns = values.shape[:2]
        if extent is None:
            extent = [-0.5, columns - 0.5, *([rows - 0.5, -0.5] if upper else [-0.5, rows - 0.5])]
        if np.shape(extent) != (4,):
            raise ValueError("extent must be four numbers: [left, right, bottom, top].")
        left, right, bottom, top = (number("extent", side) for side in extent)
        self.budget.spend("grid cells", rows * columns)
        y = [top, bottom] if upper else [bottom, top]
        across, down = (
            np.linspace(left, right, 2 * columns + 1)[1::2],
            np.linspace(y[0], y[1], 2 * rows + 1)[1::2],
        )
        sample = grids.sample(across, down, values)
        mark = Mark("image", x=[left, right], y=y, shape=[rows, columns], sample=sample)
        if values.ndim == 2:
            mark.colour_scale = ColourScale.fit(values, cmap, vmin, vmax, alpha)
            mark.picture = mark.colour_scale.pixels(values)
        else:
            pixels = np.full((rows, columns, 4), 255, np.uint8)
            brightest = 255 if np.asarray(X).dtype.kind in "iu" else 1
            pixels[..., : values.shape[2]] = (np.nan_to_num(values / brightest).clip(0, 1) * 255).round()
            mark.picture = faded(pixels, alpha)
        self.set_aspect(aspect)
        self._add_grid(mark, mark.fields["x"], y)
        self.xaxis.inverted, self.yaxis.inverted = left > right, bottom > top
        return mark

    @strict(also=CONTOUR_KEYWORDS)
    def contourf(self, *args: Any, **options: Any) -> Mark:
        """Fill the bands between levels of Z: contourf(X, Y, Z), with X and Y from np.meshgrid."""
        x, y, z, levels, scale = self._read_contours(args, True, **options)
        mark = Mark("contourf", x=x, y=y, levels=levels, sample=grids.sample(x, y[::-1], z[::-1]))
        mark.colour_scale, mark.picture = scale, grids.bands(x, y, z, levels, scale.cmap.table)
        return self._add_grid(mark, x, y)

    @strict(also=CONTOUR_KEYWORDS)
    def contour(self, *args: Any, linewidth: Any = 1.5, linestyle: Any = None, **options: Any) -> Mark:
        """Draw lines along levels of Z: contour(X, Y, Z, levels=[0.5]) is a decision boundary."""
        x, y, z, levels, scale = self._read_contours(args, False, **options)
        one_colour = options.get("colors") is not None and len(rgba_rows(options["colors"])) == 1
        widths, dashes = np.ravel(linewidth).tolist(), np.ravel(linestyle).tolist()
        lines = []
        for index, (level, colour) in enumerate(
            zip(levels.tolist(), css_list(scale.cmap.table), strict=True)
        ):
            dash = dashes[index % len(dashes)] or ("--" if one_colour and level < 0 else "-")
            points = grids.contour_line(x, y, z, level)
            self.budget.spend("points", len(points))
            style = stroke(colour, None, dash, widths[index % len(widths)])
            lines.append(Mark("line", x=points[:, 0], y=points[:, 1], **style).export(False, False))
        mark = Mark("contour", x=x, y=y, levels=levels, lines=lines, sample=grids.sample(x, y[::-1], z[::-1]))
        mark.colour_scale = scale
        return self._add_grid(mark, x, y)

    def _read_contours(
        self, args: tuple[Any, ...], filled: bool, levels: Any = None, colors: Any = None, **shading: Any
    ) -> tuple[Floats, Floats, Floats, Floats, ColourScale]:
        """The grid, its levels, and a scale with one colour for each band or line."""
        if len(args) in (2, 4):
            args, levels = args[:-1], args[-1]
        x, y, z = grids.read_grid(args)
        self.budget.spend("grid cells", z.size)
        if np.ndim(levels) == 0:
            count = int(number("levels", 7 if levels is None else levels, 1, MAX_LEVELS - 3))
            heights = ColourScale.fit(z, None, None, None)
            levels = round_steps(heights.low, heights.high, count + 1, (1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10))
        levels, fewest = numbers("levels", levels).ravel(), 2 if filled else 1
        if not (
            fewest <= levels.size <= MAX_LEVELS and np.isfinite(levels).all() and all(np.diff(levels) > 0)
        ):
            raise ValueError(f"levels must be {fewest} to {MAX_LEVELS} finite numbers in increasing order.")
        values = (levels[:-1] + levels[1:]) / 2 if filled else levels
        if colors is None:
            table = ColourScale.fit(levels, *map(shading.get, ("cmap", "vmin", "vmax"))).pixels(values)
        elif shading.get("cmap") is None:
            table = np.resize(listed_colormap(colors).table, (values.size, 4))
        else:
            raise TypeError("colors= and cmap= both set the colours. Give only one of them.")
        cmap = Colormap(faded(table, shading.get("alpha")))
        return x, y, z, levels, ColourScale(cmap, levels[0], levels[-1], levels)

    def set_aspect(self, aspect: Any) -> None:
        """With "equal", a unit is as long on y as on x."""
        if isinstance(aspect, str):
            self.aspect = 1.0 if choice("aspect", aspect, ["equal", "auto"]) == "equal" else None
        else:
            self.aspect = number("aspect", aspect, 1e-9)

    def _colour(self, cycle: str, chosen: Any) -> Any:
        if chosen is not None:
            return chosen
        self._colours_used[cycle] += 1
        return f"C{self._colours_used[cycle] - 1}"

    def _add(self, mark: Mark) -> Mark:
        self.budget.spend("drawing calls", 1)
        self.marks.append(mark)
        return mark

    def _add_points(self, mark: Mark) -> Mark:
        x, y = mark.fields["x"], mark.fields["y"]
        self.budget.spend("points", x.size)
        drawn = np.isfinite(x) & np.isfinite(y)
        self.xaxis.cover(x[drawn])
        self.yaxis.cover(y[drawn])
        return self._add(mark)

    def _add_grid(self, mark: Mark, x: Any, y: Any) -> Mark:
        for axis, values in ((self.xaxis, x), (self.yaxis, y)):
            if mark.picture is not None:
                axis.hold_picture()
            axis.cover(np.asarray(values), edges=(values[0], values[-1]))
        return self._add(mark)


def angle(rotation: Any) -> float:
    if isinstance(rotation, str):
        return 90 if choice("rotation", rotation, ["horizontal", "vertical"]) == "vertical" else 0
    return number("rotation", rotation)


def _colours_for(count: int, colours: list[str]) -> str | list[str]:
    if len(colours) not in (1, count):
        raise ValueError(f"There are {len(colours)} colours for {count} points. Give one, or one for each.")
    return colours[0] if len(colours) == 1 else colours
