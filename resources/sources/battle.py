"""The ruins, paving and embers of art/battle.svg."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random

from solids import Pair, polar
from svg import drawing, jagged, mix, polygon, scatter, stamp, tag


def on_floor(radius: float, degrees: float) -> Pair:
    """Where a point of the round arena lies in the picture."""
    x, near = polar(radius, degrees)
    scale = 1 / (1 - near * 0.42)
    return 1000 + x * 900 * scale, 868 + near * 170 * scale


def paving(chance: Random) -> Iterator[str]:
    for ring, (inner, outer) in enumerate(pairwise((0, 0.14, 0.3, 0.46, 0.6, 0.76, 0.92, 1.08, 1.25))):
        step = 360 / (6 + ring * 5)
        for i in range(6 + ring * 5):
            angles = [(i + ring * 0.37 + k / 4) * step for k in range(5)]
            outline = [on_floor(inner, a) for a in angles] + [on_floor(outer, a) for a in reversed(angles)]
            light = max(0, 1 - abs(outline[2][0] - 1040) / 1000) * chance.uniform(0.45, 1)
            yield polygon(outline, mix("#25123a", "#8c2f5c", light))


def sigil() -> Iterator[str]:
    for radius in (0.6, 0.57, 0.46):
        yield polygon([on_floor(radius, angle) for angle in range(0, 360, 4)], "none")
    yield polygon([on_floor(0.46, i * 135) for i in range(8)], "none")
    for angle in range(0, 360, 12):
        yield polygon([on_floor(radius, angle + turn) for radius, turn in ((0.485, 0), (0.515, 3), (0.545, 0),
                                                                           (0.515, -3))], "none")


def crags(chance: Random, top: float, height: float, fill: str) -> Iterator[str]:
    for x in range(-40, 2000, 70):
        peak = x + chance.uniform(-30, 30), top - height * chance.uniform(0.2, 1) * (0.25 + abs(x - 1040) / 900)
        yield polygon(jagged(chance, (x - 130, 790), peak, 0.1, 3) + jagged(chance, peak, (x + 130, 790), 0.1, 3), fill)


def battle() -> str:
    chance = Random(5)
    return drawing(
        "battle", paving=paving(chance), sigil=sigil(),
        stars=[tag("circle", cx=x, cy=y, r=chance.uniform(0.7, 2.1), opacity=chance.random() * (1 - y / 520))
               for x, y in scatter(chance, 300, (0, 1920), (0, 500))],
        craters=[tag("circle", cx=x, cy=y, r=6 + 60 * chance.random() ** 3)
                 for x, y in scatter(chance, 60, (720, 1400), (40, 700))],
        clouds=[stamp("wisp", x, y, chance.uniform(0.6, 1.5), color=mix("#2c1250", "#a82458", y / 600))
                for xs in ((-100, 620), (1480, 2000)) for x, y in scatter(chance, 9, xs, (60, 560))],
        crags=[*crags(chance, 690, 260, "#8e2358"), *crags(chance, 745, 190, "#5c1850")],
        rubble=[stamp("stone", *on_floor(chance.uniform(0.95, 1.2), angle), chance.uniform(0.25, 0.8),
                      chance.uniform(-14, 14)) for angle in range(182, 360, 4)],
        cracks=[tag("polyline", points=" ".join(f"{x},{y}" for x, y in jagged(
            chance, on_floor(0.6, angle), on_floor(chance.uniform(0.85, 1.1), angle + 9), 0.17, 4)))
            for angle in (8, 38, 66, 92, 128, 165, 205, 325)],
        embers=[stamp("ember", x, y, 0.25 + chance.random() ** 3, chance.uniform(10, 50))
                for x, y in scatter(chance, 170, (0, 1920), (260, 1060))])
