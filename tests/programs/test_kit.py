import json

from .running import BIN, NO_DISPLAY, ProgramTest


def tetrahedron(side):
    return f"v 0 0 0\nv {side} 0 0\nv 0 {side} 0\nv 0 0 {side}\nf 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n"


class Kit(ProgramTest):
    def explode_in(self, name):
        return json.loads((self.folder / name).read_text())["actors"][0]["effects"][0]

    def test_fifty_models_are_exported_past_a_bad_one(self):
        self.new("glass-explode", "--set", "shards=4", "--set", "motion=ballistic")
        (self.folder / "kit").mkdir()
        for number in range(50):
            (self.folder / f"kit/prop {number:02}.obj").write_text(tetrahedron(0.1 + number / 10))
        (self.folder / "kit/prop 07.glb").write_text("This is no model.")
        (self.folder / "kit/notes.txt").write_text("Nor is this.")
        printed = self.kakera("export", "a.kscene", "--models", "kit", "-o", "out", status=1).stderr
        self.assertIn("[51/51] prop 49.obj", printed)
        self.assertRegex(printed, r"prop 07\.glb: .*\nExported 50 of 51 models")
        presets = sorted((self.folder / "out").glob("*.kfx.json"))
        self.assertEqual(len({preset.read_bytes() for preset in presets}), 50)
        self.assertEqual(presets[7].name, "prop 07-obj.kfx.json")
        self.assertEqual({self.explode_in(preset)["gravity"] for preset in presets}, {9.81})
        self.kakera("validate", presets[0], presets[-1])

    def test_a_kit_with_no_good_model_writes_nothing(self):
        self.new("glass-explode")
        (self.folder / "kit").mkdir()
        export = ["export", "a.kscene", "--models", "kit", "-o", "out"]
        self.assertIn("holds no model", self.refused(*export))
        (self.folder / "kit/a.glb").write_text("")
        self.assertIn("Exported 0 of 1", self.refused(*export))
        self.assertFalse((self.folder / "out").exists())

    def test_only_an_unlikely_size_changes_gravity_and_that_is_said(self):
        (self.folder / "huge.obj").write_text(tetrahedron(300))
        new = ["new", "glass-explode", "-o", "a.kscene", "--force", "--model", "huge.obj"]
        self.assertRegex(self.kakera(*new).stderr, "300 m across.*Gravity went from 9.81.*--scaling")
        self.assertGreater(self.explode_in("a.kscene")["gravity"], 1000)
        for scaling in ["real-gravity", "resize-model"]:
            self.assertEqual(self.kakera(*new, "--scaling", scaling).stderr, "")
            self.assertEqual(self.explode_in("a.kscene")["gravity"], 9.81)


class Platforms(ProgramTest):
    def test_the_editor_leaves_the_choice_of_platform_to_qt(self):
        def run_on(platform, *options, status=0):
            env = {**NO_DISPLAY, "QT_QPA_PLATFORM": platform}
            return self.call(BIN / "kakera-editor", *options, status=status, env=env)

        self.assertIn("kakera", run_on("offscreen", "--version").stdout)
        self.assertIn("cannot open a window", run_on("none", status=1).stderr)
