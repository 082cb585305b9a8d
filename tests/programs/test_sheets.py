import json
import struct

from .running import SAMPLES, ProgramTest


class Sheets(ProgramTest):
    def sheet(self, *options):
        """Exports a.kscene, and returns the atlas and each frame's rows of alpha."""
        self.warnings = self.kakera("export", "a.kscene", "-o", "a.png", *options).stderr
        atlas = json.loads((self.folder / "a.json").read_text())
        width, height = struct.unpack(">II", (self.folder / "a.png").read_bytes()[16:24])
        self.assertEqual(atlas["meta"]["size"], {"w": width, "h": height})
        self.call("ffmpeg", "-y", "-i", "a.png", "-f", "rawvideo", "-pix_fmt", "rgba", "raw")
        self.alpha = (self.folder / "raw").read_bytes()[3::4]
        frames = [frame for name, frame in atlas["frames"].items() if name.endswith(".png")]
        for frame in frames:
            x, y, w, h = (frame["frame"][key] for key in "xywh")
            frame["rows"] = [self.alpha[row * width + x:][:w] for row in range(y, y + h)]
        return atlas["meta"], frames

    def assert_uncut(self, frames):
        for rows in (frame["rows"] for frame in frames):
            self.assertEqual({*rows[0], *rows[-1], *(row[0] | row[-1] for row in rows)}, {0})
        self.assertTrue(any(any(map(any, frame["rows"])) for frame in frames))

    def test_clips_share_one_scale_and_pivot(self):
        self.new("pixel-walk", "--model", SAMPLES / "golem.glb")
        meta, frames = self.sheet("--all-clips", "--directions", "4", "--fps", "2", "--size", "64x64")
        clips = [tag["name"].rsplit("_", 1)[0] for tag in meta["frameTags"][::4]]
        self.assertLessEqual({"idle", "walk"}, set(clips))
        self.assertEqual([tag["name"] for tag in meta["frameTags"]],
                         [f"{clip}_{degrees}" for clip in clips for degrees in (0, 90, 180, 270)])
        self.assert_uncut(frames)
        height = self.report("inspect", SAMPLES / "golem.glb")["size"][1] * meta["pixelsPerMetre"]
        for tag in meta["frameTags"]:
            shown = [y for y, row in enumerate(frames[tag["from"]]["rows"]) if any(row)]
            self.assertAlmostEqual(shown[-1], meta["pivot"]["y"], delta=height / 4, msg="It stands on its pivot.")
            self.assertAlmostEqual(len(shown), height, delta=height / 4)
        self.assertRegex(self.refused("export", "a.kscene", "-o", "a.png", "--clip", clips[0] + "x"), "Did you mean")

    def test_no_frame_of_a_burst_is_cut(self):
        for template in ["glass-explode", "loot-burst"]:
            self.new(template, "--force", "--set", "shards=12", "--set", "motion=ballistic")
            self.assert_uncut(self.sheet("--directions", "4", "--fps", "3", "--to", "1.5", "--size", "48x48")[1])
            self.assertNotIn("edge", self.warnings)

    def test_a_flat_stages_sprite_keeps_its_pixels_in_a_small_sheet(self):
        rows = bytes(255 * (abs(x - 15.5) + abs(y - 15.5) < 16) for y in range(32) for x in range(32))
        (self.folder / "raw").write_bytes(bytes(byte for alpha in rows for byte in (200, 40, 40, alpha)))
        self.call("ffmpeg", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", "32x32", "-i", "raw", "gem.png")
        sprite = {"kind": "sprite", "name": "gem", "image": "gem.png", "crisp": True, "size": 1,
                  "position": [0, 0.5, 0],
                  "effects": [{"kind": "sprite_shatter", "name": "shatter", "start": 0.2, "chips": 0}]}
        stage = {"pixel_art": True, "flat": True, "pixel_rows": 96, "ortho_height": 3, "outline": False}
        (self.folder / "a.kscene").write_text(
            json.dumps({"format": "kakera-scene", "version": 2, "actors": [sprite], "stage": stage}))
        meta, frames = self.sheet("--fit", "--fps", "12")
        self.assert_uncut(frames)
        self.assertAlmostEqual(meta["pixelsPerMetre"], 32, places=3)
        x, y = (int(meta["pivot"][axis]) - 16 for axis in "xy")
        self.assertEqual(b"".join(row[x:x + 32] for row in frames[0]["rows"][y:y + 32]), rows)
        meta, _ = self.sheet("--fit", "--fps", "12", "--trim")
        self.assertLess(meta["size"]["w"] * meta["size"]["h"], 400 * 400)

    def test_a_cut_frame_is_reported_with_the_remedy(self):
        self.new("glass-explode", "--set", "shards=12", "--set", "motion=ballistic", "--set", "strength=9")
        self.sheet("--fps", "4", "--to", "1.5", "--size", "48x48")
        self.assertRegex(self.warnings, "reaches the edge.*--fit")

    def test_trimming_keeps_every_pixel_and_padding_parts_the_frames(self):
        self.new("quantized-spin")
        options = ["--fit", "--fps", "4", "--from", "0.25", "--to", "1.5", "--columns", "2"]
        _, whole = self.sheet(*options)
        self.assertEqual(len(whole), 5)
        self.assertEqual([frame["frame"]["x"] > 0 for frame in whole], [False, True, False, True, False])
        meta, trimmed = self.sheet(*options, "--trim", "--padding", "3")
        for before, after in zip(whole, trimmed):
            x, y, w, h = (after["spriteSourceSize"][key] for key in "xywh")
            self.assertEqual(after["rows"], [row[x:x + w] for row in before["rows"][y:y + h]])
            self.assertEqual(sum(map(sum, after["rows"])), sum(map(sum, before["rows"])))
            self.assertTrue(any(after["rows"][0]) and any(after["rows"][-1]))
            x, y = after["frame"]["x"] - 3, after["frame"]["y"] - 3
            around = [self.alpha[row * meta["size"]["w"] + x:][:w + 6] for row in range(y, y + h + 6)]
            self.assertEqual(sum(map(sum, around)), sum(map(sum, after["rows"])))

    def test_wrong_options_are_refused(self):
        self.new("quantized-spin")
        for options, status, pattern in [(["-o", "a.png", "--from", "2", "--to", "1"], 1, "holds no frame"),
                                         (["-o", "a.png", "--from", "-1"], 2, "not a time"),
                                         (["-o", "a.png", "--columns", "0"], 2, "columns"),
                                         (["-o", "a.png", "--sequence", "--trim"], 1, "not for a sequence"),
                                         (["-o", "a.gif", "--fit"], 1, r"only for a \.png")]:
            self.assertRegex(self.refused("export", "a.kscene", *options, status=status), pattern)
