"""Feedback, sounds and hidden parts, as the command line shows them."""
import array
import json
import math
import shutil
import wave

from .running import SAMPLES, ProgramTest

RATE = 48000


class Choreography(ProgramTest):
    def feedback(self, scene, time):
        return self.report("sample", scene, "--time", str(time))["feedback"]

    def test_the_chest_stops_time_shakes_the_camera_and_pays_100(self):
        scene = self.new("loot-burst")
        before, burst, end = (self.feedback(scene, time) for time in [0.5, 0.96, "end"])
        self.assertEqual((before["camera_offset"], before["time_scale"]), ([0, 0, 0], 1))
        self.assertGreater(math.hypot(*burst["camera_offset"]), 0.002)
        self.assertEqual(burst["time_scale"], 0)
        self.assertEqual([(each["name"], each["paid"]) for each in end["anchors"]], [("coins", 100)])
        self.assertGreater(self.feedback(scene, 2.4)["anchors"][0]["scale"], 1)

    def test_an_export_warns_that_the_stages_pause_stays_in_the_preview(self):
        scene = self.new("bulge", "--set", "stage.pause_duration=0.15")
        self.assertRegex(self.kakera("export", scene, "-o", "a.kfx.json").stderr, "warning.*[Hh]it-stop")

    def scene_with(self, *effects):
        scene = json.loads(self.new("bulge").read_text())
        scene["actors"][0]["effects"] += effects
        (self.folder / "a.kscene").write_text(json.dumps(scene))
        return "a.kscene"

    def write_beep(self):
        with wave.open(str(self.folder / "beep.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(array.array("h", (round(16000 * math.sin(i * 0.1)) for i in range(RATE // 5))).tobytes())

    def test_a_films_sound_is_within_a_frame_of_its_time_in_each_format_and_after_a_hit_stop(self):
        self.write_beep()
        for name, options in [("a.wav", ["-ar", "22050", "-c:a", "pcm_s24le"]), ("a.ogg", []),
                              ("音.FLAC", ["-af", "pan=stereo|c0=c0|c1=c0"]), ("a.mp3", [])]:
            self.call("ffmpeg", "-i", "beep.wav", *options, name)
            scene = self.scene_with({"kind": "hit_stop", "name": "stop", "start": 0.1, "duration": 0.25},
                                    {"kind": "sound", "name": "beep", "file": name, "start": 0.5, "volume": 0.5})
            self.kakera("export", scene, "-o", "a.mp4", "--size", "32x32", "--fps", "4")
            self.call("ffmpeg", "-y", "-i", "a.mp4", "-ac", "1", "-ar", str(RATE), "-f", "s16le", "raw")
            samples = array.array("h", (self.folder / "raw").read_bytes())
            onset = next(index for index, sample in enumerate(samples) if abs(sample) > 2000)
            self.assertAlmostEqual(onset / RATE, 0.75, delta=1 / 120, msg=name)
            self.assertAlmostEqual(max(samples), 8000, delta=1600, msg=name)
            (self.folder / scene).unlink()

    def test_an_exported_preset_brings_its_sounds_along(self):
        self.write_beep()
        scene = self.scene_with({"kind": "sound", "name": "beep", "file": "beep.wav"})
        (self.folder / "out").mkdir()
        self.kakera("export", scene, "-o", "out/a.kfx.json")
        (self.folder / "beep.wav").unlink()
        shutil.move(self.folder / "out", self.folder / "moved")
        self.assertEqual(self.kakera("validate", "moved/a.kfx.json").stderr, "")
        sound, = (self.folder / "moved").glob("*.wav")
        with wave.open(str(sound)) as file:
            self.assertEqual((file.getnchannels(), file.getnframes()), (1, RATE // 5))

    def test_a_sound_that_cannot_be_read_is_named(self):
        scene = self.scene_with({"kind": "sound", "name": "beep", "file": "bad.wav"})
        self.assertIn("bad.wav", self.refused("export", scene, "-o", "a.kfx.json"))
        for content in [b"", (SAMPLES / "coin.png").read_bytes(), (SAMPLES / "coin.wav").read_bytes()[:44]]:
            (self.folder / "bad.wav").write_bytes(content)
            self.assertIn("bad.wav", self.refused("export", scene, "-o", "a.kfx.json"))
