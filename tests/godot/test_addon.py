import re
import tempfile
import unittest
from pathlib import Path

from godot.fixtures import HERE, godot, make_project


class AddOn(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="kakera ваза ")
        cls.addClassCleanup(scratch.cleanup)
        cls.project = Path(scratch.name)
        cls.first_import = make_project(cls.project)

    def suite(self, script, *options, tests=(), renderer=None):
        output = godot(self.project, *options, "--script", HERE / script, "--", *tests, renderer=renderer)
        expected = tests or re.findall(r"^func (test_\w+)", (HERE / script).read_text(), re.M)
        self.assertCountEqual(re.findall(r"^ok (\w+)", output, re.M), expected, output)
        return output

    def test_a_new_project_imports_and_names_only_the_damaged_presets(self):
        errors = re.findall(r"^.*ERROR: (\S+)", self.first_import, re.M)
        self.assertEqual(set(errors), {"res://effects/truncated.kfx.json:", "res://effects/no-picture.kfx.json:"},
                         self.first_import)

    def test_playing(self):
        self.assertNotIn("leaked", self.suite("playing.gd", "--fixed-fps", "60"))

    def test_feedback_and_sounds(self):
        self.assertNotIn("leaked", self.suite("feedback.gd", "--fixed-fps", "60"))

    def test_without_its_library(self):
        for file in ["addons/kakera/kakera.gdextension", ".godot/extension_list.cfg"]:
            self.addCleanup((self.project / file).write_bytes, (self.project / file).read_bytes())
            (self.project / file).unlink()
        self.suite("no_library.gd")

    def test_editing(self):
        self.suite("editing.gd", "--editor")

    def test_pictures_in_the_compatibility_renderer(self):
        self.suite("pictures.gd", "--fixed-fps", "20", renderer="gl_compatibility")

    def test_pictures_in_the_forward_plus_renderer(self):
        self.suite("pictures.gd", "--fixed-fps", "20", renderer="forward_plus",
                   tests=["test_shards_take_the_games_fog_and_tone_mapping",
                          "test_glow_adds_to_what_is_lit_and_to_what_is_not",
                          "test_one_call_shatters_the_screen_into_the_next_scene"])
