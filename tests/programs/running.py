"""What the tests of the built programs share."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = ROOT / "build/bin"
SAMPLES = ROOT / "resources/samples"
V1 = ROOT / "tests/released/v1"
# No test may read or fill the cache of whoever runs it.
os.environ["KAKERA_CACHE"] = "off"
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def code_in(page, language):
    return (ROOT / page).read_text().split(f"```{language}\n")[1].split("```")[0]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="kakera ваза ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, *command, status=0, env=NO_DISPLAY, **options):
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}")
        return done

    def kakera(self, *arguments, **options):
        return self.call(BIN / "kakera", *arguments, **options)

    def report(self, *arguments):
        return json.loads(self.kakera(*arguments, "--json").stdout)

    def refused(self, *arguments, status=1, **options):
        """The message of a call that must fail and leave the folder as it was."""
        before = self.contents()
        message = self.kakera(*arguments, status=status, **options).stderr
        self.assertEqual(self.contents(), before)
        return message

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def new(self, template, *arguments, name="a.kscene"):
        self.kakera("new", template, "-o", name, *arguments)
        return self.folder / name

    def assert_same_trace(self, actual, expected):
        self.assertEqual(len(actual.splitlines()), len(expected.splitlines()))
        for got, wanted in zip(actual.splitlines(), expected.splitlines()):
            got, wanted = got.split(), wanted.split()
            names = 3 if wanted[0] == "event" else 1
            self.assertEqual((got[:names], len(got)), (wanted[:names], len(wanted)))
            for a, b in zip(got[names:], wanted[names:]):
                if not abs(float(a) - float(b)) <= 1e-4:
                    self.fail(f"{a} is not {b} in: {' '.join(wanted[:5])}")
