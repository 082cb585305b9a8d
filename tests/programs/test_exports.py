import json
import struct

from .running import NO_DISPLAY, SAMPLES, ProgramTest


class Exports(ProgramTest):
    def pixels(self, name):
        self.call("ffmpeg", "-y", "-i", f"file:{name}", "-f", "rawvideo", "-pix_fmt", "rgba", "raw")
        return (self.folder / "raw").read_bytes()

    def test_a_sprite_sheet_has_true_alpha_and_an_atlas(self):
        self.new("pixel-walk", "--model", SAMPLES / "golem.glb")
        self.kakera("export", "a.kscene", "-o", "a.png", "--size", "48x48", "--fps", "4", "--directions", "8")
        atlas = json.loads((self.folder / "a.json").read_text())
        width, height = struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24])
        self.assertEqual((atlas["meta"]["image"], atlas["meta"]["size"]), ("a.png", {"w": width, "h": height}))
        self.assertEqual(len(atlas["meta"]["frameTags"]), 8)
        alpha = self.pixels("a.png")[3::4]
        frames = atlas["frames"].values() if isinstance(atlas["frames"], dict) else atlas["frames"]
        for x, y, w, h in ([each["frame"][key] for key in "xywh"] for each in frames):
            rows = [alpha[row * width + x:][:w] for row in range(y, y + h)]
            self.assertGreater(sum(255 in row for row in rows), h / 2, "The model fills its frame.")
            self.assertEqual({*rows[0], *rows[-1], *(row[0] | row[-1] for row in rows)}, {0}, "None of it is cut off.")
        self.assertGreater(len(frames), 8, "It still walks.")

    def test_a_sequence_has_a_file_for_each_frame(self):
        self.new("ui-flight", "--set", "duration=1")
        self.kakera("export", "a.kscene", "-o", "a.png", "--size", "64x36", "--fps", "4", "--sequence", "--to", "1")
        self.assertEqual(len(list(self.folder.glob("a*[0-9].png"))), 4)

    def test_awkward_names_stay_text_and_inside_the_folder(self):
        scene = json.loads(self.new("bulge").read_text())
        scene["title"] = '../"x" <b>'
        scene["actors"][0]["name"] = "-y <i>'/"
        scene["main"] = ""
        scene["actors"][0]["image"] = "-i \"x\";.png"
        (self.folder / scene["actors"][0]["image"]).write_bytes((SAMPLES / "coin.png").read_bytes())
        (self.folder / "a.kscene").write_text(json.dumps(scene))
        (self.folder / "out").mkdir()
        before = set(self.contents())
        for ending in ["gif", "mp4", "png", "kfx.json"]:
            self.kakera("export", "a.kscene", "-o", f"out/-vf \"<a>' %d:;.{ending}", "--size", "33x21", "--fps", "3")
        self.assertEqual({path.parent.name for path in set(self.contents()) - before}, {"out"})
        atlas = json.loads((self.folder / "out/-vf \"<a>' %d:;.json").read_text())
        self.assertEqual(atlas["meta"]["image"], "-vf \"<a>' %d:;.png")
        for ending in ["gif", "mp4"]:
            self.assertGreater(len(self.pixels(f"out/-vf \"<a>' %d:;.{ending}")), 3 * 4 * 32 * 20)

    def test_without_ffmpeg_a_film_is_refused_and_the_old_one_kept(self):
        (self.folder / "a.mp4").write_text("old")
        message = self.refused("export", self.new("bulge"), "-o", "a.mp4", "--size", "32x32", "--fps", "2",
                               env={**NO_DISPLAY, "PATH": str(self.folder)})
        self.assertRegex(message, "ffmpeg.*[Ii]nstall")

    def test_a_glb_names_what_it_cannot_hold(self):
        self.assertRegex(self.kakera("export", self.new("loot-burst"), "-o", "a.glb").stderr, "warning.*HUD")

    def test_a_glb_says_that_it_cannot_hold_a_glow(self):
        for glow, warned in [("#000000", False), ("#804000", True)]:
            scene = self.new("quantized-spin", "--force", "--set", f"subject.glow={glow}")
            warnings = self.kakera("export", scene, "-o", "a.glb").stderr
            self.assertEqual("cannot hold an actor's glow" in warnings, warned)

    def test_a_glb_leaves_out_solid_chips_and_billowing_dust_and_says_so(self):
        files = []
        for settings in [["--set", "chips=0", "--set", "dust=0"], []]:
            scene = self.new("glass-explode", "--force", "--set", "made_of=stone", "--set", "shards=5", *settings)
            warnings = self.kakera("export", scene, "-o", "a.glb").stderr
            files.append((self.folder / "a.glb").read_bytes())
        self.assertEqual(files[0], files[1])
        self.assertIn("cannot hold chips, dust", warnings)
