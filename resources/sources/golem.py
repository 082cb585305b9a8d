"""A stone golem with rigid limbs, and its two clips."""

import math
from collections.abc import Callable

from glb import Clip, Material, Part, Row, part
from solids import Vec, X, Y, Z, block, crystal, jewel, placed, polar, warped

STONE = Material("stone", "97a0bd", 0.9)
SLATE = Material("slate", "596087", 0.9)
MOSS = Material("moss", "79b843", 1)
AMETHYST = Material("crystal", "b765f5", 0.2, glow=0.2)
GLOW = Material("eyes", "62f6ff", 0.3, glow=1)
HIPS = Vec(0, 0.42, 0)


def arm(name: str, side: int) -> Part:
    pieces = [
        part(f"shoulder-{name}", block(Vec(0.27, 0.25, 0.31), Vec(side * 0.07, 0.01, 0), 0.065), STONE),
        part(f"elbow-{name}", block(Vec(0.15, 0.2, 0.16), Vec(side * 0.1, -0.17, 0), 0.035), SLATE),
        part(f"fist-{name}", block(Vec(0.22, 0.32, 0.24), Vec(side * 0.13, -0.38, 0.02), 0.055, 1.3), STONE),
        part(f"thumb-{name}", block(Vec(0.1, 0.13, 0.1), Vec(side * 0.04, -0.42, 0.16), 0.028), SLATE),
        part(f"spike-{name}", placed(crystal(0.065, 0.26), Vec(side * 0.09, 0.09, -0.02), (Z, -side * 24)), AMETHYST),
        part(f"spur-{name}", placed(crystal(0.04, 0.17), Vec(side * 0.14, 0.07, 0.06), (Z, -side * 55)), AMETHYST)]
    return Part(f"arm-{name}", at=Vec(side * 0.36, 0.39, 0), children=pieces)


def leg(name: str, side: int) -> Part:
    return Part(f"leg-{name}", at=Vec(side * 0.16, 0.38, 0), children=[
        part(f"thigh-{name}", block(Vec(0.18, 0.26, 0.19), Vec(0, -0.08, 0), 0.04), SLATE),
        part(f"foot-{name}", block(Vec(0.21, 0.21, 0.27), Vec(0, -0.275, 0.03), 0.045, 1.25), STONE)])


def head() -> Part:
    pieces = [part("skull", block(Vec(0.46, 0.35, 0.4), Vec(0, 0.16, 0), 0.07, 1.06), STONE),
              part("face", block(Vec(0.36, 0.17, 0.07), Vec(0, 0.155, 0.185), 0.03), Material("face", "252747")),
              part("moss", block(Vec(0.3, 0.14, 0.32), Vec(-0.1, 0.3, 0.055), 0.05), MOSS),
              part("tuft", block(Vec(0.13, 0.2, 0.2), Vec(-0.195, 0.24, -0.04), 0.04), MOSS),
              part("crest", placed(crystal(0.055, 0.19), Vec(0.1, 0.31, 0), (Z, -14)), AMETHYST)]
    eye = warped(jewel(0.04, 0.016), lambda p: Vec(p.x, p.y * 1.35, p.z))
    pieces += [part(f"eye-{name}", placed(eye, Vec(x, 0.155, 0.222)), GLOW)
               for name, x in (("left", 0.088), ("right", -0.088))]
    return Part("head", at=Vec(0, 0.5, 0.05), children=pieces)


def golem() -> list[Part]:
    spines = [part(f"spine-{i}", placed(crystal(length * 0.23, length), Vec(x, y, -0.15), (X, -52), (Z, -x * 220)),
                   AMETHYST) for i, (x, y, length) in enumerate([(0, 0.36, 0.42), (0.14, 0.25, 0.3),
                                                                 (-0.14, 0.24, 0.33)])]
    body = Part("body", at=HIPS, children=[
        part("pelvis", block(Vec(0.46, 0.18, 0.32), Vec(0, 0.02, 0), 0.05), SLATE),
        part("chest", block(Vec(0.68, 0.46, 0.5), Vec(0, 0.29, 0), 0.1, 0.8), STONE),
        part("setting", placed(jewel(0.125, 0.04, 6), Vec(0, 0.28, 0.22)), SLATE),
        part("heart", placed(jewel(0.07, 0.04, 6), Vec(0, 0.28, 0.25)), GLOW),
        head(), arm("left", 1), arm("right", -1), *spines])
    return [Part("golem", children=[body, leg("left", 1), leg("right", -1)])]


def cycle(key: Callable[[float], Row]) -> list[Row]:
    """One period, whose last key is its first."""
    return [key(math.tau * (i % 16) / 16) for i in range(17)]


def swing(axis: Vec, degrees: float, lag: float = 0) -> list[Row]:
    def rotation(phase: float) -> Row:
        cos, sin = polar(1, degrees * math.sin(phase - lag) / 2)
        return (*(axis.unit() * sin).values(), cos)
    return cycle(rotation)


def clips() -> list[Clip]:
    def step(side: int) -> list[Row]:
        return cycle(lambda t: (side * 0.16, 0.38 + 0.06 * max(0, -side * math.cos(t)) + 0.035 * abs(math.sin(t)), 0))

    idle = Clip("idle", 2.4, {
        ("body", "translation"): cycle(lambda t: (HIPS + Y * (0.016 * math.sin(t))).values()),
        ("head", "rotation"): swing(Vec(0.3, 1, 0.3), 9, 1),
        ("arm-left", "rotation"): swing(Z, 4, 0.6), ("arm-right", "rotation"): swing(Z, -4, 0.6)})
    walk = Clip("walk", 1, {
        ("body", "translation"): cycle(lambda t: (HIPS + Y * (0.015 + 0.02 * math.cos(2 * t))).values()),
        ("body", "rotation"): swing(Vec(0, 1, 0.5), 9), ("head", "rotation"): swing(Y, -7, 0.4),
        ("arm-left", "rotation"): swing(X, -30, 0.25), ("arm-right", "rotation"): swing(X, 30, 0.25),
        ("leg-left", "rotation"): swing(X, 28), ("leg-right", "rotation"): swing(X, -28),
        ("leg-left", "translation"): step(1), ("leg-right", "translation"): step(-1)})
    return [idle, walk]
