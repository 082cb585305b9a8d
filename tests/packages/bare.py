"""A Debian with nothing but its base system, which a test enters with chroot."""
import shutil
import subprocess

from programs.running import ROOT, ProgramTest

PACKAGES = ROOT / "build/packages"
PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


def debian_mirror():
    """The first source from which this machine's apt gets Debian itself."""
    command = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    return subprocess.check_output(command, text=True).split()[0]


def base_system(suite):
    """It is made once, and kept in build/bare."""
    folder = ROOT / "build/bare" / suite
    if not folder.exists():
        partial = folder.with_suffix(".part")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        subprocess.run(["debootstrap", "--variant=minbase", suite, partial, debian_mirror()], check=True,
                       stdout=subprocess.DEVNULL)
        partial.rename(folder)
    return folder


class BareTest(ProgramTest):
    def start(self, *packages, suite="bookworm"):
        """Makes a fresh system with those Debian packages. Commands run in its folder self.home."""
        self.system = self.folder / "system"
        self.call("cp", "--archive", "--reflink=auto", base_system(suite), self.system)
        self.home = self.system / "home/my work"
        self.home.mkdir()
        if packages:
            self.install(*packages)

    def inside(self, script, **options):
        """Its own namespaces keep its /proc and its X server to itself, and end whatever it leaves running."""
        return self.call("unshare", "--pid", "--fork", "--kill-child", "--mount-proc", f"--root={self.system}",
                         "--wd=/home/my work", "env", "--ignore-environment", f"PATH={PATH}", "HOME=/home",
                         "LANG=C.UTF-8", "bash", "-euo", "pipefail", "-c", script, **options)

    def install(self, *packages):
        self.inside("apt-get update -qq; DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "
                    "-o Dpkg::Options::=--force-unsafe-io " + " ".join(packages))

    def bring(self, pattern):
        """Copies one of our packages in, and returns its name."""
        package, = PACKAGES.glob(pattern)
        shutil.copy(package, self.home)
        return package.name

    def assert_licences(self, folder, *sources):
        listed = (folder / "SOURCES.txt").read_text()
        for source in ["glm", "nlohmann-json3", "xsimd", *sources]:
            self.assertIn(f"\n{source}=", listed)
            self.assertIn("copyright", (folder / f"{source}.txt").read_text().lower())
