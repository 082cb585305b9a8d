"""Remakes the files in resources/samples: those named as arguments, or all."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import battle
import breaks
import glassware
import glb
import golem
import masonry
import meadow
import pixel_jar
import sheets
import sounds
import sprites
import statue
import treasure
from fields import SIZE, normal_map
from svg import drawing

SOURCES = Path(__file__).resolve().parent
JPEG = ["-quality", "90", "-sampling-factor", "1x1", "jpg:-"]
PNG = ["-quality", "95", "png24:-"]


def picture(svg: str, output: list[str]) -> bytes:
    pixels = subprocess.check_output(["rsvg-convert"], input=svg.encode())
    return subprocess.check_output(["convert", "png:-", "-strip", *output], input=pixels)


def with_alpha(pixels: bytes, size: str) -> bytes:
    return subprocess.check_output(["convert", "-size", size, "-depth", "8", "rgba:-", "-strip", "png32:-"],
                                   input=pixels)


def sprite(svg: str) -> bytes:
    size = picture(svg, ["-format", "%wx%h", "info:"]).decode()
    pixels = sprites.bleed(picture(svg, ["-depth", "8", "rgba:-"]), int(size.partition("x")[0]))
    return with_alpha(pixels, size)


def texture(pixels: bytes) -> bytes:
    header = f"P6 {SIZE} {SIZE} 255\n".encode()
    return subprocess.check_output(["convert", "ppm:-", "-strip", "-quality", "82", *JPEG[2:]], input=header + pixels)


def grey_with_alpha(pixels: bytes) -> bytes:
    header = f"P7\nWIDTH {SIZE}\nHEIGHT {SIZE}\nDEPTH 2\nMAXVAL 255\nTUPLTYPE GRAYSCALE_ALPHA\nENDHDR\n".encode()
    return subprocess.check_output(["convert", "pam:-", "-strip", "-quality", "95", "png:-"], input=header + pixels)


MODEL_TEXTURES: dict[str, Callable[[], bytes]] = {
    "label": lambda: picture(drawing("label"), JPEG),
    "wood": lambda: picture(drawing("wood"), JPEG),
    "weathered": lambda: texture(statue.weathered()),
    "pitted": lambda: texture(normal_map(statue.pits())),
}


def model(build: Callable[[], list[glb.Part]], clips: Callable[[], list[glb.Clip]] = list) -> bytes:
    return glb.encode(build(), lambda name: MODEL_TEXTURES[name](), clips())


RECIPES: dict[str, Callable[[], bytes]] = {
    "bottle.glb": partial(model, glassware.bottle),
    "window.glb": partial(model, glassware.window),
    "ice.glb": partial(model, glassware.ice),
    "statue.glb": partial(model, statue.statue),
    "wall.glb": partial(model, masonry.wall),
    "pillar.glb": partial(model, masonry.pillar),
    "crate.glb": partial(model, treasure.crate),
    "chest.glb": partial(model, treasure.chest),
    "key.glb": partial(model, treasure.key),
    "golem.glb": partial(model, golem.golem, golem.clips),
    "meadow.jpg": lambda: picture(meadow.meadow(), JPEG),
    "battle.jpg": lambda: picture(battle.battle(), JPEG),
    "coin.png": lambda: sprite(sprites.coin(1, 1)),
    "coin-spin.png": lambda: sprite(sprites.coin(4, 2)),
    "gem.png": lambda: sprite(drawing("gem")),
    "spell.png": lambda: sprite(drawing("spell")),
    "sparkle.png": lambda: sprite(drawing("sparkle")),
    "card.png": lambda: sprite(drawing("card", spell=drawing("spell"))),
    "water.png": lambda: picture(sheets.water(), PNG),
    "portal.png": lambda: picture(sheets.portal(), PNG),
    "stained-glass.png": lambda: picture(sheets.stained_glass(), PNG),
    "stone-inside.png": lambda: picture(sheets.stone(), PNG),
    "wood-inside.png": lambda: picture(sheets.splinters(), PNG),
    "stone-break.jpg": lambda: texture(breaks.stone()),
    "stone-normal.jpg": lambda: texture(normal_map(breaks.stone_heights())),
    "concrete-break.jpg": lambda: texture(breaks.concrete()),
    "concrete-normal.jpg": lambda: texture(normal_map(breaks.aggregate()[0])),
    "wood-break.jpg": lambda: texture(breaks.wood()),
    "wood-normal.jpg": lambda: texture(normal_map(breaks.wood_heights())),
    "conchoidal-normal.jpg": lambda: texture(normal_map(breaks.conchoidal_heights())),
    "dust.png": lambda: grey_with_alpha(breaks.dust()),
    "jar.png": lambda: with_alpha(pixel_jar.pixels(), f"{pixel_jar.SIZE}x{pixel_jar.SIZE}"),
    **{name: partial(sounds.sound, name) for name in sounds.SOURCES},
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in RECIPES]:
        sys.exit(f"There is no sample named {unknown[0]}. The samples are {', '.join(RECIPES)}.")
    for name in names or RECIPES:
        size = (SOURCES.parent / "samples" / name).write_bytes(RECIPES[name]())
        print(f"{name}: {size // 1024} KiB")


if __name__ == "__main__":
    main(sys.argv[1:])
