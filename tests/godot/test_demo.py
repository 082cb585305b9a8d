"""The demo plays itself until the screen has shattered into its second level."""
import re
import shutil
import tempfile
import unittest
from pathlib import Path

from godot.fixtures import DISPLAY, ENGINE, godot, must_run
from programs.running import ROOT

DEMO = ROOT / "build/godot/demo"
WATCH = ["--resolution", "256x144", "--fixed-fps", "8", "--quit-after", "62", "--", "--watch"]


class Demo(unittest.TestCase):
    def assert_played(self, output):
        self.assertNotIn("ERROR", output)
        scores = dict(re.findall(r"^Level (\d), score (\d+)", output, re.M))
        self.assertEqual(list(scores), ["1", "2"], output)
        self.assertGreater(int(scores["2"]), 0)

    def test_it_plays_in_the_forward_plus_renderer(self):
        self.assert_played(godot(DEMO, *WATCH, renderer="forward_plus"))

    def test_it_plays_as_an_exported_game_in_the_compatibility_renderer(self):
        with tempfile.TemporaryDirectory(prefix="kakera") as scratch:
            project = Path(shutil.copytree(DEMO, Path(scratch) / "demo"))
            presets = project / "export_presets.cfg"
            template = ENGINE / "root/usr/bin/godot-template-release"
            presets.write_text(presets.read_text().replace('release=""', f'release="{template}"'))
            game = Path(scratch) / "game.x86_64"
            godot(project, "--export-release", "Linux", game)
            shutil.rmtree(project)
            self.assert_played(must_run(*DISPLAY, ENGINE / "run", game, "--audio-driver", "Dummy",
                                        "--rendering-method", "gl_compatibility", *WATCH))
