"""Slow bakes are kept on disk, and huge pictures are not held whole."""
import os
import struct
import subprocess
import zlib

from .running import BIN, NO_DISPLAY, ProgramTest


def huge_png(side):
    """One bit a pixel: the left half is clear, and the right half is red."""
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    row = bytes(1 + side // 16) + b"\xff" * (side // 16)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 1, 3, 0, 0, 0))
            + chunk(b"PLTE", b"\0\0\0\xff\0\0") + chunk(b"tRNS", b"\0") + chunk(b"IDAT", zlib.compress(row * side))
            + chunk(b"IEND", b""))


class LargeWork(ProgramTest):
    def peak_bytes(self, *arguments):
        with subprocess.Popen([BIN / "kakera", *arguments], cwd=self.folder, env=NO_DISPLAY) as process:
            _, status, usage = os.wait4(process.pid, 0)
        self.assertEqual(status, 0)
        return usage.ru_maxrss * 1024

    def test_a_huge_picture_is_copied_in_a_quarter_of_the_memory_of_its_pixels(self):
        picture = huge_png(16384)
        (self.folder / "huge.png").write_bytes(picture)
        self.new("falling-glass", "--image", "huge.png")
        (self.folder / "out").mkdir()
        self.assertLess(self.peak_bytes("export", "a.kscene", "-o", "out/a.kfx.json"), 16384 ** 2)
        self.assertIn(picture, [path.read_bytes() for path in (self.folder / "out").glob("*.png")])

    def test_a_huge_picture_is_drawn_small_in_less_than_the_memory_of_its_pixels(self):
        (self.folder / "huge.png").write_bytes(huge_png(16384))
        self.new("falling-glass", "--image", "huge.png")
        self.assertLess(self.peak_bytes("render", "a.kscene", "--size", "320x180", "-o", "a.png"), 3 * 16384 ** 2)

    def test_commands_share_a_slow_bake_through_the_folder_that_is_chosen(self):
        self.new("stone-statue", "--set", "shards=500")
        usual = {name: value for name, value in NO_DISPLAY.items() if name != "KAKERA_CACHE"}
        usual["XDG_CACHE_HOME"] = str(self.folder / "caches")
        self.kakera("export", "a.kscene", "-o", "off.kfx.json", env={**usual, "KAKERA_CACHE": "off"})
        self.assertFalse((self.folder / "caches").exists())

        self.kakera("sample", "a.kscene", "--time", "1", env=usual)
        (self.folder / "caches/kakera/bakes").rename(self.folder / "chosen")
        entries = list((self.folder / "chosen").iterdir())
        self.assertTrue(entries)
        for entry in entries:
            os.utime(entry, (0, 0))
        files = [entry.stat().st_ino for entry in entries]
        self.kakera("export", "a.kscene", "-o", "kept.kfx.json", env={**usual, "KAKERA_CACHE": "chosen"})
        # An entry that is read is marked as used, where one that is made again would be a new file.
        self.assertTrue(all(entry.stat().st_mtime > 0 for entry in entries))
        self.assertEqual([entry.stat().st_ino for entry in entries], files)
        self.assertTrue((self.folder / "kept.kfx.json").read_bytes() == (self.folder / "off.kfx.json").read_bytes())
