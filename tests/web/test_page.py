"""The web page in a real browser. Expected values come from the stored golden set, from an emulator's results, and from
the native psxworld program, which is built by another compiler for another CPU."""
import json
import os
import pathlib
import re
import shutil
import subprocess
import tempfile
import unittest

from selenium.webdriver import ActionChains, Keys

from page import PHONE, ROOT, Page

PROGRAM = ROOT / "build/release/bin/psxworld"
EMULATED = ROOT.parent / "shared/emulated"
MARKUP = "<img src=x onerror=alert(1)> é"


def setUpModule():
    global page
    page = Page()
    unittest.addModuleCleanup(page.close)


def stored_hashes(golden):
    rows = [line.split() for line in (golden / "hashes.txt").read_text().splitlines() if line[:1].isdigit()]
    return [(picture, state) for _, picture, state in rows]


def press(*keys):
    ActionChains(page.browser).send_keys(*keys).perform()


class PageTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(prefix="psxworld-web-")))
        page.load()

    def tearDown(self):
        # The page's content security policy forbids every other origin, and the browser would log an attempt.
        self.assertEqual([entry for entry in page.browser.get_log("browser") if entry["level"] == "SEVERE"], [])
        self.assertEqual([each for each in page.server.requests if each[0] != "GET" or each[2] >= 400], [])

    def native(self, *arguments, status=0):
        result = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout + result.stderr

    def public_files(self, name):
        if not EMULATED.exists() and "PSXWORLD_REQUIRE_ALL" not in os.environ:
            self.skipTest(f"{EMULATED} is absent")
        return EMULATED / name

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def native_hashes(self, scenario, *options):
        self.native("golden", "update", self.write("expected.toml", f"version = 1\n{scenario}"), *options)
        return stored_hashes(self.folder / "expected.golden")

    def pause(self):
        press("p")
        page.wait(lambda: page.text("#play .pause") == "Resume")
        # A frame may be on its way. The worker answers in order, so any later answer comes after it.
        page.browser.execute_async_script("import('./bridge.js').then(({ask}) => ask('sync', {})).catch(arguments[0])")
        return page.frame()

    def step(self, count):
        last = page.frame() + count
        press("n" * count)
        page.wait(lambda: page.frame() == last)

    def state(self):
        return page.find("#play .hash").get_attribute("data-state")

    def assert_plays_as(self, start, *options):
        """The page, left alone since its world started, has the state of the native program's run."""
        page.run_frames(2)
        frames = self.pause()
        self.assertEqual(page.text("#notices"), "")
        self.assertEqual(self.state(), self.native_hashes(f"frames = {frames}\n[start]\n{start}", *options)[-1][1])


class Play(PageTest):
    def test_the_tour_has_its_stored_hashes(self):
        self.assertEqual(page.find("#version").get_attribute("data-instruction-set"), "wasm")
        shown = [(frame["picture"], frame["state"]) for frame in page.watch_tour()]
        self.assertEqual(len(shown), 1200)
        self.assertEqual(shown, stored_hashes(ROOT / "golden/scenarios/tour.golden"))

    def assert_walks(self, hold, release):
        page.wait(lambda: page.frame() > 30)
        idle = self.pause()
        place = page.text("#play .detail")
        hold()
        self.step(12)
        release()
        scenario = f'[input]\n{idle + 1}-{idle + 12} = "up r1"'
        self.assertNotEqual(page.text("#play .detail"), place)
        self.assertEqual(self.state(), self.native_hashes(scenario)[-1][1])

    def test_keys_work_the_pad(self):
        self.assert_walks(ActionChains(page.browser).key_down(Keys.UP).key_down("e").perform,
                          ActionChains(page.browser).key_up(Keys.UP).key_up("e").perform)

    def test_a_game_pad_works(self):
        # Headless Chromium has no game pads, so this stands in for the browser's list.
        self.assert_walks(lambda: page.script("""navigator.getGamepads = () => [null, {axes: [0, 0, 0, 0],
            buttons: Array.from({length: 17}, (_, index) => ({pressed: index === 12 || index === 5}))}]"""), lambda: 0)

    def test_two_fingers_work_the_touch_pad(self):
        page.load(PHONE)
        self.assertEqual(page.script("return document.documentElement.scrollWidth"), PHONE["width"])
        points = [{**page.center(f"#touch-pad [data-action={name}]"), "id": index}
                  for index, name in enumerate(("up", "r1"))]
        self.assert_walks(lambda: page.devtools("Input.dispatchTouchEvent", type="touchStart", touchPoints=points),
                          lambda: page.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[]))

    def test_a_vehicle_and_a_place_can_be_chosen(self):
        page.select("#place", "beach")
        page.select("#vehicle", "chocobo")
        page.click("#play .screen")
        self.assert_plays_as('place = "beach"\nvehicle = "chocobo"')

    def test_a_save_survives_a_reload_and_opens_as_a_file(self):
        start = page.text("#play .detail")
        page.select("#place", "beach")
        page.click("#play .screen")
        page.run_frames(30)
        place = page.text("#play .detail")
        self.assertNotEqual(place, start)
        press("k")
        page.wait(lambda: "Saved in this browser" in page.text("#notices"))
        page.load(keep_saves=True)
        self.assertEqual(page.text("#play .detail"), place)

        page.devtools("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        page.click("#download-save")
        page.wait((self.folder / "psxworld.sav").exists)
        self.assertIn("errors: 0", self.native("inspect", "psxworld.sav"))
        page.load()
        self.assertEqual(page.text("#play .detail"), start)
        page.drop(self.folder / "psxworld.sav")
        page.run_frames(2)
        self.assertEqual(page.text("#play .detail"), place)

    def test_mods_and_games_open(self):
        self.native("mod", "unpack", "--out", "project", "--segments", "none")
        landings = self.folder / "project/tables/landings.csv"
        landings.write_text(landings.read_text().replace("\n0,12288,-20480,", "\n0,12400,-20480,"))
        self.native("mod", "build", "project", "--out", "moved.iroj")
        self.native("mod", "build", "project", "--out", MARKUP)
        scenario = self.write("landing.toml", 'version = 1\nframes = 2\n[start]\nmode = 0\nlanding = 0\n')
        for name in ("project", "moved.iroj", MARKUP):
            with self.subTest(name):
                page.load()
                page.drop(self.folder / name, scenario)
                page.run_frames(2)
                self.assertEqual(page.text("#notices"), "")
                self.assertIn(name, page.text("#world-files"))
                self.assertEqual(page.text("#play .detail"), "at 12400, -20480")

    def test_a_large_disc_is_read_in_place(self):
        self.native("disc", "--out", ".")
        os.truncate(self.folder / "psxworld.bin", 300_000 * 2352)
        page.drop(self.folder / "psxworld.cue", self.folder / "psxworld.bin")
        self.assertIn("psxworld.cue", page.text("#world-files"))
        self.assert_plays_as('mode = 0\nlanding = 0', "--game", "psxworld.cue")
        self.assertTrue(0 < page.script("return seen.megabytes") < 70)

    def test_a_bad_file_gets_the_command_lines_message_and_the_page_goes_on(self):
        for name, text, command in ((f"{MARKUP}.exe", "PS-X EXE", ["run"]), ("cut.gpu", "gp0 zz", ["gpu", "replay"]),
                                    ("bad.toml", "version = [", ["render", "--out", "out"]),
                                    ("notes.txt", "hello", ["disc", "--out", "out", "--game"])):
            with self.subTest(name):
                page.drop(self.write(name, text))
                self.assertEqual(page.text(".notice.error pre"), self.native(*command, name, status=2).strip())
                page.run_frames(2)


class Run(PageTest):
    def test_a_program_prints_what_an_emulator_printed(self):
        executables = self.public_files("executables")
        line = re.search("^kernel-tty.exe .*", (executables / "expected.txt").read_text(), re.MULTILINE)[0]
        page.drop(shutil.copy(executables / "kernel-tty.exe", self.folder / f"{MARKUP}.EXE"))
        page.wait(lambda: page.frame("#run") > 10)
        self.assertEqual(page.text("#tty"), json.loads(line.split(" ", 2)[2]))
        self.assertEqual(page.text("#program-name"), f"{MARKUP}.EXE")

    def test_a_program_takes_keys_and_can_be_looked_into(self):
        page.click("#run-tab")
        page.pick("#run .open-files", next((ROOT / "build/release").rglob("square.elf")))
        page.run_frames(10, "#run")
        still = page.text("#run .hash")
        ActionChains(page.browser).key_down(Keys.RIGHT).pause(0.2).key_up(Keys.RIGHT).perform()
        page.run_frames(5, "#run")
        moved = page.text("#run .hash")
        self.assertNotEqual(moved, still)
        page.click("#run .inspect")
        page.settle()
        self.assertEqual(page.text("#look-hash"), moved)


class LookInside(PageTest):
    def record(self, name, pad=""):
        scenario = f'version = 1\nframes = 40\n[start]\nplace = "start"\n[input]\n30-40 = "{pad}"\n'
        self.native("render", self.write("run.toml", scenario), "--out", f"{name}.out", "--dump", name)
        return self.folder / name

    def test_a_recording_shows_frames_commands_pixels_and_time(self):
        page.drop(self.record("walk.psxgpu", "up"))
        self.assertEqual(page.text("#last-frame"), "of 39")
        self.native("golden", "update", "run.toml")
        hashes = [picture for picture, _ in stored_hashes(self.folder / "run.golden")]
        self.assertEqual(page.text("#look-hash"), hashes[39])
        page.find("#frame-slider").send_keys(Keys.LEFT, Keys.LEFT)
        page.settle()
        self.assertEqual(page.text("#look-hash"), hashes[37])
        profile = json.loads(self.native("gpu", "profile", "walk.psxgpu", "--frame", 37, "--json"))["frames"][0]
        self.assertEqual(page.text("#frame-clocks").split()[0], str(profile["clocks"]))

        page.click("#viewer canvas")
        page.settle()
        # The middle of the picture is a corner of four pixels.
        x, y = re.match(r"\((159|160), (111|112)\) is VRAM", page.text("#pixel-heading")).groups()
        explained = self.native("gpu", "explain", "walk.psxgpu", x, y, "--frame", 37, "--screen")
        newest = [line for line in explained.splitlines() if line.startswith("frame")][-1]
        self.assertIn(newest.split(": ")[-1], page.text("#pixel-events li"))

        page.click("#pixel-events button")
        page.wait(lambda: page.text("#chosen-command"))
        number = int(newest.split()[3])
        self.assertEqual(page.text("#commands [aria-current=true] span"), str(number))
        page.click("#previous-command")
        page.settle()
        self.assertEqual(page.text("#commands [aria-current=true] span"), str(number - 1))

        page.click("label:has([value=vram])")
        page.settle()
        page.click("#zoom-in")
        self.assertRegex(page.text("#zoom-level"), "1024 × 512 at [12]00%")

    def test_public_programs_end_on_the_native_programs_screen(self):
        recordings = [shutil.copy(path, self.folder) for path in self.public_files("programs").glob("*.psxgpu.zst")]
        self.assertGreaterEqual(len(recordings), 12)
        self.native("golden", "update", ".")
        for recording in recordings:
            with self.subTest(recording):
                page.drop(recording)
                self.assertEqual(page.text("#notices"), "")
                golden = pathlib.Path(f"{recording}.golden")
                self.assertEqual(page.text("#look-hash"), stored_hashes(golden)[-1][0])

    def test_two_recordings_show_where_they_part(self):
        page.drop(self.record("a.psxgpu", "up"), self.record("b.psxgpu", "left"))
        report = self.native("gpu", "diff", "a.psxgpu", "b.psxgpu", status=1)
        self.assertEqual(page.text("#diff-report").splitlines()[0], report.splitlines()[0])
        self.assertEqual(page.find("#frame-number").get_attribute("value"), "29")
        self.assertIn("moved", page.text("#changes"))

    def test_the_paused_world_can_be_reached_by_keyboard_alone(self):
        page.run_frames(5)
        self.pause()
        shown = page.text("#play .hash")
        for _ in range(12):
            if page.browser.switch_to.active_element != page.find("#play .inspect"):
                press(Keys.TAB)
        press(Keys.ENTER)
        page.wait(lambda: page.text("#look-hash"))
        page.settle()
        self.assertEqual(page.text("#look-hash"), shown)
        press(Keys.RIGHT)
        page.wait(lambda: "(161, 112)" in page.text("#pixel-heading"))


if __name__ == "__main__":
    unittest.main()
