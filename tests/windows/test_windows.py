"""Holds the Windows program, under Wine, to the native one. scripts/test-windows.sh runs this."""

import hashlib
import re
import shlex
import shutil
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from wine import AWKWARD, PATIENCE_SECONDS, ROOT, Computer, Outcome, start_computer, wait_until, windows_path

SCENARIOS = ROOT / "golden/scenarios"
PROGRAMS = ROOT / "build/release/test_programs"
SOME_ID = b"11bdd632-24ad-4918-a5cc-d9cd1700530f"
WINDOW, CONSOLE = "^psxworld$", "psxworld.exe$"
Contents = set[tuple[str, str]]


@cache
def computer() -> Computer:
    return unittest.enterModuleContext(start_computer())


def contents(folder: Path) -> Contents:
    """Each file with its hash, and each folder."""
    return {(str(path.relative_to(folder)), hashlib.sha1(path.read_bytes()).hexdigest() if path.is_file() else "")
            for path in folder.rglob("*")}


def fill(color: int) -> str:
    return f"gp0 02{color:06X} 0 10010\n"


class Case(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = computer().folder / self.id().rpartition(".")[2]
        self.folder.mkdir()

    def check(self, outcome: Outcome, status: int, text: str = "") -> None:
        printed = (outcome.stdout + outcome.stderr).decode()
        self.assertEqual(outcome.returncode, status, printed)
        self.assertIn(text, printed)

    def windows(self, *words: str) -> Outcome:
        return computer().windows.run(self.folder, *words)


class SameAsNative(Case):
    """Each program works in a folder of its own. In the end the two folders must hold the same bytes."""

    def setUp(self) -> None:
        super().setUp()
        self.sides = self.folder / "native", self.folder / "windows"
        for side in self.sides:
            side.mkdir()

    def tearDown(self) -> None:
        self.assertEqual(*map(contents, self.sides))

    def write(self, name: str, content: str | bytes) -> None:
        for side in self.sides:
            path = side / name.replace("@", AWKWARD)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)

    def read(self, name: str) -> bytes:
        return (self.sides[1] / name.replace("@", AWKWARD)).read_bytes()

    def both(self, line: str, status: int = 0, text: str = "") -> None:
        """An @ stands for awkward letters. Windows gets backslashes, and may print them."""
        words = [word.replace("@", AWKWARD) for word in shlex.split(line)]
        native = computer().native.run(self.sides[0], *words)
        windows = computer().windows.run(self.sides[1], *(word.replace("/", "\\") for word in words))
        self.check(windows, status, text.replace("@", AWKWARD))
        self.check(native, status)
        self.assertEqual(*((outcome.stdout + outcome.stderr).decode().replace("\\", "/")
                           for outcome in (native, windows)))

    def test_the_demo_and_its_disc(self) -> None:
        self.both("demo build --out @/game")
        self.both("inspect @/game")
        self.both("export --game @/game --out @/exported --map-scale 1")
        self.both("disc --game @/game/ --out @/disc")
        self.both("inspect @/disc/psxworld.cue")
        self.both("run @/disc/psxworld.cue --frames 200 --vram @/vram.png", text="200 frames")

    def test_scripts(self) -> None:
        self.both("demo build --out game")
        self.both("script dis --game game --out @/world.wms")
        self.write("@/world.wms", self.read("@/world.wms").replace(b"give 162, 3", b"give 162, 50"))
        self.both("script asm @/world.wms --wmset game/world/dat/wmsetus.obj --out @/mod/wmsetus.obj")
        self.both("script check @/mod/wmsetus.obj")
        self.both("script dis @/mod/wmsetus.obj", text="give 162, 50")
        self.both("script trace @/mod/wmsetus.obj --section entrances --set x=12032 --set y=-25000 --set vehicle=32")

    def unpack(self, project: str, options: str) -> None:
        self.both(f"mod unpack --out {project} {options}")
        # Each new project gets a random id.
        for side in self.sides:
            manifest = side / project.replace("@", AWKWARD) / "mod.toml"
            manifest.write_bytes(re.sub(rb'(?m)^(id = ")[0-9a-f-]{36}', rb"\g<1>" + SOME_ID, manifest.read_bytes()))

    def test_a_mod_round_trip(self) -> None:
        self.unpack("@/project", "--segments 305")
        # With no list of hashes, every file is decoded again.
        hashes = self.read("@/project/original/hashes.txt")
        self.write("@/project/original/hashes.txt", "")
        self.both("mod build @/project --out unchanged")
        self.assertEqual(contents(self.sides[1] / "unchanged/world"),
                         contents(self.sides[1] / AWKWARD / "project/original/world"))

        self.write("@/project/original/hashes.txt", hashes)
        places = self.read("@/project/text/places.csv")
        self.write("@/project/text/places.csv", places.replace(b"Larkspur", b"Foxglove").replace(b"\n", b"\r\n"))
        self.both("mod check @/project")
        self.both("mod build @/project --as ffnx --out ffnx")
        self.both("mod build @/project --as iroj --out @.iroj")
        self.unpack("again", "--mod @.iroj --segments none")
        self.assertEqual(self.read("again/text/places.csv"), places.replace(b"Larkspur", b"Foxglove"))

    def test_a_program(self) -> None:
        for name in ("square.exe", "square.elf", "cpu.exe"):
            self.write(f"@/{name}", (PROGRAMS / name).read_bytes())
        self.both("run @/cpu.exe --frames 30")
        self.both("inspect @/square.elf")
        self.both("run @/square.exe --pad 5=cross --symbols @/square.elf", 1)
        self.both("run @/square.exe --frames 20 --timed --pad 3-9=right --every 10 --out @/frames --vram vram.png "
                  "--dump @/run.psxgpu.xz --animation run.png --record set/@.toml", text="20 frames")
        self.assertIn(f'"../{AWKWARD}/square.exe"', self.read("set/@.toml").decode().replace("'", '"'))
        self.both("golden update set")
        self.both("golden check set", text="1 passed, 0 failed")

    def test_recordings(self) -> None:
        self.write("@/walk.toml", (SCENARIOS / "walk.toml").read_bytes())
        self.write("@/a.gpu", fill(0x80))
        self.write("@/b.gpu", fill(0x8000))
        self.write("@/square.txt", "case three-squared\r\nwrite 9 3\r\nop 28\r\nexpect 25 9\r\n")
        self.both("render @/walk.toml --out @/walk --dump @/walk.psxgpu.zst")
        self.both("gpu replay @/a.gpu --vram @/a.png --dump @/copy.gpu")
        self.both("gpu check @/a.gpu", text="1 passed")
        self.both("gpu diff @/a.gpu @/b.gpu", 1)
        self.both("gpu dis @/walk.psxgpu.zst --frame 3")
        self.both("gpu explain @/walk.psxgpu.zst 160 210 --frame 60")
        self.both("gpu lint @/walk.psxgpu.zst --frame 3")
        self.both("gpu profile @/walk.psxgpu.zst --to 5 --out @/profile")
        self.both("compare @/walk/frame-00060.png @/walk/frame-00100.png --diff @/diff.png", 1)
        self.both("gte check @/square.txt", text="1 passed")

    def test_a_golden_update(self) -> None:
        self.write("set/@/walk.toml", (SCENARIOS / "walk.toml").read_bytes())
        self.write("set/@/@.gpu", fill(0x80))
        self.both("golden update set/", text="added @/walk.toml")
        self.write("set/@/walk.toml", self.read("set/@/walk.toml").replace(b"61-75", b"62-75"))
        self.write("set/@/@.gpu", fill(0x8000))
        self.both("golden check set --out @ --jobs 1", 1, "0 passed, 2 failed")
        self.both("golden update set")
        self.both("golden check set", text="2 passed, 0 failed")

    def test_bad_input(self) -> None:
        self.write("@/a.gpu", fill(0x80))
        self.write("ram.bin", bytes(2 << 20))
        self.both("gpu replay @/absent.gpu", 2, "absent.gpu")
        self.both("gpu replay @/a.gpu --dump @/../@/a.gpu", 2)
        self.both("gpu replay @/a.gpu --vram @", 2, "names a folder")
        self.both("match --ram ram.bin", 2, "ram.bin")
        self.assertEqual(self.read("@/a.gpu").decode(), fill(0x80))


class OnlyWindows(Case):
    def test_the_golden_set(self) -> None:
        shutil.copytree(SCENARIOS, self.folder / "set")
        self.check(self.windows("golden", "check", windows_path(self.folder / "set")), 0,
                   f"{len(list(SCENARIOS.glob('*.toml')))} passed, 0 failed")

    def test_what_needs_linux_says_so(self) -> None:
        for words in (["parity", "walk.toml"], ["chips"], ["play", "--display", "fbdev"],
                      ["run", windows_path(PROGRAMS / "square.exe"), "--window", "--display", "fbdev"]):
            self.check(self.windows(*words), 2, "needs Linux")
        options = computer().native.run(self.folder, "--list-options").stdout.splitlines()
        self.assertEqual(self.windows("--list-options").stdout.splitlines(),
                         [line for line in options if not line.startswith((b"parity", b"chips"))])

    def test_wildcards_slashes_and_letter_case(self) -> None:
        for name in ("a", AWKWARD):
            (self.folder / f"{name}.gpu").write_text(fill(0) + "expect 0 0 0000\n")
        self.check(self.windows("gpu", "check", "*.gpu"), 0, "2 passed, 0 failed")
        self.check(self.windows("gpu", "check", str(self.folder / "a.gpu")), 0, "1 passed, 0 failed")
        before = contents(self.folder)
        self.check(self.windows("gpu", "replay", "a.gpu", "--dump", "A.GPU"), 2)
        self.assertEqual(contents(self.folder), before)


class StoppedUpdate(Case):
    MEMBERS = 12

    def setUp(self) -> None:
        super().setUp()
        for edition, color in (("old", 0x80), ("new", 0x8000)):
            (self.folder / edition / AWKWARD).mkdir(parents=True)
            for number in range(self.MEMBERS):
                (self.folder / edition / AWKWARD / f"{number}.gpu").write_text(fill(color))
            self.check(computer().native.run(self.folder, "golden", "update", edition), 0)
        self.set = self.folder / "set"

    def prepare_set(self) -> Contents:
        """The new members with the old golden data."""
        shutil.rmtree(self.set, ignore_errors=True)
        shutil.copytree(self.folder / "old", self.set)
        shutil.copytree(self.folder / "new", self.set, ignore=shutil.ignore_patterns("*.golden"), dirs_exist_ok=True)
        return contents(self.set)

    def kill_update_at(self, sign: str, too_late: str) -> Contents:
        """Kills an update while a file matches `sign` and none matches `too_late`. Returns the set as it was."""
        for _ in range(20):
            before = self.prepare_set()
            with computer().windows.start(self.folder, "golden", "update", "set") as update:
                while update.poll() is None and not any(self.set.glob(sign)):
                    pass
                update.kill()
            if any(self.set.glob(sign)) and not any(self.set.glob(too_late)):
                return before
        self.fail("the update was never caught in time")

    def test_a_failed_update_changes_nothing(self) -> None:
        self.prepare_set()
        (self.set / "last.toml").write_text('program = "last.exe"\nframes = 5\n')
        shutil.copy(PROGRAMS / "square.exe", self.set / "last.exe")
        (self.set / "last.golden").write_text("in the way")
        before = contents(self.set)
        self.check(self.windows("golden", "update", "set", "--jobs", "1"), 2, "cannot hold golden data")
        self.assertEqual(contents(self.set), before)

    def test_an_update_killed_before_its_commit_changes_nothing(self) -> None:
        before = self.kill_update_at("*/*/.psxworld-new/data/hashes.txt", ".psxworld-journal-*/committed")
        self.check(self.windows("golden", "check", "set"), 1, f"0 passed, {self.MEMBERS} failed")
        self.assertEqual({entry for entry in contents(self.set) if ".psxworld-" not in entry[0]}, before)
        self.check(self.windows("golden", "update", "set"), 0)
        self.assertEqual(contents(self.set), contents(self.folder / "new"))

    def test_an_update_killed_after_its_commit_is_finished(self) -> None:
        self.kill_update_at("*/*/.psxworld-new/ready", "nothing")
        # The journal is one that Linux reads too.
        shutil.copytree(self.set, self.folder / "copy")
        for program, name in ((computer().windows, "set"), (computer().native, "copy")):
            self.check(program.run(self.folder, "golden", "check", name), 0, f"{self.MEMBERS} passed, 0 failed")
            self.assertEqual(contents(self.folder / name), contents(self.folder / "new"))


class Desktop(Case):
    """Explorer gives a program the full path of what is dropped on it, and a console of its own."""

    @contextmanager
    def opened(self, *paths: Path, status: int = 0) -> Iterator[None]:
        with computer().desktop.start(self.folder, *map(windows_path, paths)) as program:
            try:
                yield
                self.assertEqual(program.wait(PATIENCE_SECONDS), status)
            finally:
                program.kill()

    def press(self, title: str, key: str) -> None:
        self.check(computer().xdotool.run(self.folder, "search", "--sync", "--onlyvisible", "--name", title,
                                          "windowfocus", "--sync"), 0)
        self.check(computer().xdotool.run(self.folder, "key", key), 0)

    def play(self, *paths: Path) -> None:
        shot = computer().home / "Saved Games/psxworld/psxworld-001.png"
        shot.unlink(missing_ok=True)
        with self.opened(*paths):
            self.press(WINDOW, "i")
            wait_until(shot.exists)
            self.press(WINDOW, "Escape")

    def test_a_double_click_plays(self) -> None:
        self.play()

    def test_a_game_folder_and_a_disc_are_played(self) -> None:
        self.check(computer().native.run(self.folder, "demo", "build", "--out", "game"), 0)
        self.play(self.folder / "game")
        self.check(computer().native.run(self.folder, "disc", "--out", "disc"), 0)
        self.play(self.folder / "disc/psxworld.cue")

    def test_a_program_is_run_and_its_console_waits(self) -> None:
        # This one crashes when Cross is pressed.
        with self.opened(Path(shutil.copy(PROGRAMS / "square.exe", self.folder)), status=1):
            self.press(WINDOW, "space")
            wait_until(lambda: computer().xdotool.run(self.folder, "search", "--name", WINDOW).returncode != 0)
            self.press(CONSOLE, "Return")

    def test_a_bad_file_is_refused_and_its_console_waits(self) -> None:
        (self.folder / "notes.txt").write_text("notes")
        with self.opened(self.folder / "notes.txt", status=2):
            self.press(CONSOLE, "Return")


if __name__ == "__main__":
    unittest.main(verbosity=2)
