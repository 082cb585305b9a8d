"""SVG shapes as text, to fill the $slots of the drawings in art/. Pixels and degrees, Y down."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from string import Template

from solids import Pair, polar


def drawing(name: str, /, **slots: Iterable[str]) -> str:
    text = (Path(__file__).parent / "art" / f"{name}.svg").read_text(encoding="utf-8")
    return Template(text).substitute({slot: "".join(shapes) for slot, shapes in slots.items()})


def tag(name: str, /, *children: str, **attributes: str | float) -> str:
    listed = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name} {listed}>{''.join(children)}</{name}>"


def polygon(points: Iterable[Pair], fill: str, **attributes: str | float) -> str:
    return tag("polygon", points=" ".join(f"{x:.2f},{y:.2f}" for x, y in points), fill=fill, **attributes)


def stamp(name: str, x: float, y: float, scale: float = 1, turn: float = 0, **attributes: str | float) -> str:
    return tag("use", href=f"#{name}", transform=f"translate({x} {y}) rotate({turn}) scale({scale})", **attributes)


def clipped(name: str, outline: str, shapes: Iterable[str]) -> str:
    return tag("clipPath", outline, id=name) + tag("g", *shapes, clip_path=f"url(#{name})")


def mix(a: str, b: str, share: float) -> str:
    return "#" + bytes(round(u + (v - u) * share) for u, v in zip(bytes.fromhex(a[1:]), bytes.fromhex(b[1:]))).hex()


def between(a: Pair, b: Pair, share: float) -> Pair:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def scatter(chance: Random, count: int, xs: Pair, ys: Pair) -> list[Pair]:
    """From the top down, which is the order to paint them in."""
    return sorted(((chance.uniform(*xs), chance.uniform(*ys)) for _ in range(count)), key=lambda point: point[1])


def jagged(chance: Random, a: Pair, b: Pair, roughness: float, depth: int) -> list[Pair]:
    if depth == 0:
        return [a, b]
    x, y = between(a, b, 0.5)
    reach = math.dist(a, b) * roughness
    middle = x + chance.uniform(-reach, reach), y + chance.uniform(-reach, reach) / 2
    return jagged(chance, a, middle, roughness, depth - 1) + jagged(chance, middle, b, roughness, depth - 1)[1:]


def puff(chance: Random, x: float, y: float, radius: float, fill: str) -> str:
    """A scalloped oval, for leaves and clouds."""
    ring = [polar(radius * chance.uniform(0.88, 1.08), 30 * i + chance.uniform(-9, 9)) for i in range(12)]
    points = [(x + u, y + v * 0.72) for u, v in ring + ring[:1]]
    arcs = "".join(f"A{math.dist(a, b) * 0.58} {math.dist(a, b) * 0.58} 0 0 1 {b[0]} {b[1]}"
                   for a, b in pairwise(points))
    return tag("path", d=f"M{points[0][0]} {points[0][1]}{arcs}", fill=fill)


def clump(chance: Random, x: float, y: float, radius: float, tones: Sequence[str]) -> str:
    """Puffs from dark to light, lit from the upper left."""
    return "".join(puff(chance, x - radius * 0.1 * i, y - radius * 0.17 * i, radius * (1 - 0.23 * i), tone)
                   for i, tone in enumerate(tones))


def cell(seed: Pair, seeds: Iterable[Pair], reach: float, gap: float = 0) -> list[Pair]:
    """The Voronoi cell of a seed, drawn back from its neighbours by `gap`."""
    x, y = seed
    outline = [(x - reach, y - reach), (x + reach, y - reach), (x + reach, y + reach), (x - reach, y + reach)]
    for u, v in seeds:
        apart = math.hypot(u - x, v - y)
        if not 0 < apart < reach * 2:
            continue
        beyond = [((px - x) * (u - x) + (py - y) * (v - y)) / apart - apart / 2 + gap for px, py in outline]
        kept = []
        for i, point in enumerate(outline):
            if (beyond[i - 1] < 0) != (beyond[i] < 0):
                kept.append(between(outline[i - 1], point, beyond[i - 1] / (beyond[i - 1] - beyond[i])))
            if beyond[i] < 0:
                kept.append(point)
        outline = kept
    return outline
