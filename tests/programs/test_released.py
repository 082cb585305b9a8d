import json
import shutil

from .running import BIN, V1, ProgramTest


class VersionOne(ProgramTest):
    def test_its_programs_play_its_preset_as_they_did(self):
        for program in ["released_v1_player_c", "released_v1_player_cpp"]:
            done = self.call(BIN / program, V1 / "everything.kfx.json")
            self.assertEqual(done.stderr, "")
            self.assert_same_trace(done.stdout, (V1 / "everything.trace").read_text())

    def test_its_scene_and_preset_open_whole_from_another_folder(self):
        shutil.copytree(V1, self.folder / "moved")
        self.assertEqual(self.kakera("validate", "moved/everything.kscene", "moved/everything.kfx.json").stderr, "")
        self.kakera("export", "moved/everything.kscene", "-o", "moved/again.kfx.json")
        again, then = (json.loads((self.folder / f"moved/{name}.kfx.json").read_text())
                       for name in ["again", "everything"])
        for key in ["actors", "anchors", "preview", "seed", "reference_resolution"]:
            self.assert_holds(again[key], then[key])

    def assert_holds(self, now, then):
        """A later version may write more fields, but not other values."""
        if isinstance(then, dict):
            for key, value in then.items():
                self.assert_holds(now[key], value)
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then))
            for pair in zip(now, then):
                self.assert_holds(*pair)
        else:
            self.assertEqual(now, then)
