"""The manual's two Godot games, from an empty folder, played by tutorials.gd."""
import json
import shutil

from godot.fixtures import HERE, godot, import_project
from programs.running import ROOT
from programs.tutorial import SCREENSHOTS, TutorialTest


class Tutorials(TutorialTest):
    def play(self, page, game):
        project = self.follow(page, ROOT.glob("build/godot/kakera-godot-*.zip"))
        self.assertNotIn("ERROR", import_project(project))
        shutil.copy(HERE / "tutorials.gd", project)
        output = godot(project, "--resolution", "960x540" if SCREENSHOTS else "320x180", "--fixed-fps", "10",
                       "--quit-after", "300", "--script", "tutorials.gd", "--", game, SCREENSHOTS,
                       renderer="gl_compatibility")
        self.assertNotIn("ERROR", output)
        self.assertIn("Seen: ", output)
        return json.loads(output.split("Seen: ")[1].splitlines()[0])

    def test_space_shatters_into_the_battle_and_assembles_the_field_again(self):
        self.assertEqual(self.play("battle-transition.md", "battle"), ["Field", 1, "Battle", 1, "Field"])

    def test_the_wall_stands_until_it_is_clicked_and_space_builds_it_again(self):
        seen = self.play("wall.md", "wall")
        self.assertRegex(seen.pop("score"), r"^[1-9]\d+ kg$")
        self.assertEqual(seen, {"untouched": "Click the wall", "stood": True, "has_hole": True, "rebuilt": True})
