"""Draws the picture that a chat app shows of each game's links: `python -m tools.draw_previews`.

It has no words, so it serves every language. The picture of a match's result is drawn on it too.
"""

import math
import os
import shutil
from pathlib import Path

import django
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
WIDTH, HEIGHT = 1200, 630
GOLD = "#dcb765"


def star(x: float, y: float, radius: float) -> str:
    """The eight-pointed star of Persian tilework."""
    corners = ((radius * (0.765 if step % 2 else 1), step * math.pi / 8) for step in range(16))
    points = " ".join(
        f"{x + far * math.cos(angle):.1f},{y + far * math.sin(angle):.1f}" for far, angle in corners
    )
    return f'<polygon points="{points}"/>'


def fan(cards: tuple[str, ...]) -> str:
    """It keeps to the middle, since some apps cut a square out of the picture."""
    return "".join(
        f'<g transform="rotate({(place - (len(cards) - 1) / 2) * 9} 600 1150)" filter="url(#lift)">'
        f'<use href="#{card}" x="475" y="104" width="250" height="350"/></g>'
        for place, card in enumerate(cards)
    )


def picture(cards: tuple[str, ...]) -> str:
    return f"""<svg width="{WIDTH}" height="{HEIGHT}" style="position:fixed;inset:0">
      <radialGradient id="felt" r="0.7"><stop stop-color="#24795f"/>
        <stop offset="1" stop-color="#114435"/></radialGradient>
      <radialGradient id="fade" r="0.62"><stop offset="0.35"/>
        <stop offset="1" stop-color="#fff"/></radialGradient>
      <mask id="edges"><rect width="100%" height="100%" fill="url(#fade)"/></mask>
      <pattern id="tiles" x="15" width="90" height="90" patternUnits="userSpaceOnUse">
        <g fill="none" stroke="{GOLD}" stroke-width="1.5">{star(45, 45, 45)}{star(45, 45, 20)}</g>
      </pattern>
      <filter id="lift" x="-30%" y="-30%" width="160%" height="160%">
        <feDropShadow dy="6" stdDeviation="10" flood-opacity="0.4"/></filter>
      <rect width="100%" height="100%" fill="url(#felt)"/>
      <rect width="100%" height="100%" fill="url(#tiles)" mask="url(#edges)" opacity="0.25"/>
      {fan(cards)}
    </svg>"""


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from games.presenters.faces import FACES

    deck = (ROOT / "static" / "img" / "deck.svg").read_text()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for name, face in FACES.items():
            page.set_content(deck + picture(face.showcase))
            page.screenshot(
                path=ROOT / "games" / name / "static" / name / "preview.jpg", quality=86
            )


if __name__ == "__main__":
    main()
