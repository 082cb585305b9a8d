"""The models of wood and gold: crate, chest and key."""

from itertools import product
from random import Random

from glb import Material, Part, Surface, part
from solids import (ORIGIN, Pair, Polygon, Solid, Vec, X, Y, Z, area, block, hoop, jewel, lathe, loft, placed, polar,
                    rectangle, torus)

GOLD = Material("gold", "ffc43d", 0.35, 0.5)
RUBY = Material("gem", "f0285a", 0.1, glow=0.25)
PINE = Material("wood", texture="wood")
MAHOGANY = Material("wood", "c08c80", 0.7, texture="wood")


def timber(name: str, solid: Solid, grain: Vec, material: Material, shade: float = 1) -> Part:
    """Each piece shows its own patch of the texture, in its own tone."""
    chance = Random(name)
    start_u, start_v, tone = chance.random(), chance.random(), shade * chance.uniform(0.75, 1)

    def unwrap(point: Vec, face: Polygon) -> Pair:
        normal = area(face).unit()
        along = grain if abs(normal.dot(grain)) < 0.9 else normal.cross(Vec(0.1, 1, 0.2)).unit()
        return start_u + point.dot(along), start_v + point.dot(normal.cross(along).unit()) * 1.6

    return Part(name, [Surface(solid, material, uv=unwrap, tint=lambda _: Vec(tone, tone, tone))])


def crate() -> list[Part]:
    """The pieces stand a hair apart, so that none overlaps or welds to another."""
    middle, parts = Vec(0, 0.45, 0), []
    iron = Material("iron", "667089", 0.5, 0.4)
    for i, (x, y, z) in enumerate(product((-0.39, 0.39), repeat=3)):
        parts.append(part(f"corner-{i}", block(Vec(0.12, 0.12, 0.12), middle + Vec(x, y, z), 0.016), iron))
    for name, along, u, v in (("x", X, Y, Z), ("y", Y, Z, X), ("z", Z, X, Y)):
        for i, (a, b) in enumerate(product((-0.39, 0.39), repeat=2)):
            batten = block(along * 0.659 + (u + v) * 0.104, middle + u * a + v * b, 0.01)
            parts.append(timber(f"batten-{name}{i}", batten, along, PINE))
    faces = {"front": (Y, 0), "right": (Y, 90), "back": (Y, 180), "left": (Y, 270), "top": (X, -90), "base": (X, 90)}
    outline = [(-1, -1), (-0.78, -1), (1, 0.78), (1, 1), (0.78, 1), (-1, -0.78)]
    brace = loft([[Vec(x * size, y * size, z) for x, y in outline] for size, z in ((0.337, 0.3955), (0.337, 0.43))])
    for name, turn in faces.items():
        for i in range(4):
            plank = block(Vec(0.675, 0.1685, 0.04), Vec(0, (i - 1.5) * 0.169, 0.375), 0.009)
            parts.append(timber(f"plank-{name}{i}", placed(plank, middle, turn), X.turned(*turn), PINE, 0.6))
        if turn[0] == Y:
            parts.append(timber(f"brace-{name}", placed(brace, middle, turn), (X + Y).unit().turned(*turn), PINE))
    return parts


def on_lid(x: float, radius: float, degrees: float) -> Vec:
    z, y = polar(radius, degrees)
    return Vec(x, 0.475 + y * 0.85, z)


def rim(y: float, height: float) -> Solid:
    section = [(-0.01, y), (0.028, y), (0.036, y + 0.008), (0.036, y + height - 0.008), (0.028, y + height),
               (-0.01, y + height)]
    return hoop([[Vec(x, level, z) for x, z in rectangle(0.47 + out, 0.3 + out, 0.02 + out * 0.4)]
                 for out, level in section])


def chest_woodwork() -> list[Part]:
    parts = [timber("floor", block(Vec(0.919, 0.05, 0.579), Vec(0, 0.025, 0), 0.018), X, MAHOGANY)]
    for row, (name, side) in product(range(3), (("a", -1), ("b", 1))):
        y = 0.1215 + row * 0.102
        wall = block(Vec(0.96, 0.1015, 0.04), Vec(0, y, side * 0.29))
        end = block(Vec(0.04, 0.1015, 0.539), Vec(side * 0.46, y, 0))
        parts += [timber(f"wall-{name}{row}", wall, X, MAHOGANY), timber(f"end-{name}{row}", end, Z, MAHOGANY)]
    for i in range(8):
        start, stop = i * 22.5 + 0.05, i * 22.5 + 22.45
        section = [(0.275, start), (0.305, start), (0.315, start + 1.5), (0.315, stop - 1.5), (0.305, stop),
                   (0.275, stop)]
        stave = loft([[on_lid(x, *point) for point in section] for x in (-0.48, 0.48)])
        parts.append(timber(f"stave-{i}", stave, X, MAHOGANY))
    for name, side in (("a", -1), ("b", 1)):
        gable = loft([[on_lid(side * x, 0.274, i * 22.5) for i in range(9)] for x in (0.43, 0.47)])
        parts.append(timber(f"gable-{name}", gable, Z, MAHOGANY, 0.8))
    return parts


def chest() -> list[Part]:
    parts = chest_woodwork()
    parts += [part("rim-foot", rim(0, 0.07), GOLD), part("rim-body", rim(0.377, 0.046), GOLD),
              part("rim-lid", rim(0.428, 0.046), GOLD)]
    for name, side in (("a", -1), ("b", 1)):
        x = side * 0.33
        strap = loft([[on_lid(x + u, 0.328 + v, i * 11.25) for u, v in rectangle(0.05, 0.012, 0.006)]
                      for i in range(17)])
        handle = placed(torus(0.07, 0.015, 0.015, 12), Vec(side * 0.496, 0.285, 0), (Y, 90))
        parts += [part(f"band-lid-{name}", strap, GOLD, 20), part(f"handle-{name}", handle, GOLD, 50)]
        for face, z in (("front", 0.3225), ("back", -0.3225)):
            parts.append(part(f"band-{face}-{name}", block(Vec(0.1, 0.306, 0.024), Vec(x, 0.2235, z), 0.006), GOLD))
    shield = [(0, -0.16), (0.09, -0.1), (0.115, 0.05), (0.07, 0.11), (-0.07, 0.11), (-0.115, 0.05), (-0.09, -0.1)]
    lock = loft([[Vec(x * size, 0.4 + y * size, z) for x, y in shield]
                 for size, z in ((1, 0.3365), (1, 0.355), (0.82, 0.372))])
    # The outline starts at the waist, from where a fan of triangles reaches every corner.
    slot = [polar(0.025, angle) for angle in range(-70, 251, 40)] + [(-0.02, -0.068), (0.02, -0.068)]
    keyhole = loft([[Vec(x, 0.362 + y, z) for x, y in slot] for z in (0.3725, 0.376)])
    return parts + [part("lock", lock, GOLD), part("keyhole", keyhole, Material("keyhole", "2a1420")),
                    part("gem", placed(jewel(0.036, 0.014), Vec(0, 0.44, 0.3865)), RUBY)]


def key() -> list[Part]:
    """The teeth are on one side and the gem stands well proud of the bow, so that no two views are alike."""
    shaft = lathe([(0, -0.5), (0.055, -0.48), (0.068, -0.45), (0.05, -0.42), (0.05, -0.11), (0.08, -0.095),
                   (0.08, -0.07), (0.052, -0.055), (0.06, -0.03), (0.108, -0.005), (0.108, 0.03), (0.06, 0.06),
                   (0.05, 0.1)], 12)
    bow = Vec(0, 0.245, 0)
    parts = [part("shaft", shaft, GOLD, 35), part("bow", placed(torus(0.155, 0.05, 0.078), bow), GOLD, 50),
             part("gem", placed(jewel(0.118, 0.135), bow), RUBY),
             part("crown", placed(lathe([(0.03, 0), (0.066, 0.035), (0, 0.095)], 4), Vec(0, 0.42, 0)), GOLD),
             part("collar", placed(lathe([(0.1, -0.003), (0.118, 0.012), (0.1, 0.028)], 12), ORIGIN),
                  Material("enamel", "22b8c9", 0.25), 35)]
    for name, side in (("left", -1), ("right", 1)):
        parts.append(part(f"scroll-{name}", placed(torus(0.062, 0.028, 0.045, 12), bow + X * (side * 0.215)), GOLD, 50))
    for name, length, height, y in (("web", 0.11, 0.25, -0.3), ("tooth-low", 0.25, 0.085, -0.39),
                                    ("tooth-high", 0.2, 0.085, -0.21)):
        size = Vec(length, height, 0.06 if name == "web" else 0.095)
        parts.append(part(name, block(size, Vec(0.02 + length / 2, y, 0), 0.016), GOLD))
    return parts
