import gzip
import json
import re
import shutil

from programs.running import BIN, NO_DISPLAY, ROOT, V1, ProgramTest, code_in

LIB = ROOT / "build/lib"
WEB = ROOT / "runtime/bindings/web"
C_SHARP = ROOT / "runtime/bindings/csharp"
GALLERY = ROOT / "build/web/demo/gallery"


class Conformance(ProgramTest):
    def test_every_preset_plays_alike_in_every_language(self):
        presets = sorted(GALLERY.glob("*.kfx.json"))
        self.assertEqual(len(presets), len(list(ROOT.glob("presets/*.kscene"))))
        for preset in [*presets, V1 / "everything.kfx.json"]:
            expected = self.call(BIN / "released_v1_player_cpp", preset).stdout
            self.assertIn("actor", expected)
            for host in [[BIN / "released_v1_player_c"], ["node", WEB / "test/trace.js"], ["mono", LIB / "Player.exe"]]:
                with self.subTest(preset=preset.name, host=host[0]):
                    self.assert_same_trace(self.call(*host, preset).stdout, expected)

    def test_the_same_hits_free_the_same_shards_in_c_and_in_webassembly(self):
        expected = self.call(BIN / "kakera-hits", GALLERY / "wall.kfx.json").stdout
        self.assertGreater(len(set(expected.splitlines())), 15)
        self.assertEqual(self.call("node", WEB / "test/hits.js", GALLERY / "wall.kfx.json").stdout, expected)

    def test_the_manuals_script_runs_on_the_packed_npm_package(self):
        (self.folder / "node_modules").mkdir()
        package, = ROOT.glob("build/web/kakera-runtime-*.tgz")
        self.call("tar", "xf", package, "-C", "node_modules", "--transform", "s/^package/kakera-runtime/")
        (self.folder / "a.mjs").write_text(code_in("docs/integrating.md", "js"))
        self.assertIn("arrived 1\n", self.call("node", "a.mjs", GALLERY / "ui-flight.kfx.json").stdout)

    def test_c_sharp_reports_errors_and_makes_no_garbage_or_leaks(self):
        self.call("mono", LIB / "Player.exe", "check", GALLERY / "loot-burst.kfx.json")

    def test_c_sharp_binds_every_function_that_it_needs(self):
        header = set(re.findall(r"kakera_\w+(?=\()", (ROOT / "runtime/include/kakera/kakera.h").read_text()))
        bound = set(re.findall(r"kakera_\w+(?=\()", (C_SHARP / "Native.cs").read_text()))
        # Lists are arrays there, and these defaults are the fields' own.
        self.assertEqual(header - bound,
                         {"kakera_preset_find", "kakera_conventions_defaults", "kakera_options_defaults"})

    def test_c_sharp_works_beside_an_engines_names_with_the_library_inside_the_program(self):
        self.call("mcs", "-unsafe", "-target:library", "-define:KAKERA_INTERNAL;KAKERA_PREFIXED_NAMES",
                  "-out:Kakera.dll", *C_SHARP.glob("*.cs"))
        self.call("mcs", "-unsafe", "-reference:Kakera.dll", "-out:Queries.exe", ROOT / "tests/hosts/Queries.cs")
        self.kakera("export", ROOT / "tests/hosts/golem.kscene", "-o", "golem.kfx.json")
        program = ["mono", "Queries.exe", GALLERY / "loot-burst.kfx.json", "golem.kfx.json"]
        self.assertIn("EntryPointNotFound", self.call(*program, status=1).stderr)
        self.call(*program, env={**NO_DISPLAY, "LD_PRELOAD": str(LIB / "libkakera.so")})


class Sizes(ProgramTest):
    def test_the_shared_library_is_small_self_contained_and_shows_only_the_api(self):
        library = shutil.copy(LIB / "libkakera.so", self.folder)
        self.call("strip", library)
        self.assertLessEqual((self.folder / "libkakera.so").stat().st_size, 900_000)
        needed = {line.split()[1].split(".")[0] for line in self.call("objdump", "-p", library).stdout.splitlines()
                  if "NEEDED" in line}
        self.assertLessEqual(needed, {"libc", "libm", "libgcc_s", "libstdc++", "ld-linux-x86-64"})
        headers = "".join(path.read_text() for path in ROOT.glob("runtime/include/kakera/*"))
        symbols = self.call("nm", "-DC", "--defined-only", "--format=just-symbols", library).stdout.splitlines()
        self.assertIn("kakera_preset_load", symbols)
        for symbol in symbols:
            self.assertRegex(symbol, "^kakera(_|::)")
            self.assertIn(symbol.split("(")[0].split("::")[-1].split("[")[0] + "(", headers)

    def test_the_shared_library_holds_none_of_the_editors_words(self):
        library = (LIB / "libkakera.so").read_bytes()
        self.assertIn(b"spread_time", library)
        kinds = json.loads((ROOT / "docs/schemas/preset.schema.json").read_text())["$defs"].values()
        sentences = [described["description"].split(". ")[-1] for kind in kinds
                     for described in [kind, *kind["properties"].values()] if "description" in described]
        self.assertGreater(len(sentences), 150)
        self.assertEqual([each for each in sentences if each.encode() in library], [])

    def test_the_webassembly_module_is_small(self):
        self.assertLessEqual(len(gzip.compress((WEB / "dist/kakera.wasm").read_bytes())), 210_000)
