"""The opaque pictures: water, portal, stained glass and broken stone."""

from collections.abc import Iterator
from itertools import product
from random import Random

from solids import Pair, polar
from svg import between, cell, clipped, drawing, mix, polygon, scatter, stamp, tag


def seeds(chance: Random, size: int, count: int) -> list[Pair]:
    step = size / count
    return [((i + j % 2 / 2 + chance.uniform(-0.4, 0.4)) * step, (j + chance.uniform(0.1, 0.9)) * step)
            for i, j in product(range(count), repeat=2)]


def tiling_cells(chance: Random, size: int, count: int, gap: float) -> list[list[Pair]]:
    """Cells that fit together when the picture is repeated."""
    points = seeds(chance, size, count)
    repeated = [(x + u, y + v) for x, y in points for u, v in product((-size, 0, size), repeat=2)]
    return [cell(point, repeated, size / count * 1.5, gap) for point in points]


def repeats(size: int, shapes: list[str]) -> Iterator[str]:
    for x, y in product((-size, 0, size), repeat=2):
        yield tag("g", *shapes, transform=f"translate({x} {y})")


def rounded(outline: list[Pair], fill: str) -> str:
    path = ""
    for i, after in enumerate(outline):
        corner = outline[i - 1]
        (x, y), (u, v) = between(corner, outline[i - 2], 0.42), between(corner, after, 0.42)
        path += f"{'L' if i else 'M'}{x} {y}Q{corner[0]} {corner[1]} {u} {v}"
    return tag("path", d=path + "Z", fill=fill)


def water() -> str:
    chance = Random(3)
    pools = [rounded(outline, mix("#128fd0", "#22b4dc", chance.random()))
             for outline in tiling_cells(chance, 512, 6, 1.6)]
    shallows = [rounded(outline, "#0c62c0") for outline in tiling_cells(Random(3), 512, 6, 11)]
    deep = [polygon(outline, "none") for outline in tiling_cells(chance, 512, 10, 0)]
    glints = [stamp("glint", x, y, chance.uniform(0.4, 1)) for x, y in scatter(chance, 22, (0, 512), (0, 512))]
    return drawing("water", pools=repeats(512, pools), depths=repeats(512, shallows), ripples=repeats(512, deep),
                   glints=repeats(512, glints))


def stone() -> str:
    chance = Random(8)
    facets = []
    for outline in tiling_cells(chance, 256, 6, -0.4):
        peak = between(outline[0], outline[len(outline) // 2], chance.uniform(0.35, 0.65))
        for i, corner in enumerate(outline):
            facing = (peak[0] + peak[1]) - sum(between(corner, outline[i - 1], 0.5))
            tone = mix("#aaa3a2", "#ddd5c8", min(1, max(0, 0.5 + facing / 110 + chance.uniform(-0.2, 0.2))))
            facets.append(polygon([peak, outline[i - 1], corner], tone))
    return drawing("stone-inside", facets=repeats(256, facets))


def splinters() -> str:
    chance = Random(2)
    shapes = []
    for _ in range(520):
        x, y = chance.uniform(0, 256), chance.uniform(0, 256)
        length, width = chance.uniform(25, 90), chance.uniform(0.8, 4)
        tone = mix("#cf9a5c", "#fbe3b0", chance.random())
        for drop, fill in ((1.1, "#b07840"), (0, tone)):
            shapes.append(polygon([(x - length, y), (x, y - width), (x + length, y), (x, y + width + drop)], fill))
    # Each splinter's copies are painted together, so that overlaps agree across the seam.
    return drawing("wood-inside", splinters=(copy for shape in shapes for copy in repeats(256, [shape])))


def portal() -> str:
    chance = Random(6)
    strokes = ["M0-6L7-12", "M0 0L7-6", "M0-12L-7-5 0 2", "M-6-4L6 4", "M0 12L7 5 0-2", "M-6 12L0 4 6 12",
               "M-6-12L0-5 6-12", "M-6 0H6"]
    runes = [tag("path", d="M0-12V12" + "".join(chance.sample(strokes, 2)),
                 transform=f"rotate({angle}) translate(0 -204)") for angle in range(0, 360, 10)]
    rosette = [tag("circle", cx=82, r=82, transform=f"rotate({angle})") for angle in range(0, 360, 15)]
    stars = [polygon([polar(168, start + 120 * i) for i in range(3)], "none") for start in range(0, 120, 30)]
    studs = [stamp("stud", *polar(172, angle), 1, angle) for angle in range(0, 360, 30)]
    return drawing("portal", runes=runes, rosette=rosette, stars=stars, studs=studs)


def leaded(chance: Random, outline: str, dark: str, light: str, count: int) -> str:
    """An area glazed with irregular panes of one family of colour."""
    points = seeds(chance, 560, count)
    panes = [polygon([(x - 24, y - 24) for x, y in cell(point, points, 900 / count)],
                     mix(dark, light, chance.random())) for point in points]
    return (clipped(f"area{dark[1:]}", tag("path", d=outline), [tag("g", *panes, stroke_width=2.5)])
            + tag("path", d=outline, fill="none"))


def stained_glass() -> str:
    chance = Random(9)
    rings = [(62, 118, "#ffb02e", "#ffe27a"), (118, 176, "#f0583c", "#ffa44c"), (176, 240, "#a82c78", "#ea5a80"),
             (240, 400, "#3c2c9c", "#7a52d0")]
    rays = [polygon([polar(inner, angle), polar(outer, angle), polar(outer + 14, angle + 7.5), polar(outer, angle + 15),
                     polar(inner, angle + 15)], mix(dark, light, angle % 2 * 0.6 + chance.random() * 0.4))
            for inner, outer, dark, light in reversed(rings) for angle in range(0, 360, 15)]
    land = [leaded(chance, "M0 290L92 208 160 284 200 262 256 310 320 256 352 280 424 196 512 286V400H0Z",
                   "#3440a8", "#7c8cec", 11),
            leaded(chance, "M0 312Q130 292 256 352Q380 292 512 312V420H0Z", "#12804e", "#7ccc4c", 12),
            leaded(chance, "M0 372Q128 346 256 352T512 372V512H0Z", "#1068c0", "#48d0ec", 10)]
    petals = [stamp("petal", 256, 446, scale, side * angle, fill=fill)
              for angle, scale, fill in ((78, 0.95, "#e04880"), (52, 1, "#f878a4"), (26, 1.05, "#ffb0c8"),
                                         (0, 1.15, "#ffe8ec")) for side in (-1, 1)]
    border = [tag("g", *(stamp("tile", x, -240, color=("#c82850", "#1c8c88")[x // 48 % 2])
                         for x in range(-192, 193, 48)), stamp("boss", -240, -240),
                  transform=f"translate(256 256) rotate({turn})") for turn in range(0, 360, 90)]
    return drawing("stained-glass", rays=rays, land=land, petals=petals, border=border)
