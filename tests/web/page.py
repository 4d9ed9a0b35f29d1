"""Serves the built site from a plain web server, and drives it in headless Chromium as a user would."""
import functools
import http.server
import os
import pathlib
import shutil
import threading

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

ROOT = pathlib.Path(__file__).resolve().parents[2]
SITE = ROOT / "build/web/site"
DESKTOP = {"width": 1440, "height": 900, "deviceScaleFactor": 1, "mobile": False}
PHONE = {"width": 390, "height": 844, "deviceScaleFactor": 2, "mobile": True}

# Runs before the page's own script. It notes each frame of the world as it is shown, and the most that was read.
WATCHER = """
window.seen = {frames: [], megabytes: 0};
addEventListener("DOMContentLoaded", () => {
  const play = document.querySelector("#play"), amount = document.querySelector("#busy .amount");
  new MutationObserver(() => {
    const hash = play.querySelector(".hash");
    seen.frames.push({text: play.querySelector(".frame").textContent, picture: hash.textContent,
                      state: hash.dataset.state, time: performance.now()});
  }).observe(play.querySelector(".hash"), {childList: true});
  new MutationObserver(() => {
    if (amount.textContent.endsWith("read")) seen.megabytes = Math.max(seen.megabytes, parseFloat(amount.textContent));
  }).observe(amount, {childList: true});
});
"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.requests.append((self.command, self.path, int(code)))


class Page:
    def __init__(self):
        self.server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=SITE))
        self.server.requests = []
        threading.Thread(target=self.server.serve_forever, daemon=True).start()
        self.origin = f"http://127.0.0.1:{self.server.server_port}"

        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in ("headless=new", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking",
                     "disable-component-update", "disable-sync", "disable-dev-shm-usage"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        self.devtools("Page.addScriptToEvaluateOnNewDocument", source=WATCHER)

    def close(self):
        self.browser.quit()
        self.server.shutdown()
        self.server.server_close()

    def devtools(self, command, **parameters):
        return self.browser.execute_cdp_cmd(command, parameters)

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def load(self, device=DESKTOP, keep_saves=False):
        if not keep_saves:
            self.devtools("Storage.clearDataForOrigin", origin=self.origin, storageTypes="local_storage")
        self.devtools("Emulation.setDeviceMetricsOverride", **device)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=device["mobile"], maxTouchPoints=5)
        self.browser.get(self.origin)
        self.wait(lambda: self.frame() > 0)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.script("return document.querySelector(arguments[0]).textContent", selector)

    def click(self, selector):
        self.find(selector).click()

    def select(self, selector, value):
        Select(self.find(selector)).select_by_value(value)
        self.settle()

    def wait(self, condition):
        try:
            return WebDriverWait(self.browser, 60, 0.05).until(lambda _: condition())
        except Exception as error:
            raise AssertionError(f"the wait failed; the page says: {self.text('#messages')}") from error

    def settle(self):
        """Waits until the engine has answered everything but the next live frame."""
        self.wait(lambda: self.script("return document.querySelector('#busy').hidden && "
                                      "document.querySelector('#look').ariaBusy !== 'true'"))

    def frame(self, panel="#play"):
        words = self.text(f"{panel} .frame").split()
        return int(words[1]) if words else 0

    def run_frames(self, count, panel="#play"):
        last = self.frame(panel) + count
        self.wait(lambda: self.frame(panel) >= last)

    def center(self, selector):
        return self.script("const box = document.querySelector(arguments[0]).getBoundingClientRect();"
                           "return {x: box.x + box.width / 2, y: box.y + box.height / 2}", selector)

    def drop(self, *paths):
        """Drags real files or folders onto the page."""
        self.script("window.dropped = false; addEventListener('drop', () => (dropped = true), {once: true})")
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.devtools("Input.dispatchDragEvent", type=kind, x=100, y=300, data=data)
        self.wait(lambda: self.script("return dropped"))
        self.settle()

    def pick(self, button, path):
        """Chooses a file in the dialog that the button opens."""
        self.click(button)
        self.find("#picker").send_keys(str(path))
        self.settle()

    def watch_tour(self):
        """Runs the tour as fast as it goes, and returns what was shown for each of its frames."""
        self.click("#play .fast")
        self.click("#tour")
        # One long wait, so that asking does not slow the page down.
        self.browser.set_script_timeout(240)
        return self.browser.execute_async_script("""
            const timer = setInterval(() => {
              if (seen.frames.some((frame) => /^frame (\\d+) of \\1$/.test(frame.text))) {
                clearInterval(timer);
                arguments[0](seen.frames.filter((frame) => frame.text.includes(" of ")));
              }
            }, 200);""")
