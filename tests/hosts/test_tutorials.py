"""The manual's two web games, from an empty folder, played by readers/tutorials.js."""
import json

from programs.running import ROOT
from programs.tutorial import SCREENSHOTS, TutorialTest

READERS = ROOT / "tests/hosts/readers"


class Tutorials(TutorialTest):
    def play(self, game, project):
        return json.loads(self.call("node", READERS / "tutorials.js", game, project, SCREENSHOTS, timeout=600).stdout)

    def test_a_click_on_the_crate_pays_250_and_a_click_beside_it_nothing(self):
        project = self.follow("coins.md", ROOT.glob("build/web/kakera-runtime-*.tgz"),
                              [("three@0.188", READERS / "node_modules/three")])
        self.assertEqual(self.play("coins", project), {"seen": ["0", "250", "500"], "faults": []})

    def test_the_arrow_keys_walk_the_golem_eight_ways(self):
        project = self.follow("pixel-sheet.md", instead=[("phaser@4.3", READERS / "node_modules/phaser")])
        seen = [f"walk_{degrees}" for degrees in range(0, 360, 45)] + ["idle_315"]
        self.assertEqual(self.play("sheet", project), {"seen": seen, "faults": []})
