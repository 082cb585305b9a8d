"""Remakes the files in resources/samples: those named as arguments, or all."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import glassware
import glb
import golem
import statue
import treasure

SOURCES = Path(__file__).resolve().parent
JPEG = ["-quality", "90", "-sampling-factor", "1x1", "jpg:-"]


def drawn(name: str) -> str:
    return (SOURCES / "art" / f"{name}.svg").read_text(encoding="utf-8")


def picture(svg: str, output: list[str]) -> bytes:
    pixels = subprocess.check_output(["rsvg-convert"], input=svg.encode())
    return subprocess.check_output(["convert", "png:-", "-strip", *output], input=pixels)


def model(build: Callable[[], list[glb.Part]], clips: Callable[[], list[glb.Clip]] = list) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name in ("label", "wood"):
            (Path(folder) / f"{name}.jpg").write_bytes(picture(drawn(name), JPEG))
        return glb.encode(build(), Path(folder), clips())


RECIPES: dict[str, Callable[[], bytes]] = {
    "bottle.glb": partial(model, glassware.bottle),
    "window.glb": partial(model, glassware.window),
    "ice.glb": partial(model, glassware.ice),
    "statue.glb": partial(model, statue.statue),
    "crate.glb": partial(model, treasure.crate),
    "chest.glb": partial(model, treasure.chest),
    "key.glb": partial(model, treasure.key),
    "golem.glb": partial(model, golem.golem, golem.clips),
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in RECIPES]:
        sys.exit(f"There is no sample named {unknown[0]}. The samples are {', '.join(RECIPES)}.")
    for name in names or RECIPES:
        size = (SOURCES.parent / "samples" / name).write_bytes(RECIPES[name]())
        print(f"{name}: {size // 1024} KiB")


if __name__ == "__main__":
    main(sys.argv[1:])
