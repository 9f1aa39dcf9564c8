"""The Shah, the Bibi, the Sarbaz and the jester, each under a Persian arch, in the card's colour.

A figure is drawn about its own middle line, x = 0, and stands on the belt at y = 67.
"""

from tools.draw_deck.svg import (
    GOLD,
    INK,
    IVORY,
    OLD_GOLD,
    SKIN,
    STEEL,
    SUIT,
    at,
    beads,
    both_ways,
    disc,
    line,
    mirrored,
    path,
    star,
    tag,
)

ARCH = "M-29.5 67V30C-29.5 14-11 14 0 4.5C11 14 29.5 14 29.5 30V67"
LIPS = "#b3261e"


def court(figure: str) -> str:
    niche = path(ARCH, GOLD, fill_opacity=0.2, stroke=OLD_GOLD, stroke_width=1)
    outlined = tag(
        "g", figure, stroke=INK, stroke_width=0.6, stroke_linejoin="round", stroke_linecap="round"
    )
    return (
        both_ways(tag("g", niche, outlined, transform=at(64, 0)))
        + path("M6 67H94V73H6Z", GOLD)
        + beads("M10 70H91", SUIT, 2.2, 5)
        + path(star(50, 70, 7.5), GOLD, stroke=INK, stroke_width=0.6)
        + path(star(50, 70, 4.4, skip=3), SUIT)
    )


def eyes(y: float) -> str:
    """Almond eyes under arched brows, and the nose, as in Qajar portraits."""
    eye = (
        line("M1.6-2.4Q4.5-4.8 7.6-2.4", INK, 0.9),
        path("M2 .2Q4.5-2.2 7.2 0Q4.5 1.7 2 .2Z", IVORY, stroke_width=0.5),
        disc(4.5, -0.2, 0.9, INK),
    )
    return tag("g", mirrored(*eye), line("M-1.3 4Q0 5 1.3 4", INK, 0.6), transform=at(0, y))


def shah() -> str:
    return "".join(
        (
            path("M-27 67C-27 53-19 50-10 47H10C19 50 27 53 27 67Z", SUIT),
            mirrored(
                path("M10 47 16.5 49.2Q16 60 10 67H3Z", GOLD),
                beads("M13.3 51.5Q12.5 59 8 65", SUIT, 1.8, 3.6),
                path(star(21.3, 61, 3.4), GOLD, stroke="none"),
                path("M9 28H12Q14.5 33 14 37A4.5 4.5 0 1 1 8 43Z", IVORY),
            ),
            path("M-10 28H10V41Q0 52-10 41Z", SKIN),
            path("M-10 38Q-7 43 0 42.5Q7 43 10 38C12 50 7 58 0 62C-7 58-12 50-10 38Z", IVORY),
            line("M0 49V58M-3.8 48.5Q-4.2 53-3 56M3.8 48.5Q4.2 53 3 56", STEEL, 0.8),
            line("M-2 45Q0 46.2 2 45", LIPS, 1.2),
            mirrored(path("M0 41Q3 39.8 5 41.5Q7 43 9 41.5Q7 46.5 0 43.3Z", IVORY)),
            eyes(35.2),
            path("M-10 24C-10 12 10 12 10 24Z", SUIT),
            path("M-12 26-16 15.5-7.5 21 0 12 7.5 21 16 15.5 12 26Z", GOLD),
            path("M-12.3 25H12.3V29.5H-12.3Z", GOLD),
            beads("M-9 27.25H9.1", SUIT, 2, 4.5),
            path("M0 17 2.2 20.3 0 23.5-2.2 20.3Z", SUIT, stroke="none"),
            disc(0, 11, 1.8, IVORY),
            mirrored(disc(16, 15.5, 1.7, IVORY)),
        )
    )


def bibi() -> str:
    return "".join(
        (
            path("M0 18C13 18 15 28 16 37S22 56 25 67H-25C-22 56-17 46-16 37S-13 18 0 18Z", IVORY),
            mirrored(beads("M13.6 34C14.5 46 19.5 56 22.3 65", OLD_GOLD, 1.3, 3)),
            path("M-12 33C-12 17 12 17 12 33Q12 43 14 54H-14Q-12 43-12 33Z", INK),
            path("M-19 67C-19 56-14 52-5 50H5C14 52 19 56 19 67Z", SUIT),
            path("M-7.5 50.6H7.5Q7 58 0 62Q-7 58-7.5 50.6Z", GOLD),
            path("M-3.5 44H3.5Q3.5 49 5 50.4Q4 55 0 57Q-4 55-5 50.4Q-3.5 49-3.5 44Z", SKIN),
            beads("M-3.6 50.5Q0 55 3.8 50.3", IVORY, 1.5, 1.75),
            path("M0 26.5Q4 31 9.6 32.5C10.5 42 5 47 0 47S-10.5 42-9.6 32.5Q-4 31 0 26.5Z", SKIN),
            eyes(36),
            path("M-2.4 43Q-1 41.8 0 42.5Q1 41.8 2.4 43Q0 45.6-2.4 43Z", LIPS, stroke="none"),
            mirrored(
                disc(6, 40.3, 1.9, LIPS, fill_opacity=0.22, stroke="none"),
                path("M10.7 40.5 12.2 43.8 10.7 46 9.2 43.8Z", GOLD, stroke="none"),
            ),
            path(
                "M-12 27Q-12 21-9.5 19L-6 20.5Q-4.5 15 0 12Q4.5 15 6 20.5L9.5 19"
                "Q12 21 12 27Q0 21.5-12 27Z",
                GOLD,
            ),
            path("M0 15.8Q4.2 21 0 22Q-4.2 21 0 15.8Z", SUIT, stroke="none"),
            line("M12 64Q22 57 22.5 42", OLD_GOLD, 1.1),
            path(
                "M22.5 44C17 43 18 37 17.8 34.5L20.7 37 22.5 32.5 24.3 37 27.2 34.5"
                "C27 37 28 43 22.5 44Z",
                SUIT,
            ),
            path("M8 67Q9 61 14 60Q17.5 60.5 16 63.5L13.5 67Z", SKIN),
        )
    )


def sarbaz() -> str:
    return "".join(
        (
            path("M-25 67C-25 55-18 52-8 49H8C18 52 25 55 25 67Z", SUIT),
            path("M7 50.5 12.5 50.5-2 67H-9Z", GOLD),
            path("M-11 28H11L15 50Q0 56-15 50Z", STEEL),
            mirrored(beads("M11 37 13 49M10.3 43 10.7 50M7.5 47V51", INK, 0.9, 2.3)),
            path("M-9 28H9V38C9 44 4.5 48 0 48S-9 44-9 38Z", SKIN),
            eyes(35.5),
            line("M-1.6 44.7Q0 45.5 1.6 44.7", LIPS, 1),
            mirrored(path("M0 41.7Q2 40.5 4 41.7Q6 42.5 7.3 40.6Q6 45 0 42.7Z", INK)),
            path("M0 16C1 9 10 8 15 14Q17.5 17.5 16.5 22C13 15 6 13 0 16Z", SUIT),
            path("M-11.5 27C-11.5 19-3 18 0 11.5C3 18 11.5 19 11.5 27Z", STEEL),
            line("M0 15V26M-2.5 18.5Q-6 22-6 26M2.5 18.5Q6 22 6 26", INK, 0.4),
            path("M-12 26H12V30H-12Z", GOLD),
            beads("M-9 28H9.1", SUIT, 1.6, 3),
            path("M-22.8 35H-21.2V67H-22.8Z", GOLD),
            path("M-22 20.5Q-17 30-22 36Q-27 30-22 20.5Z", STEEL),
            path("M-24.5 36H-19.5V38H-24.5Z", SUIT),
            path("M-25 56Q-22 54-19 56V61Q-22 63-25 61Z", SKIN),
            path("M6.5 67A11.5 11.5 0 1 1 27.5 67Z", GOLD),
            path(star(17, 60.5, 5.8, skip=3), SUIT, stroke="none"),
        )
    )


def jester() -> str:
    """Talkhak, the fool of the court, with his belled cap and a frame drum."""
    return "".join(
        (
            path("M-25 67C-25 56-18 52-8 50H8C18 52 25 56 25 67Z", SUIT),
            path("M0 50H8C18 52 25 56 25 67H0Z", IVORY),
            path("M-8 48-19 56-9.5 55-8 62.5-3 57 0 63 3 57 8 62.5 9.5 55 19 56 8 48Z", GOLD),
            mirrored(
                disc(19.5, 57, 1.6, IVORY),
                path("M9 30Q14 33 12.5 37Q15 41 11 43Q8 43 8 39Z", INK),
            ),
            path("M-9.5 29H9.5V39C9.5 46 4.5 50.5 0 50.5S-9.5 46-9.5 39Z", SKIN),
            eyes(36.2),
            path("M-4.6 42.6Q0 44 4.6 42.6Q3.5 47.4 0 47.4T-4.6 42.6Z", IVORY, stroke=LIPS),
            mirrored(
                disc(6.6, 40.6, 2, LIPS, fill_opacity=0.3, stroke="none"),
                path("M2 27C4 15 19 11 23 25C18 20 13 21 11 28Z", SUIT),
                disc(23, 27, 2.2, GOLD),
            ),
            path("M-6.5 27Q-6 17 0 11.5Q6 17 6.5 27Z", IVORY),
            path("M0 17.5 2.4 21.5 0 25.5-2.4 21.5Z", SUIT, stroke="none"),
            disc(0, 10.5, 2.2, GOLD),
            path("M-11.5 26.5H11.5V30.5H-11.5Z", GOLD),
            beads("M-9 28.5H9.1", SUIT, 1.6, 3),
            disc(21, 44.5, 7, GOLD),
            disc(21, 44.5, 5, IVORY),
            path(star(21, 44.5, 3.4, skip=3), SUIT, stroke="none"),
            path("M19.5 50Q22.5 48.5 25 50.5L24.5 55Q22 56 20 54.5Z", SKIN),
        )
    )


FIGURES = {"K": shah, "Q": bibi, "J": sarbaz}
