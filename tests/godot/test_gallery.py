"""Every preset of the gallery in Godot, beside `kakera render`."""
import copy
import json
import os
import shutil
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
from PIL import Image

from godot.fixtures import HERE, godot, import_project, install_addon, must_run
from programs.running import BIN, ROOT

SIZE = "960x540"
# Set it to forward_plus to measure that renderer, which takes some minutes without a GPU.
RENDERER = os.environ.get("KAKERA_GODOT_RENDERER", "gl_compatibility")
GREY = (70, 80, 96)
MAGENTA = (255, 0, 255)
# These are drawn a second time: the key in flight as pixel art, and the chest under a shake after its hit-stop.
LATE_MOMENTS = {"pixel-pickup": 1.9, "loot-burst": 1.15}


def is_lit(preset):
    return any(actor["kind"] == "model" for actor in preset["actors"])


def on_plain_stage(preset):
    """Leaves the effect alone on one colour. A lit one becomes black on magenta, as the two light it differently,
    and its dust, sparks and glow go, which have no edge."""
    lit = is_lit(preset)
    backdrop = "magenta.png" if lit else "grey.png"
    preview = preset["preview"]
    preview["stage"].update(backdrop=backdrop, hud_picture="", props=[])
    for anchor in preview.get("anchors", []):
        anchor["widget"] = "none"
    for actor in preview["actors"]:
        if actor["kind"] == "screen":
            actor["next_image"] = backdrop
    for actor in preset["actors"] if lit else []:
        actor["tint"] = "#000000ff"
        for effect in actor.get("effects", []):
            if effect["kind"] == "glass_explode":
                effect.update(dust=0, flash=0, chips=0, rim=1)
    return preset


def in_palette(preset, palette):
    preset = copy.deepcopy(preset)
    preset["preview"]["stage"].update(pixel_art=True, palette=palette)
    return preset


def moment_in(preset):
    """A time at which the effect is well under way."""
    effects = [effect for actor in preset["actors"] for effect in actor.get("effects", [])]
    breaks = [effect for effect in effects if effect["kind"] == "glass_explode"]
    return 1.4 if breaks and breaks[0]["after"] else 0.8


def pixels(path):
    return numpy.asarray(Image.open(path).convert("RGB"), dtype=float)


def overlap(a, b):
    """Of two pictures of black on magenta: the share of either's silhouette that the other has too."""
    masks = [picture[..., 0] - picture[..., 1] < 160 for picture in (a, b)]
    return (masks[0] & masks[1]).sum() / (masks[0] | masks[1]).sum()


class Gallery(unittest.TestCase):
    def test_every_preset_is_drawn_as_the_editor_draws_it(self):
        folder = Path(os.environ.get("KAKERA_SCREENSHOTS") or tempfile.mkdtemp(prefix="kakera"))
        if "KAKERA_SCREENSHOTS" not in os.environ:
            self.addCleanup(shutil.rmtree, folder)
        must_run(BIN / "kakera", "export", ROOT / "presets", "-o", folder)
        install_addon(folder / "project")
        import_project(folder / "project")
        must_run(BIN / "kakera-generate", "skies", folder)
        Image.new("RGB", (16, 9), GREY).save(folder / "grey.png")
        Image.new("RGB", (16, 9), MAGENTA).save(folder / "magenta.png")
        presets = {path: on_plain_stage(json.loads(path.read_text())) for path in sorted(folder.glob("*.kfx.json"))}
        self.assertEqual(len(presets), len(list(ROOT.glob("presets/*.kscene"))))
        # No preset of the gallery has a palette.
        presets[folder / "palette.kfx.json"] = in_palette(presets[folder / "uv-scroll.kfx.json"], "warm32")
        moments = {path: moment_in(preset) for path, preset in presets.items()}
        for name, moment in LATE_MOMENTS.items():
            late = folder / f"{name}-late.kfx.json"
            presets[late], moments[late] = presets[folder / f"{name}.kfx.json"], moment
        jobs = []
        for path, preset in presets.items():
            path.write_text(json.dumps(preset))
            jobs.append((path, str(moments[path]), f"{path}.godot.png"))
        with ThreadPoolExecutor(2) as pool:
            played = pool.submit(godot, folder / "project", "--resolution", "64x64", "--script",
                                 HERE / "render.gd", "--", folder, SIZE, *sum(jobs, ()), renderer=RENDERER)
            for path, time, _ in jobs:
                must_run(BIN / "kakera", "render", path, "--time", time, "--size", SIZE, "-o", f"{path}.editor.png")
        self.assertNotIn("ERROR", played.result())
        for path, preset in presets.items():
            with self.subTest(preset=path.name):
                self.compare(path.name, is_lit(preset), pixels(f"{path}.editor.png"), pixels(f"{path}.godot.png"))

    def compare(self, name, lit, editor, ours):
        effect = (abs(editor - (MAGENTA if lit else GREY)) > 4).any(axis=2)
        self.assertGreater(effect.sum(), 100)
        if lit:
            print(f"{name}: silhouettes overlap by {overlap(editor, ours):.1%}")
            self.assertGreaterEqual(overlap(editor, ours), 0.97)
        else:
            effect |= (abs(ours - GREY) > 4).any(axis=2)
            difference = abs(editor - ours)[effect].mean()
            print(f"{name}: {difference:.2f} of 255 apart over the effect's {effect.sum()} pixels")
            self.assertLessEqual(difference, 2)
