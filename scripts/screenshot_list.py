"""Make the picture of a reader's list from the demo library: python scripts/screenshot_list.py"""

import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

from headless import CHROMIUM, FLAGS, PATIENCE_MS
from PIL import Image
from playwright.sync_api import sync_playwright

from booklook.club.invitations import Invitations
from booklook.demo import demo_library, demo_list
from booklook.invented import DEMO_READER
from booklook.web.site import Site, last_url

PICTURE = Path(__file__).parents[1] / "docs/page.png"
WIDTHS = {"light": 960, "dark": 375}  # a laptop and a phone, side by side
HEIGHT = 720


def main() -> None:
    with demo_library(keep=False) as library:
        demo_list(library)
        token = Invitations(library.home, library.header().id).issue(DEMO_READER)
        command = [sys.executable, "-m", "booklook", "serve", "--port", "0"]
        environment = os.environ | {"BOOKLOOK_HOME": str(library.home), "NEO4J_URI": ""}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
            try:
                next(line for line in server.stderr if line.startswith("Serving "))
                photograph(Site(last_url(library.home)).link(token)).save(PICTURE, optimize=True)
            finally:
                server.terminate()


def photograph(link: str) -> Image.Image:
    picture, left = Image.new("RGB", (sum(WIDTHS.values()), HEIGHT)), 0
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS) as chromium:
        for scheme, width in WIDTHS.items():
            page = chromium.new_page(viewport={"width": width, "height": HEIGHT}, color_scheme=scheme)
            page.set_default_timeout(PATIENCE_MS)
            page.goto(link)
            page.get_by_role("button", name="Come in").click()
            page.get_by_role("heading", name="What to read next").wait_for()
            picture.paste(Image.open(BytesIO(page.screenshot(animations="disabled"))), (left, 0))
            left += width
    return picture.quantize()


if __name__ == "__main__":
    main()
