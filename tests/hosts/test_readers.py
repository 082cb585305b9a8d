"""Exports, as Phaser, PixiJS, three.js and Chromium's own decoders read them."""
import base64
import json
import math
import struct

from programs import shapes
from programs.running import ROOT, SAMPLES, ProgramTest


class ReaderTest(ProgramTest):
    def read(self, reader, file, *arguments):
        script = ROOT / "tests/hosts/readers/read.js"
        return json.loads(self.call("node", script, reader, file, *map(str, arguments), timeout=300).stdout)


class Sheets(ReaderTest):
    def test_phaser_and_pixijs_get_every_frame_of_every_direction(self):
        self.new("quantized-spin", "--set", "subject.spin.duration=1")
        for directions, names in [(1, ["effect"]), (4, ["0", "90", "180", "270"])]:
            self.kakera("export", "a.kscene", "-o", "a.png", "--size", "20x30", "--fps", "4",
                        "--directions", str(directions))
            atlas = json.loads((self.folder / "a.json").read_text())
            areas = [[entry["frame"][key] for key in "xywh"] for name, entry in atlas["frames"].items()
                     if name.endswith(".png")]
            count = len(areas) // directions
            self.assertEqual(count, 4 if directions == 1 else 1)
            for reader in ["phaser", "pixi"]:
                read = self.read(reader, "a.json")
                self.assertEqual(read["animations"], {name: areas[i * count:][:count] for i, name in enumerate(names)})
                self.assertEqual([read["named"][f"a-{i:04}.png"] for i in range(len(areas))], areas)
                self.assertEqual(read.get("milliseconds", 250 * count), 250 * count)


class Films(ReaderTest):
    def test_an_mp4_plays_in_the_colour_that_was_drawn(self):
        header = struct.pack("<2sI4xIIiiHH24x", b"BM", 102, 54, 40, 4, 4, 1, 24)
        (self.folder / "green.bmp").write_bytes(header + bytes([0, 170, 0]) * 16)
        self.new("screen-shatter", "--image", "green.bmp", "--set", "start=2")
        for size in ["1280x720", "161x91"]:
            self.kakera("export", "a.kscene", "-o", "a.mp4", "--size", size, "--fps", "2")
            probe = self.call("ffprobe", "-of", "json", "-show_streams", "-select_streams", "v", "a.mp4")
            stream, = json.loads(probe.stdout)["streams"]
            self.assertEqual([stream.get(f"color_{tag}") for tag in ["space", "primaries", "transfer", "range"]],
                             ["bt709", "bt709", "iec61966-2-1", "tv"])
            self.assertLess(math.dist(self.read("video", "a.mp4"), [0, 170, 0]), 4, size)

    def test_a_gif_lasts_as_long_as_its_effect_at_any_frame_rate(self):
        self.new("bulge", "--set", "duration=1")
        for rate in [24, 49, 60, 240]:
            message = self.kakera("export", "a.kscene", "-o", "a.gif", "--size", "32x18", "--fps", str(rate)).stderr
            self.assertEqual("50" in message, rate > 50)
            seconds = self.read("gif", "a.gif")
            self.assertGreaterEqual(min(seconds), 0.02)
            self.assertAlmostEqual(sum(seconds), 1, delta=0.02)


class Glb(ReaderTest):
    def export(self, *options):
        self.kakera("export", "a.kscene", "-o", "a.glb", *options)
        report = self.call("node", ROOT / "runtime/bindings/web/test/validate-gltf.js", "a.glb").stdout
        self.assertEqual(json.loads(report)["numErrors"], 0, report[:2000])
        data = (self.folder / "a.glb").read_bytes()
        return json.loads(data[20:][:struct.unpack_from("<I", data, 12)[0]])

    def yaws(self, times):
        turns = [poses[0]["rotation"] for poses in self.read("three", "a.glb", *times)["poses"]]
        return [round(math.degrees(2 * math.atan2(y, w)), 1) % 360 for _, y, _, w in turns]

    def test_a_quantized_rotation_shows_only_its_steps(self):
        self.new("quantized-spin", "--set", "space=world", "--set", "yaw_step=90")
        for rate in ["5", "60"]:
            animation, = self.export("--fps", rate)["animations"]
            turning, = [each for each in animation["channels"] if each["target"]["path"] == "rotation"]
            self.assertEqual(animation["samplers"][turning["sampler"]]["interpolation"], "STEP")
            self.assertEqual(set(self.yaws(i / 211 for i in range(600))), {0, 90, 180, 270})

    def test_a_rotation_that_stops_being_quantized_steps_and_then_sweeps(self):
        self.new("quantized-spin", "--set", "space=world", "--set", "yaw_step=90", "--set", "forever=false",
                 "--set", "duration=1.5")
        self.export("--fps", "5")
        self.assertEqual(self.yaws([0.1, 0.3, 0.5, 1.1, 1.3, 2.1, 2.5]), [0, 0, 90, 90, 180, 252, 300])

    def test_vertex_alpha_and_each_sampler_of_one_image_survive(self):
        data, gltf = shapes.gltf_parts()
        data += struct.pack("<24f", *[1, 1, 1, 0.4] * 4, 0, 0, 2, 0, 0, 2, 2, 2)
        gltf["buffers"] = [{"byteLength": len(data), "uri": "data:;base64," + base64.b64encode(data).decode()}]
        for view, (offset, length, kind) in enumerate([(72, 64, "VEC4"), (136, 32, "VEC2")], 2):
            gltf["bufferViews"].append({"buffer": 0, "byteOffset": offset, "byteLength": length})
            gltf["accessors"].append({"bufferView": view, "componentType": 5126, "count": 4, "type": kind})
        (self.folder / "coin.png").write_bytes((SAMPLES / "coin.png").read_bytes())
        attributes = {"POSITION": 0, "COLOR_0": 2, "TEXCOORD_0": 3}
        gltf.update(
            images=[{"uri": "coin.png"}], samplers=[{"wrapS": wrap, "wrapT": wrap} for wrap in (10497, 33071)],
            textures=[{"source": 0, "sampler": i} for i in range(2)],
            materials=[{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorTexture": {"index": i}}}
                       for i in range(2)],
            meshes=[{"primitives": [{"attributes": attributes, "indices": 1, "material": i}]} for i in range(2)],
            nodes=[{"scale": [-0.5, 1, 1], "children": [1, 2]}, {"mesh": 0}, {"mesh": 1, "translation": [4, 0, 0]}])
        (self.folder / "two.gltf").write_text(json.dumps(gltf))
        broken = ["--set", "shards=4", "--set", "inner_texture=", "--set", "inner_normal_texture="]
        for template, options in [("quantized-spin", []), ("wooden-crate", broken)]:
            self.new(template, "--model", "two.gltf", *options)
            self.assertEqual(len(self.export()["images"]), 1)
            textured = [look for look in self.read("three", "a.glb")["looks"] if "wrap" in look]
            self.assertEqual({(look["wrap"], round(look["alpha"], 2)) for look in textured},
                             {("repeat", 0.4), ("clamp", 0.4)}, template)

    def test_shards_at_rest_take_no_room_and_stay_where_they_lie(self):
        sizes, poses = [], []
        for seconds in [12, 300]:
            self.new("glass-explode", "--set", "shards=20", "--set", "ending=stay", "--set", f"duration={seconds}",
                     "--set", "time_curve=1")
            self.export()
            sizes.append((self.folder / "a.glb").stat().st_size)
            read = self.read("three", "a.glb", seconds - 0.1)
            self.assertAlmostEqual(read["seconds"], seconds, delta=1)
            poses.append(read["poses"][0])
        self.assertLess(sizes[1], 1.1 * sizes[0])
        for short, long in zip(*poses, strict=True):
            self.assertLess(math.dist(short["position"], long["position"]), 1e-4)
