"""The Windows program, unpacked from its zip, on a Wine and a screen of its own; and the native program beside it."""

import os
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# No code page of Windows has all these letters, and the last takes two units of UTF-16.
AWKWARD = "Игры ゲーム é 𠮷"
PATIENCE_SECONDS = 300

Outcome = subprocess.CompletedProcess[bytes]


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wait_until(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError("it never happened")
        time.sleep(0.02)


@dataclass(frozen=True)
class Program:
    command: list[str]
    environment: dict[str, str]

    def run(self, folder: Path, *words: str) -> Outcome:
        return subprocess.run([*self.command, *words], cwd=folder, env=self.environment, stdin=subprocess.DEVNULL,
                              capture_output=True, timeout=PATIENCE_SECONDS)

    def start(self, folder: Path, *words: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen([*self.command, *words], cwd=folder, env=self.environment, stdin=subprocess.DEVNULL,
                                stdout=subprocess.DEVNULL)


@dataclass(frozen=True)
class Computer:
    folder: Path
    native: Program
    windows: Program
    # Starts the Windows program as Explorer does, in a console of its own.
    desktop: Program
    xdotool: Program
    home: Path


@contextmanager
def start_screen() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1280x960x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def start_computer() -> Iterator[Computer]:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="psxworld-")))
        folder, prefix = scratch / AWKWARD, scratch / "wine"
        with zipfile.ZipFile(ROOT / "build/windows/psxworld-windows.zip") as archive:
            archive.extractall(folder)
        program = windows_path(folder / "psxworld/psxworld.exe")
        environment = {
            **os.environ,
            "DISPLAY": stack.enter_context(start_screen()),
            "LC_ALL": "C.UTF-8",
            "XDG_CACHE_HOME": str(scratch / "cache"),
            # Wine links the folders of its user to those in HOME, and names that user after USER.
            "HOME": str(scratch),
            "USER": "Ёж ø",
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # Or Wine would offer to download .NET and a browser, and would add to the desktop's menus.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
        prefix.mkdir()
        for command in (["wineserver", "--wait"], ["wineserver", "--kill"]):
            stack.callback(subprocess.call, command, env=environment)
        for command in (["wineserver", "--persistent"], ["wine", "wineboot"]):
            subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        yield Computer(folder,
                       native=Program([str(ROOT / "build/release/bin/psxworld")], environment),
                       windows=Program(["wine", program], environment),
                       desktop=Program(["wine", "start", "/wait", program], environment),
                       xdotool=Program(["xdotool"], environment),
                       home=prefix / "drive_c/users" / environment["USER"])
