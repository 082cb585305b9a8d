import platform
import shutil

from programs.running import NO_DISPLAY, ROOT, SAMPLES, V1, ProgramTest

WITHOUT_THE_EDITORS_LIBRARIES = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ["Qt6", "CGAL", "assimp"]]


class Packages(ProgramTest):
    """These are the quick checks. tests/packages installs each package on a bare system."""

    def pack(self, name, pattern):
        self.call(ROOT / "scripts/package", "--no-build", name, env={**NO_DISPLAY, "KAKERA_PACKAGES": self.folder})
        package, = self.folder.glob(pattern)
        return package

    def build_consumer(self, *options, targets):
        shutil.copytree(ROOT / "tests/hosts/consumer", self.folder / "game")
        for source in ["player.c", "player.cpp"]:
            shutil.copy(V1 / source, self.folder / "game")
        self.call("cmake", "-S", "game", "-B", "built", "-G", "Ninja", *WITHOUT_THE_EDITORS_LIBRARIES, *options)
        self.call("cmake", "--build", "built", "--parallel", "2", "--target", *targets)
        for target in targets:
            self.assert_plays(f"built/{target}")

    def assert_plays(self, program, **options):
        trace = self.call(program, V1 / "everything.kfx.json", **options).stdout
        self.assert_same_trace(trace, (V1 / "everything.trace").read_text())

    def test_the_deb_does_the_main_job_with_only_its_own_files(self):
        package = self.pack("deb", "kakera_*.deb")
        self.assertIn("libqt63drender6", self.call("dpkg-deb", "--field", package, "Depends").stdout)
        self.call("dpkg-deb", "--extract", package, "root")
        usr = self.folder / "root/usr"
        for file in ["bin/kakera-editor", "share/applications/kakera.desktop", "share/mime/packages/kakera.xml",
                     "share/icons/hicolor/scalable/apps/kakera.svg", "share/kakera/presets/thumbnails/bottle.jpg",
                     "share/kakera/docs/scenes.md", "share/doc/kakera/licences/cgal.txt"]:
            self.assertTrue((usr / file).is_file(), file)
        for program in usr.glob("bin/*"):
            self.assertNotIn(f"{ROOT}/".encode(), program.read_bytes(), "It must not look for the checkout.")
        shutil.copy(SAMPLES / "crate.glb", self.folder)
        for call in [["new", "glass-explode", "--model", "crate.glb", "-o", "a.kscene"],
                     ["export", "a.kscene", "-o", "a.kfx.json"], ["validate", "a.kfx.json"],
                     ["render", "a.kfx.json", "--time", "0.5", "--size", "64x36", "-o", "a.png"]]:
            self.assertEqual(self.call(usr / "bin/kakera", *call).stderr, "")

    def test_the_sdk_serves_find_package_and_pkg_config_from_any_folder(self):
        package = self.pack("sdk", f"kakera-sdk-*-linux-{platform.machine().replace('aarch64', 'arm64')}.tar.gz")
        self.call("tar", "xf", package, "--one-top-level=sdk", "--strip-components=1")
        self.build_consumer(f"-DCMAKE_PREFIX_PATH={self.folder}/sdk", targets=["shared", "static"])
        found = {**NO_DISPLAY, "PKG_CONFIG_PATH": "sdk/lib/pkgconfig", "LD_LIBRARY_PATH": "sdk/lib"}
        flags = self.call("pkg-config", "--cflags", "--libs", "kakera", env=found).stdout.split()
        self.call("cc", "-std=c99", "game/player.c", *flags, "-o", "by-pkg-config")
        self.assert_plays("./by-pkg-config", env=found)

    def test_fetch_content_builds_the_runtime_from_a_git_url(self):
        self.build_consumer(f"-DFROM_GIT={ROOT.as_uri()}", targets=["static"])

    def test_the_runtime_configures_on_its_own(self):
        self.call("cmake", "-S", ROOT / "runtime", "-B", "built", "-G", "Ninja", *WITHOUT_THE_EDITORS_LIBRARIES)
        self.assertIn("libkakera.so", self.call("ninja", "-C", "built", "-t", "targets", "all").stdout)
