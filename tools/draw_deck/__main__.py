import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from tools.draw_deck.cloth import draw_medallion, draw_small_back
from tools.draw_deck.sprite import draw_icon, draw_sprite

IMAGES = Path(__file__).resolve().parents[2] / "static" / "img"


def main() -> None:
    (IMAGES / "deck.svg").write_bytes(draw_sprite().encode())
    (IMAGES / "icon.svg").write_bytes(draw_icon().encode())
    (IMAGES / "back.svg").write_bytes(draw_small_back().encode())
    (IMAGES / "medallion.svg").write_bytes(draw_medallion().encode())
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        # Launchers cut their own corners.
        page.set_content(f"<body style='margin:0'>{draw_icon(corner_radius=0)}")
        for size in (192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=IMAGES / f"icon-{size}.png")


if __name__ == "__main__":
    main()
