"""Pictures of a grid of numbers: PNG images, filled bands and contour lines."""

import binascii
import struct
import zlib
from typing import Any

import numpy as np

from .arguments import Floats, Json, listed, numbers
from .colours import Pixels

BAND_PIXELS = 800  # along each side of a filled contour's picture
SAMPLE_SIDE = 11


def png_url(pixels: Pixels) -> str:
    height, width, _ = pixels.shape
    rows = np.zeros((height, 1 + width * 4), np.uint8)  # each row starts with its filter: none
    rows[:, 1:] = pixels.reshape(height, -1)
    header = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    file = b"\x89PNG\r\n\x1a\n"
    for chunk in (b"IHDR" + header, b"IDAT" + zlib.compress(rows.tobytes(), 1), b"IEND"):
        file += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return "data:image/png;base64," + binascii.b2a_base64(file, newline=False).decode()


def read_grid(arrays: tuple[Any, ...]) -> tuple[Floats, Floats, Floats]:
    """From (Z) or (X, Y, Z): increasing x for the columns, increasing y for the rows, and Z."""
    if len(arrays) not in (1, 3):
        raise TypeError("A contour plot needs Z, or X, Y and Z.")
    z = numbers("Z", arrays[-1])
    if z.ndim != 2 or min(z.shape) < 2:
        raise ValueError(f"Z has shape {z.shape}, but it must be a grid. Try Z.reshape(X.shape).")
    z[~np.isfinite(z)] = np.nan
    x, y = map(numbers, "XY", arrays[:2] if len(arrays) == 3 else map(range, z.shape[::-1]))
    if x.shape == y.shape == z.shape:
        if not (x == x[0]).all():  # np.mgrid, or indexing="ij"
            x, y, z = x.T, y.T, z.T
        if not ((x == x[0]).all() and (y[:, 0] == y.T).all()):
            raise ValueError("X and Y must be a rectangular grid, as np.meshgrid makes.")
        x, y = x[0], y[:, 0]
    elif (y.shape, x.shape) != (z.shape[:1], z.shape[1:]):
        raise ValueError(
            f"X has shape {x.shape} and Y {y.shape}, which do not fit Z's {z.shape}. "
            "Z needs a row for each y and a column for each x."
        )
    if x[0] > x[-1]:
        x, z = x[::-1], z[:, ::-1]
    if y[0] > y[-1]:
        y, z = y[::-1], z[::-1]
    if not all(np.isfinite(side).all() and (np.diff(side) > 0).all() for side in (x, y)):
        raise ValueError("X and Y must be finite and in order, as from np.linspace.")
    return x, y, z


def sample(x: Floats, y: Floats, z: Floats) -> Json:
    """Evenly spread rows and columns, with the first and the last, for a table of the picture."""
    rows, columns = (np.linspace(0, n - 1, min(n, SAMPLE_SIDE)).round().astype(int) for n in z.shape[:2])
    chosen = z[rows][:, columns]
    values = chosen[..., :3].mean(axis=2) if z.ndim == 3 else chosen  # a colour's brightness
    return {"x": listed(x[columns]), "y": listed(y[rows]), "rows": [listed(row) for row in values]}


def bands(x: Floats, y: Floats, z: Floats, levels: Floats, colours: Pixels) -> Pixels:
    """Each pixel takes the colour of the band that its interpolated height falls in."""
    for side in (x, y):
        centres = side[0] + (np.arange(BAND_PIXELS) + 0.5) / BAND_PIXELS * (side[-1] - side[0])
        share, whole = np.modf(np.interp(centres, side, np.arange(side.size)))
        before = whole.astype(np.intp)
        z = (z[:, before] + share * np.diff(z)[:, before]).T
    band = np.searchsorted(levels, z)
    band[z == levels[0]] = 1  # the lowest band includes its lower edge
    clear = np.zeros((1, 4), np.uint8)
    return np.concatenate([clear, colours, clear]).take(band, axis=0)


def contour_line(x: Floats, y: Floats, z: Floats, level: float) -> Floats:
    """Marching squares: rows of (x, y) along the level, with NaN between separate pieces."""
    above, flat, width = z > level, z.ravel(), x.size
    corners_above = above[:-1, :-1].astype(np.int8) + above[:-1, 1:] + above[1:, :-1] + above[1:, 1:]
    rows, columns = np.nonzero(corners_above % 4)
    corners = (rows * width + columns)[:, None] + np.array([0, 1, width + 1, width])
    corners = corners[~np.isnan(flat[corners]).any(axis=1)]
    # A square's sides are crossed two or four times, so crossings 2k and 2k + 1 are the ends of a segment.
    sides = np.sort(np.stack([corners, np.roll(corners, -1, axis=1)], axis=2), axis=2).reshape(-1, 2)
    a, b = sides[(flat[sides[:, 0]] > level) != (flat[sides[:, 1]] > level)].T
    share = (level - flat[a]) / (flat[b] - flat[a])
    coordinates = ((x[a % width], x[b % width]), (y[a // width], y[b // width]))
    points = np.stack([start + share * (end - start) for start, end in coordinates], axis=1)
    path = _join((a * 2 + (b - a == 1)).tolist())
    return np.concatenate([points, [[np.nan, np.nan]]])[np.array(path, np.intp)]


def _join(sides: list[int]) -> list[int]:
    """Order the crossings so that segments which share a side follow each other; -1 ends each piece."""
    twins: dict[int, int] = {}
    first_on_side: dict[int, int] = {}
    for crossing, side in enumerate(sides):
        if (other := first_on_side.setdefault(side, crossing)) != crossing:
            twins[crossing], twins[other] = other, crossing
    path: list[int] = []
    drawn: set[int] = set()
    for start in sorted(range(len(sides)), key=twins.__contains__):  # loose ends first, then closed loops
        if start // 2 in drawn:
            continue
        path.append(start)
        at: int | None = start
        while at is not None and at // 2 not in drawn:
            drawn.add(at // 2)
            path.append(at ^ 1)
            at = twins.get(at ^ 1)
        path.append(-1)
    return path
