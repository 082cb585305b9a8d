"""The mountains, plants and clouds of art/meadow.svg."""

from collections.abc import Iterator
from random import Random

from svg import clipped, clump, drawing, jagged, mix, polygon, puff, scatter, stamp, tag

LEAVES = ("#1f6e5a", "#38964f", "#72bf4a", "#bde061")
BLOSSOM = ("#b8568f", "#e67fa8", "#ffb0c4", "#ffe0df")
AUTUMN = ("#a8683c", "#d9963a", "#f2c24b", "#ffe688")
HAZE = "#a5dbe2"


def cloud(chance: Random, x: float, y: float, width: float, height: float) -> str:
    heaps = []
    for _ in range(26):
        across, up = chance.uniform(-1, 1), chance.random()
        heaps.append((y - height * up * (1 - abs(across)) ** 1.3, x + across * width,
                      width * chance.uniform(0.22, 0.32) * (1.15 - abs(across) * 0.75)))
    sky = tag("rect", x=x - width * 2, y=-200, width=width * 4, height=y + 200 + width * 0.05)
    return clipped(f"cloud{x}", sky, (clump(chance, u, v, radius, ("#cfe4fa", "#eef6ff", "#fffef8"))
                                      for v, u, radius in sorted(heaps)))


def mountain(chance: Random, x: float, y: float, lit: str, shade: str, snow: float) -> str:
    base = 740
    width = (base - y) * 1.15
    left, right = (jagged(chance, (x, y), (x + side * width, base), 0.09, 4) for side in (-1, 1))
    ridge = jagged(chance, (x, y), (x + width * 0.1, base), 0.24, 4)
    line = [(x + i * 22, y + snow * chance.uniform(0.7, 1) + i % 2 * snow * 0.25) for i in range(-14, 15)]
    gullies = [polygon(jagged(chance, (u, v), (u + 30, v + 190), 0.2, 3) + [(u + 62, v + 120)], "#3f5fb5", opacity=0.2)
               for u, v in left[2:12:2]]
    shapes = [polygon(left[::-1] + right, lit), polygon([(x - 320, y), *line, (x + 320, y)], "#fffdf6"), *gullies,
              polygon([*ridge, (x + width * 2, base), (x + width, y)], shade, opacity=0.55)]
    return clipped(f"peak{x}", polygon(left[::-1] + right, lit), shapes)


def wood(chance: Random, count: int, xs: tuple[float, float], ys: tuple[float, float], size: float,
         haze: float) -> Iterator[str]:
    for x, y in scatter(chance, count, xs, ys):
        scale = size * chance.uniform(0.7, 1.2)
        if chance.random() < 0.4:
            yield stamp("pine", x, y, scale / 30, color=mix("#1c6a62", HAZE, haze))
        else:
            tones = [mix(tone, HAZE, haze) for tone in chance.choices((LEAVES, BLOSSOM, AUTUMN), (12, 1, 1))[0]]
            yield clump(chance, x, y - scale * 0.5, scale, tones[:3])
            yield clump(chance, x, y - scale * 1.1, scale * 0.7, tones[1:])


def canopy(chance: Random) -> Iterator[str]:
    boughs = [(40, 20), (250, 10), (440, 30), (-20, 220), (150, 150), (350, 170), (120, 320), (470, 290)]
    for x, y in boughs:
        size = 150 - x * 0.13
        yield puff(chance, x, y + 14, size * 1.05, "#154f50")
        for u, v in reversed(scatter(chance, 16, (x - size * 0.8, x + size * 0.8), (y - size * 0.55, y + size * 0.45))):
            yield clump(chance, u, v, size * chance.uniform(0.3, 0.42), LEAVES[:3] if v > y else LEAVES[1:])


def turf(chance: Random) -> Iterator[str]:
    for top, bottom, count in ((872, 892, 130), (985, 1085, 420)):
        for x, y in scatter(chance, count, (0, 1920 if top > 900 else 900), (top, bottom)):
            near = (y - 800) / 280
            yield stamp("grass", x, y, 0.25 + near * chance.uniform(0.4, 0.9), chance.uniform(-8, 12),
                        fill=mix("#a9d94f", "#1f7a52", min(1, near * chance.uniform(0.5, 1.1))))
            if chance.random() < 0.24:
                yield stamp("flower", x, y - 26 * near, 0.2 + near * chance.uniform(0.4, 0.8), chance.uniform(-20, 20),
                            fill=chance.choice(("#fffdf0", "#fffdf0", "#ffd84d", "#ff8fa8", "#b9a4ff")))


def meadow() -> str:
    chance = Random(11)
    clouds = [(1560, 470, 400, 330), (760, 480, 330, 170), (1130, 170, 150, 45), (1810, 120, 150, 40),
              (200, 540, 280, 120)]
    far = [mountain(chance, x, y, "#aec4ee", "#7d95dc", 80) for x, y in ((330, 410), (1230, 370), (1830, 340))]
    near = [mountain(chance, x, y, "#8ea9e2", "#4f68c0", 125) for x, y in ((960, 270), (640, 410))]
    dark = ("#103f48", "#175c50", "#2a7f52")
    return drawing(
        "meadow", clouds=[cloud(chance, *place) for place in clouds], mountains=far + near,
        far_wood=wood(chance, 330, (0, 1920), (684, 708), 14, 0.55),
        castle_wood=[*wood(chance, 12, (1195, 1290), (528, 542), 19, 0.2),
                     *wood(chance, 26, (1620, 1800), (524, 548), 22, 0.2)],
        shore_wood=[*wood(chance, 34, (1470, 1930), (742, 775), 27, 0.15),
                    *wood(chance, 12, (1110, 1290), (748, 768), 21, 0.2)],
        near_wood=wood(chance, 60, (-20, 470), (765, 830), 33, 0.1),
        ripples=[tag("rect", x=x, y=y, width=chance.uniform(14, 80), height=2.5, rx=1.2, opacity=chance.random())
                 for x, y in scatter(chance, 150, (450, 1920), (716, 910))],
        crags=[polygon(jagged(chance, (x, y), (x - 14, y + 170), 0.12, 2) + [(x + 34, y + 40)],
                       chance.choice(("#f3dcc0", "#55568f", "#55568f")), opacity=0.3)
               for x, y in scatter(chance, 70, (1130, 1900), (490, 700))],
        ivy=[clump(chance, x, y, chance.uniform(14, 27), LEAVES[1:])
             for x, y in scatter(chance, 46, (1195, 1810), (548, 562)) if not 1335 < x < 1415],
        pebbles=[tag("ellipse", cx=x, cy=y + x * 0.018, rx=chance.uniform(4, 15), ry=chance.uniform(2, 4))
                 for x, y in scatter(chance, 70, (0, 1300), (915, 945))],
        turf=turf(chance), canopy=canopy(chance),
        bushes=[clump(chance, x, y, chance.uniform(60, 90), dark) for xs in ((-30, 300), (1620, 1950))
                for x, y in scatter(chance, 9, xs, (1020, 1110))],
        petals=[stamp("leaf", x, y, chance.uniform(0.5, 1.1), chance.uniform(0, 360))
                for x, y in scatter(chance, 16, (300, 1000), (330, 760))])
