"""`python -m tools.web_pictures [DIRECTORY]` saves the page's home-screen icons and its preview."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

STATIC = Path(__file__).parent.parent / "doorserver" / "net" / "web" / "static"
_HOME_ICON = Path(__file__).with_name("home_icon.svg")
_PICTURES = (
    ("icon-192.png", _HOME_ICON, 192, 192),
    ("icon-512.png", _HOME_ICON, 512, 512),
    ("preview.png", STATIC / "logo.svg", 1200, 630),
)
_BODY = '<body style="margin:0; height:100vh; display:grid; align-items:end; background:#04041a">'


def _draw(page, source, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.set_content(_BODY + source.read_text())
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def _save(picture, path):
    """Median cut spends the palette on the sky and the sea, where bands would show."""
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=1).save(path, optimize=True)


def main(directory):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        page = browser.new_page()
        for name, source, width, height in _PICTURES:
            _save(_draw(page, source, width, height), directory / name)
        browser.close()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else STATIC)
