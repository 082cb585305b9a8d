import csv
import json
import math
import os
import shutil
from pathlib import Path

from . import shapes
from .running import ROOT, SAMPLES, ProgramTest

CORPUS = Path(os.environ.get("KAKERA_CORPUS", ROOT.parent / "shared/models"))


class Formats(ProgramTest):
    def test_one_lopsided_shape_imports_alike_from_each(self):
        for name, data in shapes.FILES.items():
            with self.subTest(name):
                (self.folder / name).write_bytes(data)
                facts = self.report("inspect", name)
                self.assertEqual((facts["triangles"], facts["closed"]), (4, True))
                self.assertLess(math.dist(facts["size"], [1, 2, 3]), 1e-5)
                self.new("quantized-spin", "--model", name)
                self.kakera("render", "a.kscene", "--time", "0.4", "--size", "96x96", "-o", "a.png")
                self.call("ffmpeg", "-i", "a.png", "-f", "rawvideo", "-pix_fmt", "gray", name + ".raw")
                first, this = ((self.folder / f"{each}.raw").read_bytes() for each in ["a.obj", name])
                self.assertLess(sum(abs(a - b) > 90 for a, b in zip(first, this)), 20)

    def test_a_turned_and_mirrored_parent_gives_shards_in_place_that_face_outward(self):
        half = math.radians(37 / 2)
        parent = {"rotation": [0, math.sin(half), 0, math.cos(half)], "scale": [2, 1, -1]}
        (self.folder / "a.glb").write_bytes(shapes.glb(parent=parent))
        self.kakera("fracture", "a.glb", "--shards", "9", "-o", "a.obj")
        rows = [line.split() for line in (self.folder / "a.obj").read_text().splitlines()]
        corners = [[float(word) for word in row[1:]] for row in rows if row[0] == "v"]
        faces = [[corners[int(word.split("/")[0]) - 1] for word in row[1:]] for row in rows if row[0] == "f"]
        volume = sum(a[i] * (b[i - 2] * c[i - 1] - b[i - 1] * c[i - 2]) for a, b, c in faces for i in range(3)) / 6
        self.assertAlmostEqual(volume, 4, 4)
        tip = [-4 * math.cos(2 * half), 0, 4 * math.sin(2 * half)]
        self.assertLess(min(math.dist(corner, tip) for corner in corners), 1e-5)

    def test_a_picture_reads_alike_as_png_and_webp_with_its_alpha(self):
        self.call("ffmpeg", "-i", SAMPLES / "gem.png", "-lossless", "1", "gem.WEBP")
        pictures = []
        for picture in [SAMPLES / "gem.png", "gem.WEBP"]:
            self.new("bulge", "--image", picture)
            self.kakera("render", "a.kscene", "--time", "0", "--size", "96x96", "-o", "a.png")
            self.call("ffmpeg", "-y", "-i", "a.png", "-f", "rawvideo", "-pix_fmt", "gray", "raw")
            pictures.append((self.folder / "raw").read_bytes())
        self.assertLess(max(abs(a - b) for a, b in zip(*pictures)), 24)

    def test_a_bad_file_gets_its_cause(self):
        nan = [(math.nan,) * 3] * 4
        for name, data, cause in [("cut.glb", shapes.glb()[:-30], "cut short|truncated|damaged"),
                                  ("cut.stl", shapes.binary_stl()[:-30], "cut short|truncated|damaged"),
                                  ("empty.fbx", b"", "empty"),
                                  ("picture.obj", (SAMPLES / "coin.png").read_bytes(), "picture"),
                                  ("nan.glb", shapes.glb(nan), "NaN|not numbers"),
                                  ("points.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n", "no triangles")]:
            (self.folder / name).write_bytes(data)
            self.assertRegex(self.refused("inspect", name), f"{name}: .*({cause})")

    def test_a_texture_is_found_by_a_windows_path_in_another_case_and_a_missing_one_is_a_warning(self):
        (self.folder / "a.obj").write_bytes(shapes.obj("mtllib a.mtl\nusemtl skin\n"))
        (self.folder / "a.mtl").write_text("newmtl skin\nmap_Kd C:\\Users\\Aki\\My Art\\SKIN.PNG\n")
        self.assertIn("SKIN.PNG", json.dumps(self.report("inspect", "a.obj")["warnings"]))
        (self.folder / "textures").mkdir()
        shutil.copy(SAMPLES / "coin.png", self.folder / "textures/skin.png")
        self.assertNotIn("SKIN.PNG", json.dumps(self.report("inspect", "a.obj")["warnings"]))


class RealModels(ProgramTest):
    def test_each_matches_its_manifest_and_breaks(self):
        if not CORPUS.exists():
            self.skipTest("Other people's models are not here.")
        for row in csv.DictReader((CORPUS / "MANIFEST.tsv").read_text().splitlines(), delimiter="\t"):
            if row["path"].startswith("images/"):
                continue
            with self.subTest(row["path"]):
                facts = self.report("inspect", CORPUS / row["path"])
                for figure in ["triangles", "surface_area"]:
                    self.assertAlmostEqual(facts[figure] / float(row[figure]), 1, delta=0.01)
                broken = self.report("fracture", CORPUS / row["path"], "--shards", "60", "-o", "a.obj")
                self.assertGreaterEqual(broken["pieces"], 30)
