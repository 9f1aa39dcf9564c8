"""What the stylesheet lays on the table: the back of a small card, and the cloth's medallion."""

from tools.draw_deck.marks import LOGO
from tools.draw_deck.sprite import NAMESPACE
from tools.draw_deck.svg import GOLD, LAPIS, at, beads, disc, inset, line, path, star, tag


def draw_small_back() -> str:
    """The deck's back without its tiles, which would be a blur at the size of a thumbnail."""
    return picture(
        "0 0 100 140",
        inset(0, 9, "#e6dcc3"),
        inset(3.5, 6.5, LAPIS),
        inset(11, 2, "none", stroke=GOLD, stroke_width=1.6),
        path(LOGO, GOLD, fill_rule="evenodd", transform=at(50, 70, 0.56)),
        *(path(star(x, y, 6, skip=3), GOLD) for x in (26, 74) for y in (27, 113)),
    )


def draw_medallion() -> str:
    """The shamseh at the middle of a carpet: sixteen points round a khatam."""
    stars = star(0, 0, 99, 16, 3) + star(0, 0, 72, 16, 5) + star(0, 0, 44) + star(0, 0, 30, skip=3)
    drawing = (
        line(stars, GOLD, 0.7),
        disc(0, 0, 72, "none", stroke=GOLD, stroke_width=0.5),
        beads("M0-79a79 79 0 1 1-.1 0", GOLD, 2, 15.51),
    )
    return picture("-100 -100 200 200", tag("g", *drawing, opacity=0.17))


def picture(box: str, *drawing: str) -> str:
    return tag("svg", *drawing, xmlns=NAMESPACE, viewBox=box) + "\n"
