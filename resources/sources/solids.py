"""Closed solids made by joining rings of points. Metres and degrees, Y up."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise

Pair = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Vec:
    x: float = 0
    y: float = 0
    z: float = 0

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return Vec(self.x - other.x, self.y - other.y, self.z - other.z)

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(self.y * other.z - self.z * other.y, self.z * other.x - self.x * other.z,
                   self.x * other.y - self.y * other.x)

    def length(self) -> float:
        return math.hypot(self.x, self.y, self.z)

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def turned(self, axis: Vec, degrees: float) -> Vec:
        cos, sin = polar(1, degrees)
        return self * cos + axis.cross(self) * sin + axis * (axis.dot(self) * (1 - cos))

    def values(self) -> tuple[float, float, float]:
        return self.x, self.y, self.z


ORIGIN, X, Y, Z = Vec(), Vec(1, 0, 0), Vec(0, 1, 0), Vec(0, 0, 1)
Polygon = list[Vec]
Solid = list[Polygon]


def polar(radius: float, degrees: float) -> Pair:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def centre(points: Sequence[Vec]) -> Vec:
    return sum(points, ORIGIN) * (1 / len(points))


def sides(polygon: Polygon) -> list[tuple[Vec, Vec]]:
    return list(pairwise(polygon + polygon[:1]))


def area(polygon: Polygon) -> Vec:
    """Points along the normal, and is as long as the polygon is large."""
    return sum((a.cross(b) for a, b in sides(polygon)), ORIGIN) * 0.5


def outward(solid: Solid) -> Solid:
    volume = sum(area(face).dot(centre(face)) for face in solid)
    return solid if volume > 0 else [face[::-1] for face in solid]


def band(lower: Polygon, upper: Polygon) -> Solid:
    """The faces between two rings. A ring of one repeated point makes a tip."""
    return [list(dict.fromkeys([a, b, d, c])) for (a, b), (c, d) in zip(sides(lower), sides(upper))]


def loft(rings: Sequence[Polygon]) -> Solid:
    """The first and last rings become caps, so they must be convex."""
    caps = [ring for ring in (rings[0][::-1], rings[-1]) if len(set(ring)) > 1]
    return outward([face for pair in pairwise(rings) for face in band(*pair)] + caps)


def hoop(rings: list[Polygon]) -> Solid:
    return outward([face for pair in pairwise(rings + rings[:1]) for face in band(*pair)])


def lathe(profile: Sequence[Pair], steps: int) -> Solid:
    """Turns (radius, height) pairs about Y."""
    return loft([[Y * y + (Z * radius).turned(Y, 360 * i / steps) for i in range(steps)] for radius, y in profile])


def torus(radius: float, width: float, depth: float, steps: int = 20) -> Solid:
    """Lies in the XY plane."""
    section = [Vec(radius + width * u, 0, depth * v) for u, v in (polar(1, 45 * i + 22.5) for i in range(8))]
    return hoop([[point.turned(Z, 360 * i / steps) for point in section] for i in range(steps)])


def rectangle(u: float, v: float, corner: float) -> list[Pair]:
    """Half sizes, with the corners cut off."""
    half = [(u, corner - v), (u, v - corner), (u - corner, v), (corner - u, v)]
    return half + [(-a, -b) for a, b in half]


def block(size: Vec, at: Vec = ORIGIN, bevel: float = 0.008, taper: float = 1) -> Solid:
    """A bevelled box about its centre, whose foot is `taper` times as wide as its top."""
    half = size * 0.5
    levels = [(-half.y, bevel, taper), (bevel - half.y, 0, taper), (half.y - bevel, 0, 1), (half.y, bevel, 1)]
    return loft([[at + Vec(x * scale, y, z * scale)
                  for x, z in rectangle(half.x - inset, half.z - inset, bevel - inset * 0.6)]
                 for y, inset, scale in levels])


def crystal(radius: float, length: float) -> Solid:
    return lathe([(radius * 0.7, 0), (radius, length * 0.65), (0, length)], 5)


def jewel(radius: float, depth: float, facets: int = 8) -> Solid:
    """Cut alike on both sides, and facing Z."""
    profile = [(radius * 0.5, -depth), (radius, -depth * 0.45), (radius, depth * 0.45), (radius * 0.5, depth)]
    return placed(lathe(profile, facets), ORIGIN, (X, 90))


def warped(solid: Solid, move: Callable[[Vec], Vec]) -> Solid:
    return outward([[move(point) for point in face] for face in solid])


def placed(solid: Solid, at: Vec, *turns: tuple[Vec, float]) -> Solid:
    """Turns about the origin, in order, and then moves."""
    def move(point: Vec) -> Vec:
        for axis, degrees in turns:
            point = point.turned(axis, degrees)
        return point + at
    return warped(solid, move)
