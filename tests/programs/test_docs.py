import json
import re
import shlex
import shutil

import jsonschema

from .running import BIN, ROOT, SAMPLES, V1, ProgramTest, code_in


def anchors_in(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


class Docs(ProgramTest):
    def test_the_generated_tables_and_schemas_are_current(self):
        self.call("env", "-C", ROOT, BIN / "kakera-generate", "check")

    def test_the_tables_use_the_windows_words(self):
        page = self.regenerated("## A\n<!-- parameters of glass_explode -->\n<!-- end -->\n", status=1)[0]
        rows = {line.split("`")[1]: line for line in page.splitlines() if line.startswith("| **")}
        self.assertIn("\n### Launch\n", page)
        self.assertRegex(rows["support_low"], r"^\| \*\*Box from\*\* .* It applies when \*\*Breaks\*\* is At hits and "
                                              r"\*\*Held by\*\* is Box\. \|  \|$")
        self.assertRegex(rows["chip_size"], r"when \*\*Chips\*\* is not 0\. \| keyed, overridden \|$")
        self.assertRegex(rows["gravity"], r"\| overridden unless baked \|$")

    def test_a_table_that_is_not_closed_costs_no_prose(self):
        for rest in ["Prose.\n", "Prose.\n<!-- parameters of spin -->\n<!-- end -->\n"]:
            written = "<!-- parameters of fade -->\n" + rest
            page, message = self.regenerated(written, status=1)
            self.assertEqual(page, written)
            self.assertIn("<!-- end -->", message)

    def regenerated(self, text, status):
        """A manual of that one page, and what the generator says of it."""
        (self.folder / "docs/schemas").mkdir(parents=True, exist_ok=True)
        page = self.folder / "docs/page.md"
        page.write_text(text)
        message = self.call(BIN / "kakera-generate", "reference", status=status).stderr
        return page.read_text(), message

    def test_links_lead_to_a_file_and_to_its_heading(self):
        broken = []
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
            for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / file if file else page
                if not target.exists() or anchor and anchor not in anchors_in(target):
                    broken.append(f"{page.relative_to(ROOT)}: {file}#{anchor}")
        self.assertEqual(broken, [])

    def test_the_readmes_program_plays_a_preset(self):
        (self.folder / "a.cpp").write_text(code_in("README.md", "cpp"))
        libraries = ROOT / "build/lib"
        self.call("c++", "-std=c++20", "a.cpp", f"-I{ROOT}/runtime/include", f"-L{libraries}", "-lkakera",
                  f"-Wl,-rpath,{libraries}")
        self.kakera("export", self.new("ui-flight"), "-o", "a.kfx.json")
        self.assertIn("arrived 1\n", self.call("./a.out", "a.kfx.json").stdout)

    def test_the_commands_and_the_inputs_file_work(self):
        shutil.copy(SAMPLES / "crate.glb", self.folder)
        for line in code_in("docs/command-line.md", "sh").splitlines():
            self.kakera(*shlex.split(line)[1:])
        self.assertTrue((self.folder / "presets/crate.kfx.json").exists())
        (self.folder / "in.json").write_text(code_in("docs/command-line.md", "json"))
        actor = self.report("sample", self.new("ui-flight"), "--time", "0", "--inputs", "in.json")["actors"][0]
        self.assertEqual(actor["position"][0], -2)

    def test_the_hand_written_preset_pays_out(self):
        (self.folder / "a.kfx.json").write_text(code_in("docs/formats.md", "json"))
        events = self.report("sample", "a.kfx.json", "--time", "end")["events"]
        self.assertEqual(sum(event["value"] for event in events), 50)

    def test_the_schemas_take_our_files_and_refuse_a_wrong_value(self):
        for kind, files in [("scene", [V1 / "everything.kscene", *ROOT.glob("presets/*.kscene")]),
                            ("preset", [V1 / "everything.kfx.json"])]:
            schema = json.loads((ROOT / f"docs/schemas/{kind}.schema.json").read_text())
            validator = jsonschema.validators.validator_for(schema)(schema)
            for file in files:
                validator.validate(json.loads(file.read_text()))
            self.assertFalse(validator.is_valid(json.loads(files[0].read_text().replace('"baked",', '"bakde",'))))
