"""The coin, and the colour under every sprite's transparent pixels."""

from collections import deque
from itertools import product

from solids import polar
from svg import drawing, stamp, tag


def coin_frame(index: int) -> str:
    """One eighth of a half turn further for each index. The rim is a stack of discs."""
    across, depth = polar(1, 22.5 * index)
    width, shift = max(abs(across), 0.04), 8 * depth * (1 if across > 0 else -1)
    rim = [tag("ellipse", cx=shift * step / 8, rx=58 * width, ry=58, fill=fill, stroke=fill, stroke_width=outline)
           for fill, outline in (("#7a3c14", 6), ("url(#rim)", 0)) for step in range(-8, 9)]
    face = tag("use", href="#face", transform=f"translate({shift} 0) scale({width} 1)")
    return tag("g", *rim, face, stamp("glint", shift - 32 * width, -34, max(0.01, width * 2 - 1)),
               transform=f"translate({64 + index % 4 * 128} {64 + index // 4 * 128})")


def coin(columns: int, rows: int) -> str:
    return drawing("coin", width=str(columns * 128), height=str(rows * 128),
                   frames=map(coin_frame, range(columns * rows)))


def bleed(rgba: bytes, width: int) -> bytes:
    """Spreads colour outward under clear pixels, so that filtering does not darken the edge."""
    pixels = bytearray(rgba)
    height = len(pixels) // 4 // width
    # The colour of fainter pixels has been lost to premultiplied rounding.
    queue = deque((x, y) for y, x in product(range(height), range(width)) if pixels[(y * width + x) * 4 + 3] >= 12)
    known = set(queue)
    while queue:
        x, y = queue.popleft()
        for u, v in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if 0 <= u < width and 0 <= v < height and (u, v) not in known:
                source, target = (y * width + x) * 4, (v * width + u) * 4
                pixels[target:target + 3] = pixels[source:source + 3]
                known.add((u, v))
                queue.append((u, v))
    return bytes(pixels)
