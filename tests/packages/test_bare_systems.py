"""Each package does its main job on a system that has only what the manual asks for."""
import platform
import re
import shutil
import struct

from packages.bare import PACKAGES, BareTest
from programs.running import NO_DISPLAY, ROOT, SAMPLES, V1, code_in

NATIVE = "linux-" + platform.machine().replace("aarch64", "arm64")
TRACE = (V1 / "everything.trace").read_text()

MAIN_JOB = """
kakera new glass-explode --model crate.glb -o a.kscene
kakera export a.kscene -o a.kfx.json
kakera validate a.kfx.json
kakera render a.kfx.json --time 0.5 --size 64x36 -o a.png
kakera render a.kfx.json --time 0 --size 64x36 -o whole.png
"""
# With no window manager, the keyboard follows the pointer.
WINDOW_JOB = """
kakera-editor a.kscene &
window=$(timeout 300 xdotool search --sync --onlyvisible --name '^a.*Kakera$')
xdotool mousemove --window "$window" 600 300 windowfocus --sync "$window" sleep 5 key F1
timeout 300 xdotool search --sync --onlyvisible --name "Kakera's manual"
kill $!
"""


class Editor(BareTest):
    def assert_works(self, folder):
        shutil.copy(SAMPLES / "crate.glb", self.home)
        path = f'export PATH="{folder}/bin:$PATH"'
        self.assertEqual(self.inside(path + MAIN_JOB).stderr, "")
        picture = (self.home / "a.png").read_bytes()
        self.assertEqual(struct.unpack_from(">II", picture, 16), (64, 36))
        self.assertNotEqual(picture, (self.home / "whole.png").read_bytes())
        self.install("xvfb", "xauth", "xdotool")
        (self.home / "window.sh").write_text(path + WINDOW_JOB)
        messages = self.inside("xvfb-run --auto-servernum -s '-screen 0 1400x900x24' bash -e window.sh 2>&1").stdout
        # The system has no sound card, and its sound libraries say so.
        self.assertNotRegex(re.sub(r"(?m)^AL(SA)? lib.*", "", messages), "(?i)plugin|cannot|fail")
        self.assertTrue((self.system / folder[1:] / "share/kakera/docs/effects/glass-explode.md").is_file())

    def test_the_deb(self):
        self.start()
        self.install("./" + self.bring("kakera_*.deb"))
        self.assert_works("/usr")
        self.assert_licences(self.system / "usr/share/doc/kakera/licences", "cgal")

    def check_archive(self, suite):
        needed = re.search(r"apt install (libgl1.*)", (ROOT / "docs/installing.md").read_text())[1]
        self.start(*needed.split(), suite=suite)
        archive = self.bring(f"kakera-[0-9]*-{NATIVE}.tar.gz")
        self.inside(f"tar xf {archive} --one-top-level='/opt/any where' --strip-components=1")
        self.assert_works("/opt/any where")
        self.assertEqual(list(self.system.glob("usr/lib/*/libQt*")), [])
        self.assert_licences(self.system / "opt/any where/share/doc/kakera/licences", "cgal", "qt6-base", "assimp")

    def test_the_archive_on_debian_12(self):
        self.check_archive("bookworm")

    def test_the_archive_on_debian_13(self):
        self.check_archive("trixie")


class Runtime(BareTest):
    def build_and_play(self, option, *targets):
        shutil.copytree(ROOT / "tests/hosts/consumer", self.home / "game")
        for file in ["player.c", "player.cpp", "everything.kfx.json"]:
            shutil.copy(V1 / file, self.home / "game")
        self.inside(f"cmake -S game -B built -G Ninja {option}; cmake --build built -j$(nproc) -t {' '.join(targets)}")
        for target in targets:
            self.assert_same_trace(self.inside(f"built/{target} game/everything.kfx.json").stdout, TRACE)

    def test_the_sdk(self):
        self.start("g++", "cmake", "ninja-build")
        self.inside(f"tar xf {self.bring(f'kakera-sdk-*-{NATIVE}.tar.gz')} --one-top-level=sdk --strip-components=1")
        self.build_and_play('-DCMAKE_PREFIX_PATH="$PWD/sdk"', "shared", "static")
        self.assert_licences(self.home / "sdk/share/doc/kakera-sdk/licences")

    def test_fetch_content(self):
        self.start("g++", "cmake", "ninja-build", "git", "libglm-dev", "nlohmann-json3-dev")
        self.call("git", "clone", "--bare", "--depth=1", ROOT.as_uri(), self.system / "srv/kakera.git")
        self.build_and_play("-DFROM_GIT=file:///srv/kakera.git", "static")

    def check_cross_sdk(self, name, program, *emulator):
        """The system that it is for cannot be had, so this machine's cross compiler and an emulator stand in."""
        found = list(PACKAGES.glob(f"kakera-sdk-*-{name}.tar.gz"))
        if not found:
            self.skipTest(f"No SDK was made for {name}.")
        self.call("tar", "xf", found[0], "--one-top-level=sdk", "--strip-components=1")
        self.assert_licences(self.folder / "sdk/share/doc/kakera-sdk/licences")
        shutil.copytree(ROOT / "tests/hosts/consumer", self.folder / "game")
        for file in ["player.c", "player.cpp", "everything.kfx.json"]:
            shutil.copy(V1 / file, self.folder / "game")
        self.call("cmake", "-S", "game", "-B", "built", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.folder}/sdk",
                  "--toolchain", ROOT / f"runtime/cmake/toolchains/{name}.cmake")
        self.call("cmake", "--build", "built")
        wine = {**NO_DISPLAY, "WINEPREFIX": ROOT / "build/wine", "WINEPATH": "sdk/bin", "WINEDEBUG": "-all",
                "LC_ALL": "C.UTF-8", "WINEDLLOVERRIDES": "mscoree,mshtml="}
        self.assert_same_trace(self.call(*emulator, program, "game/everything.kfx.json", env=wine).stdout, TRACE)

    def test_the_sdk_for_windows(self):
        self.check_cross_sdk("windows-x86_64", "built/shared.exe", "wine")

    def test_the_sdk_for_linux_arm64(self):
        self.check_cross_sdk("linux-arm64", "built/shared", "qemu-aarch64", "-L", "/usr/aarch64-linux-gnu")


GODOT_PROJECT = """config_version=5
[editor_plugins]
enabled=PackedStringArray("res://addons/kakera/plugin.cfg")
"""
GODOT_GAME = """extends SceneTree
var paid := 0.0
func _initialize() -> void:
    var effect := KakeraEffect.new()
    effect.preset = load("res://effects/loot.kfx.json")
    effect.effect_event.connect(func(event, value, _at): paid += value if event == "arrived" else 0.0)
    effect.finished.connect(func(): print("Paid ", int(paid)); quit())
    effect.autoplay = true
    root.add_child(effect)
"""


class Engines(BareTest):
    def export_loot(self):
        (self.home / "effects").mkdir()
        self.kakera("export", self.new("loot-burst"), "-o", self.home / "effects/loot.kfx.json")

    def test_the_npm_package(self):
        self.start("nodejs", "npm", suite="trixie")
        self.inside(f"npm install --offline ./{self.bring('kakera-runtime-*.tgz')}")
        self.export_loot()
        (self.home / "play.mjs").write_text(code_in("docs/integrating.md", "js"))
        events = [line.split() for line in self.inside("node play.mjs effects/loot.kfx.json").stdout.splitlines()]
        self.assertEqual(sum(float(value) for name, value in events if name == "arrived"), 100)
        self.assert_licences(self.home / "node_modules/kakera-runtime/licences", "emscripten")

    def test_the_godot_add_on(self):
        self.start()
        # Godot was unpacked with its own libraries, and finds them by their full paths.
        engine = (ROOT / "build/godot-engine/root").resolve()
        shutil.copytree(engine, self.system / engine.relative_to("/"), symlinks=True)
        shutil.unpack_archive(self.home / self.bring("kakera-godot-*.zip"), self.home)
        self.export_loot()
        (self.home / "project.godot").write_text(GODOT_PROJECT)
        (self.home / "game.gd").write_text(GODOT_GAME)
        godot = f"'{engine}/usr/bin/godot' --headless"
        self.inside(f"{godot} --import || {godot} --import")
        self.assertIn("Paid 100\n", self.inside(f"{godot} --fixed-fps 20 --quit-after 400 --script game.gd").stdout)
        self.assert_licences(self.home / "addons/kakera/licences")
        self.assertIn("Godot Engine contributors", (self.home / "addons/kakera/licences/godot.txt").read_text())
