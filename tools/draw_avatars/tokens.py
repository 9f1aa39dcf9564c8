"""Things from a Persian home, for somebody who has chosen no face."""

from tools.draw_deck.svg import GOLD, INK, IVORY, beads, disc, line, mirrored, path, star

RED = "#b3261e"
GREEN = "#2f7d4f"
BLUE = "#24448f"
ORANGE = "#e2702a"


def pomegranate() -> str:
    return (
        path("M-4 20-7 10-2.5 13 0 8 2.5 13 7 10 4 20C24 23 24 54 0 54S-24 23-4 20Z", RED)
        + path("M3 27C16 29 16 47 3 49Q-3 38 3 27Z", IVORY)
        + beads("M4 32V46M8.5 35.5V43", RED, 3.6, 4.2)
        + line("M-13 35Q-12 28-7 26", IVORY, 1.6, opacity=0.6)
    )


def tea() -> str:
    return (
        path("M-20 49H20Q16 55 0 55T-20 49Z", BLUE)
        + path("M-11 20H11C10 30 6 31 7 36S13 50 5 50H-5C-13 50-8 41-7 36S-10 30-11 20Z", IVORY)
        + path(
            "M-9.7 26H9.7C8 31 6 32 7 36S13 50 5 50H-5C-13 50-8 41-7 36S-8 31-9.7 26Z", "#a8401a"
        )
        + line("M-10.5 21H10.5", GOLD, 2)
        + line("M-4 40Q-6 44-5 46", IVORY, 1.2, opacity=0.6)
        + line("M-3 16C-7 12 0 11-3 7M4 16C0 12 7 11 4 7", INK, 1, opacity=0.6)
    )


def cypress() -> str:
    return (
        path("M-2 48H2V56H-2Z", "#7a4a26")
        + path("M0 51C-19 50-13 28-4 16Q0 8 8 7Q4 11 6 18C13 32 17 50 0 51Z", GREEN)
        + line("M0 46V20M-7 39 0 45 7 39M-6 32 0 38 6 32M-4 26 0 31 4 26", GOLD, 1.2)
        + line("M-11 56H11", INK, 1.2)
    )


def paisley() -> str:
    return (
        path("M-1 55C-22 54-21 26-5 15Q8 6 17 16Q7 14 7 21C8 28 16 31 16 40Q15 54-1 55Z", BLUE)
        + beads("M3 18C-14 22-20 49-1 51C14 50 14 37 7 31Q2 26 3 18", GOLD, 2.2, 4.2)
        + path(star(-1, 39, 8), IVORY)
        + disc(-1, 39, 3, RED)
    )


def goldfish() -> str:
    return (
        path("M8 33Q15 20 25 21Q19 33 25 45Q15 46 8 33Z", RED)
        + path("M-10 24Q-3 13 6 19L3 27ZM-7 42Q-4 51 4 49L2 39Z", RED)
        + path("M-23 34C-15 18 4 20 12 33C4 46-15 48-23 34Z", ORANGE)
        + line("M-10 27Q-6 33-10 40M-2 29Q1 33-2 37M4 31Q6 33 4 35", IVORY, 1.2)
        + disc(-15.5, 32, 1.6, INK)
        + disc(-18, 19, 2, IVORY)
        + disc(-13, 13, 1.4, IVORY)
    )


def tulip() -> str:
    return (
        line("M0 36V56", GREEN, 2.4)
        + mirrored(path("M0 56Q3 41 18 38Q16 54 0 56Z", GREEN))
        + path("M0 8Q14 22 0 36Q-14 22 0 8Z", GOLD)
        + mirrored(path("M0 39C-2 26 4 16 14 13C10 22 18 37 0 39Z", RED))
    )
