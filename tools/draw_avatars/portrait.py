"""A head and shoulders from parts, in the manner of the deck's court cards.

It is drawn about its middle line, x = 0, in a square of 64. The eyes are at y = 30.
"""

from collections.abc import Callable
from typing import NamedTuple

from tools.draw_deck.svg import GOLD, INK, IVORY, at, beads, disc, line, mirrored, path, tag

LIPS = "#9c3730"
FACE = "M-13 27C-13 9 13 9 13 27V32C13 42 6.5 48 0 48S-13 42-13 32Z"


class Hair(NamedTuple):
    """What lies behind the head, and what lies over the brow. Each takes a colour."""

    behind: Callable[[str], str]
    front: Callable[[str], str]
    shows_ears: bool = True


def shape(outline: str) -> Callable[[str], str]:
    return lambda colour: path(outline, colour) if outline else ""


def curls(*spots: tuple[float, float, float]) -> Callable[[str], str]:
    """Round locks on both sides, with one outline around them all."""

    def draw(colour: str) -> str:
        locks = mirrored(*(tag("circle", cx=x, cy=y, r=radius) for x, y, radius in spots))
        return tag("g", locks, stroke_width=1.6) + tag("g", locks, fill=colour, stroke="none")

    return draw


def _plaits(colour: str) -> str:
    links = (tag("ellipse", cx=14.5, cy=y, rx=3.6, ry=4, fill=colour) for y in (56, 50, 44, 38))
    return mirrored(*links) + path("M-16 34C-22 0 22 0 16 34Z", colour)


def _bun(colour: str) -> str:
    return disc(0, 9, 6.5, colour) + path("M-14 33C-24 2 24 2 14 33Z", colour)


_BARE = shape("")
_PARTED = shape("M0 15Q-4 23-13.5 27C-17 5 17 5 13.5 27Q4 23 0 15Z")
_SWEPT = shape("M5 16Q-2 24-13.5 26C-17 5 17 5 13.5 28Q7 23 5 16Z")
SHORT = Hair(_BARE, shape("M-13 30C-20 14-10 7 0 8C12 5 20 15 13 30L11 21Q9 19 7 17Q-2 21-11 20Z"))
COMBED = Hair(_BARE, shape("M-13 30C-20 1 20 1 13 30L11 23Q11 16 6 16Q0 18-6 16Q-11 16-11 23Z"))
TOUSLED = Hair(
    _BARE,
    shape(
        "M-13 30Q-19 17-12 11L-13 8-7 8-4 5 1 7 7 6C16 9 18 19 13 30"
        "L11 20 6 22 4 18-2 22-4 19-11 22Z"
    ),
)
BALD = Hair(_BARE, lambda colour: mirrored(path("M13 31Q18 22 11 17Q10 24 13 31Z", colour)))
CURLY = Hair(
    _BARE, curls((13, 22, 3.2), (11.5, 16, 4.4), (6.5, 12, 4.6), (0, 11.5, 5), (4.5, 16, 3.6))
)
LONG = Hair(
    shape("M-16 26C-18 1 18 1 16 26C16 38 23 46 18 58H-18C-23 46-16 38-16 26Z"), _PARTED, False
)
WAVY = Hair(
    shape(
        "M-16 24C-17 2 17 2 16 24C22 32 16 36 21 43Q24 53 12 54"
        "H-12Q-24 53-21 43C-16 36-22 32-16 24Z"
    ),
    _SWEPT,
    False,
)
BOB = Hair(shape("M-17 28C-19 1 19 1 17 28Q21 46 11 47H-11Q-21 46-17 28Z"), _SWEPT, False)
FRINGE = Hair(BOB.behind, shape("M-14 23C-14 5 14 5 14 23Q0 20-14 23Z"), False)
RINGLETS = Hair(
    curls((0, 11, 7), (9, 13, 7), (15, 21, 6), (17, 30, 6), (16, 39, 5.5), (11, 45, 5)),
    curls((12, 22, 3), (8.5, 17, 4), (3, 15, 4)),
    False,
)
PLAITS = Hair(_plaits, _PARTED, False)
BUN = Hair(_bun, _PARTED)
COVERED = Hair(_BARE, _PARTED, False)


def moustache(colour: str) -> str:
    return path("M0 38Q5 36 8.5 41.5Q3 42.5 0 40.2Q-3 42.5-8.5 41.5Q-5 36 0 38Z", colour)


def beard(colour: str) -> str:
    outline = (
        "M-13 30C-15 45-7 52 0 52S15 45 13 30Q11 38 7 39Q3 36.5 0 38Q-3 36.5-7 39Q-11 38-13 30Z"
    )
    return path(outline, colour) + path("M-4.2 41.2Q0 42 4.2 41.2Q0 46.5-4.2 41.2Z", IVORY)


def glasses(colour: str = INK) -> str:
    lens = disc(6, 30.5, 4.8, "none")
    frame = mirrored(lens, line("M0 29.5H1.2M10.8 29.5H13", colour, 1.1))
    return tag("g", frame, stroke=colour, stroke_width=1.1)


def earrings() -> str:
    return mirrored(disc(14, 38, 2, GOLD))


def scarf(colour: str, trim: str = GOLD) -> str:
    """Knotted under the chin."""
    opening = "M0 13C-10 13-13 22-13 32S-6 48 0 48 13 42 13 32 10 13 0 13Z"
    return (
        mirrored(path("M0 51Q9 53 10 63Q1 61 0 51Z", colour))
        + path(f"M0 6C16 6 19 20 18 33S9 51 0 52C-9 51-17 46-18 33S-16 6 0 6Z{opening}", colour)
        + beads("M-15 37C-17 20-12 9.5 0 9.5S17 20 15 37", trim, 1.7, 4)
        + disc(0, 52, 2.6, colour)
    )


def shawl(colour: str, trim: str = GOLD) -> str:
    """Loose, and thrown over one shoulder."""
    opening = "M0 12C-11 12-14 22-13.5 32S-6 49 0 49 13 42 13.5 32 11 12 0 12Z"
    outline = "M0 6C17 6 18 22 19 36Q19 46 25 54Q10 66-8 61Q-22 55-19 36C-18 22-17 6 0 6Z"
    return (
        path(outline + opening, colour)
        + line("M-15 44Q-5 59 17 46", INK, 0.6)
        + beads("M-14 52Q0 64 21 53", trim, 1.8, 4)
    )


def felt_cap(colour: str) -> str:
    return path("M-14 21C-17-1 17-1 14 21Q0 17-14 21Z", colour)


def flat_cap(colour: str) -> str:
    crown = path("M-14 22C-24 4 24 4 14 22Z", colour)
    return crown + path("M-14.5 22Q0 13 14.5 22Q0 24-14.5 22Z", colour)


def coins(colour: str) -> str:
    band = path("M-15 21C-16 2 16 2 15 21Q0 12-15 21Z", colour)
    return band + beads("M-12 20.5Q0 13.5 12.5 20.8", GOLD, 3, 4.2)


def flower() -> str:
    petals = beads("M13 14.5A2.6 2.6 0 1 0 13.01 14.5", IVORY, 3.6, 3.27)
    return petals + disc(13, 17.1, 1.6, GOLD, stroke="none")


def _collar(colour: str) -> str:
    return mirrored(path("M0 56 6 49 10 52 6 60Z", colour))


def shirt(colour: str) -> str:
    return _shoulders(colour) + _collar(IVORY)


def jacket(colour: str) -> str:
    front = path("M-7 50 0 55 7 50 4 65H-4Z", IVORY)
    return _shoulders(colour) + front + mirrored(path("M7 49 13 53 9 58 10 60 3 65Z", colour))


def jumper(colour: str) -> str:
    return _shoulders(colour) + path("M-6 50Q0 56 6 50L9 51Q0 62-9 51Z", GOLD)


def dress(colour: str) -> str:
    return _shoulders(colour) + beads("M-10 54Q0 65 10.5 53.5", GOLD, 2.2, 3.6)


def _shoulders(colour: str) -> str:
    return path("M-27 65C-26 54-16 53-6 50Q0 60 6 50C16 53 26 54 27 65Z", colour)


def _features(brows: str, *, is_old: bool, has_lashes: bool) -> str:
    eye = (
        line("M2.6-3.8Q6-6.2 9.4-3.6", brows, 1.1 if has_lashes else 1.7),
        path("M2.8 .8Q5.8-3 9 .4Q6 2.6 2.8 .8Z", IVORY, stroke_width=0.4),
        disc(5.8, 0, 1.6, INK, stroke="none"),
        line("M2.8 .6Q5.8-3 9 .2" + ("L10.2-.6" if has_lashes else ""), INK, 1),
        disc(8.4, 7, 2.8, LIPS, stroke="none", opacity=0.2 if has_lashes else 0.1),
        line("M4.5 3.2Q7 4 9.5 2.4M5 8Q6.8 9.5 6.8 12", INK, 0.4, opacity=0.6) if is_old else "",
    )
    nose = line("M-2 6Q0 7.6 2 6", INK, 0.8)
    return tag("g", mirrored(*eye), nose, transform=at(0, 30))


def portrait(
    skin: str,
    hair: Hair,
    colour: str,
    clothes: str,
    *extras: str,
    lipstick: bool = False,
    is_old: bool = False,
) -> str:
    smile = (
        path("M-4.4 40.4Q0 41.4 4.4 40.4Q0 46-4.4 40.4Z", IVORY, stroke=LIPS, stroke_width=1.1)
        if lipstick
        else line("M-4.4 41.2Q0 45.2 4.4 41.2", "#6e2a22", 1.2)
    )
    return "".join(
        (
            hair.behind(colour),
            path("M-5.5 44V50L-8 52V60H8V52L5.5 50V44Z", skin),
            clothes,
            mirrored(tag("ellipse", cx=13.4, cy=32, rx=2.4, ry=3.6, fill=skin))
            if hair.shows_ears
            else "",
            path(FACE, skin),
            _features("#6b625b" if is_old else INK, is_old=is_old, has_lashes=lipstick),
            smile,
            hair.front(colour),
            *extras,
        )
    )
