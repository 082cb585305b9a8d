"""Follows a tutorial of the manual, by running its commands and saving its files."""
import os
import re
import shutil

from .running import BIN, NO_DISPLAY, ROOT, SAMPLES, ProgramTest

# A block is a file when the text before it ends in the file's name.
BLOCK = re.compile(r"(?:`([\w.]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)
# Each game's picture goes there, for the manual.
SCREENSHOTS = os.environ.get("KAKERA_SCREENSHOTS", "")


class TutorialTest(ProgramTest):
    def follow(self, page, downloads=(), instead=()):
        """Returns the project's folder. `instead` pairs words of the commands with what stands for them here."""
        (self.folder / "Downloads").mkdir()
        for file in downloads:
            shutil.copy(file, self.folder / "Downloads")
        project = self.folder / "game"
        project.mkdir()
        env = {**NO_DISPLAY, "HOME": str(self.folder), "PATH": f"{BIN}:{os.environ['PATH']}",
               "npm_config_offline": "true", "npm_config_audit": "false"}
        for name, language, text in BLOCK.findall((ROOT / "docs/tutorials" / page).read_text()):
            if name:
                (project / name).write_text(text)
                continue
            self.assertEqual(language, "sh", "The page does not say where to save a block.")
            for written, here in [("/usr/share/kakera/samples", SAMPLES), *instead]:
                text = text.replace(written, f"'{here}'")
            self.call("bash", "-euc", "cd game\n" + text, env=env)
        return project
