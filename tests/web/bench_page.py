"""Measures the web page: its first frame, its download, and the tour's speed. Run it after scripts/build-web.sh."""
import statistics
import time

from page import SITE, Page

RUNS = 5
# The tour's 1,200 frames last this long on a console.
TOUR_SECONDS = 44.8


def measure():
    """Uses a new browser, so that nothing is cached."""
    page = Page()
    try:
        # A browser that has just started is busy with itself.
        time.sleep(3)
        page.load()
        first_frame = page.script("return seen.frames[0].time") / 1000
        files = [SITE / (path[1:] or "index.html") for _, path, _ in page.server.requests]
        frames = page.watch_tour()
        speed = TOUR_SECONDS * 1000 / (frames[-1]["time"] - frames[0]["time"])
        return first_frame, sum(file.stat().st_size for file in files) / 1e6, speed
    finally:
        page.close()


if __name__ == "__main__":
    names = ("seconds to the first frame", "MB downloaded", "times real time on the tour")
    for name, values in zip(names, zip(*(measure() for _ in range(RUNS)))):
        print(f"{statistics.median(values):6.2f} {name} ({min(values):.2f} to {max(values):.2f})")
