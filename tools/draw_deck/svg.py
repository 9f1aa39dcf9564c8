"""The palette, and just enough SVG.

The site's content security policy forbids inline styles, and browsers lose gradients and clip
paths in an external sprite, so everything here is a plain shape with presentation attributes.
"""

import math

PAPER = "var(--paper,#fbf6e9)"
SUIT_COLOURS = {
    "S": "var(--suit-s,#1d1f27)",
    "H": "var(--suit-h,#b3261e)",
    "D": "var(--suit-d,#b3261e)",
    "C": "var(--suit-c,#1d1f27)",
}
SUIT = "currentColor"
EDGE = "#b9ad90"
INK = "#2a2320"
GOLD = "#d4a640"
OLD_GOLD = "#b3862c"
IVORY = "#fffdf6"
SKIN = "#f4d7b0"
STEEL = "#b8c2c8"
LAPIS = "#1b3474"
DEEP_LAPIS = "#122555"
CLOTH = "#14503f"


def tag(name: str, *children: str, **attributes: str | float) -> str:
    pairs = "".join(f' {key.replace("_", "-")}="{value}"' for key, value in attributes.items())
    return f"<{name}{pairs}>{''.join(children)}</{name}>" if children else f"<{name}{pairs}/>"


def path(outline: str, fill: str, **attributes: str | float) -> str:
    return tag("path", d=outline, fill=fill, **attributes)


def line(outline: str, colour: str, width: float, **attributes: str | float) -> str:
    return path(outline, "none", stroke=colour, stroke_width=width, **attributes)


def beads(outline: str, colour: str, size: float, step: float) -> str:
    return line(outline, colour, size, stroke_dasharray=f"0 {step}", stroke_linecap="round")


def disc(x: float, y: float, radius: float, fill: str, **attributes: str | float) -> str:
    return tag("circle", cx=x, cy=y, r=radius, fill=fill, **attributes)


def inset(margin: float, radius: float, fill: str, **attributes: str | float) -> str:
    """A rounded rectangle that lies `margin` inside the card's edge."""
    width, height = 100 - 2 * margin, 140 - 2 * margin
    return tag(
        "rect", x=margin, y=margin, width=width, height=height, rx=radius, fill=fill, **attributes
    )


def use(name: str, **attributes: str | float) -> str:
    return tag("use", href=f"#{name}", **attributes)


def at(x: float, y: float, scale: float = 1) -> str:
    return f"translate({x:g} {y:g})" + ("" if scale == 1 else f"scale({scale:g})")


def both_ways(drawing: str) -> str:
    """The drawing, and the same again for the player opposite."""
    return drawing + tag("g", drawing, transform="rotate(180 50 70)")


def mirrored(*drawing: str) -> str:
    return "".join(drawing) + tag("g", *drawing, transform="scale(-1 1)")


def star(x: float, y: float, radius: float, points: int = 8, skip: int = 2) -> str:
    """The outline of a star polygon. By default it is the khatam: two squares, one turned."""
    half_step = math.pi / points
    inner = radius * math.cos(skip * half_step) / math.cos((skip - 1) * half_step)
    corners = []
    for corner in range(2 * points):
        reach, angle = inner if corner % 2 else radius, corner * half_step
        corners += [x + reach * math.sin(angle), y - reach * math.cos(angle)]
    # Adding zero turns -0.0 into 0.0, whose sign would depend on the platform's sine.
    return "M" + " ".join(f"{round(value, 2) + 0:g}" for value in corners) + "Z"
