"""A clay jar, as pixel art of 32 x 32."""

SIZE = 32
# Half its width in each row, from the top.
PROFILE = [0, 0, 7, 8, 8, 6, 5, 5, 6, 8, 10, 11, 12, 13, 13, 14,
           14, 14, 14, 14, 13, 13, 12, 12, 11, 10, 9, 8, 7, 7, 8, 8]
CLAY = ["f6b27a", "e0824a", "b85636", "80362e"]
GLAZE = ["9ee6dc", "4fb8b8", "2f8498", "28527a"]
CREAM = ["fff6dc", "f8e0b0", "d8b088", "a07868"]
OUTLINE = "3a1e2c"


def is_inside(x: int, y: int) -> bool:
    return 0 <= y < SIZE and abs(x + 0.5 - SIZE / 2) < PROFILE[y]


def color_at(x: int, y: int) -> str:
    if not is_inside(x, y):
        return OUTLINE + "00"
    if not all(is_inside(x + right, y + down) for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1))):
        return OUTLINE + "ff"
    zigzag = y == 15 + abs(x % 6 - 3)
    colors = CREAM if zigzag or y == 3 else GLAZE if 14 <= y <= 19 else CLAY
    across = (x + 0.5 - SIZE / 2) / PROFILE[y]
    # The light is at the upper left, and a checker softens each step of the shade.
    dark = abs(across + 0.4) * 2.3 + max(y - 20, 0) * 0.17 + (y in (5, 6)) * 1.2 + (x + y) % 2 * 0.2 + 0.45
    return colors[min(int(dark), 3)] + "ff"


def pixels() -> bytes:
    return bytes.fromhex("".join(color_at(x, y) for y in range(SIZE) for x in range(SIZE)))
