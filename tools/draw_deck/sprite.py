"""The sprite: a symbol for each card, the back, the suits and the other marks."""

from games.rules.cards import DECK, rank_of, suit_of
from tools.draw_deck.courts import FIGURES, court, jester
from tools.draw_deck.marks import CAP, CROWN, INDICES, LOGO, PIPS, SKY
from tools.draw_deck.svg import (
    CLOTH,
    DEEP_LAPIS,
    EDGE,
    GOLD,
    LAPIS,
    OLD_GOLD,
    PAPER,
    SUIT,
    SUIT_COLOURS,
    at,
    beads,
    both_ways,
    disc,
    inset,
    line,
    path,
    star,
    tag,
    use,
)

NAMESPACE = "http://www.w3.org/2000/svg"
INDEX_X = 16.5
# For each joker, the suit whose colour it has, and its pip.
JOKER_SIGNS = {"XR": ("H", "sun"), "XB": ("S", "moon")}
# For each numeral, the heights of its pairs of pips and of its single, central pips.
LAYOUTS = {
    "2": ((), (40, 100)),
    "3": ((), (35, 70, 105)),
    "4": ((38, 102), ()),
    "5": ((38, 102), (70,)),
    "6": ((35, 70, 105), ()),
    "7": ((35, 70, 105), (52.5,)),
    "8": ((35, 70, 105), (52.5, 87.5)),
    "9": ((31, 53, 87, 109), (70,)),
    "T": ((30, 59, 81, 110), (44, 96)),
}


def draw_sprite() -> str:
    parts = (
        tag("g", blank(), id="blank"),
        *(tag("path", id=f"pip-{suit}", d=outline) for suit, outline in PIPS.items()),
        *(tag("path", id=f"pip-{sign}", d=outline) for sign, outline in SKY.items()),
        tag("path", id="index-X", d=CAP, transform=at(INDEX_X, 21.5, 0.27)),
        tag("g", court(jester()), id="court-X"),
        *(index(rank) for rank in INDICES),
        *(tag("g", court(figure()), id=f"court-{rank}") for rank, figure in FIGURES.items()),
        tag("g", cartouche(), id="cartouche"),
        tag("g", halo(), id="halo"),
        tag("g", tile(), id="tile"),
    )
    symbols = (
        *(
            tag("symbol", face(card), id=card, viewBox="0 0 100 140")
            for card in (*DECK, *JOKER_SIGNS)
        ),
        tag("symbol", back(), id="back", viewBox="0 0 100 140"),
        *(square(suit, path(outline, SUIT)) for suit, outline in PIPS.items()),
        *(square(sign, use(f"pip-{sign}", fill=SUIT)) for sign in SKY),
        square("cap", path(CAP, SUIT)),
        square("crown", path(CROWN, SUIT)),
        square("star", path(LOGO, SUIT, fill_rule="evenodd")),
    )
    lines = ("", tag("defs", "\n".join(parts)), *symbols, "")
    return tag("svg", "\n".join(lines), xmlns=NAMESPACE) + "\n"


def draw_icon(corner_radius: int = 22) -> str:
    """The star stays inside the middle 80%, which a launcher's mask never cuts."""
    cloth = tag("rect", width=100, height=100, rx=corner_radius, fill=CLOTH)
    logo = path(LOGO, GOLD, fill_rule="evenodd", transform=at(50, 50, 0.72))
    return tag("svg", cloth, logo, xmlns=NAMESPACE, viewBox="0 0 100 100") + "\n"


def square(name: str, drawing: str) -> str:
    return tag("symbol", drawing, id=name, viewBox="-50 -50 100 100")


def blank() -> str:
    return inset(0.5, 8, PAPER, stroke=EDGE, stroke_width=1)


def index(rank: str) -> str:
    return line(
        INDICES[rank],
        SUIT,
        4.4 if rank == "T" else 4.8,
        id=f"index-{rank}",
        transform=at(INDEX_X, 21.5),
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def pip(suit: str, x: float, y: float, size: float) -> str:
    """Pips in the lower half point at the player opposite."""
    return use(f"pip-{suit}", transform=at(x, y, size / (-100 if y > 70 else 100)))


def face(card: str) -> str:
    rank = rank_of(card)
    colour, suit = JOKER_SIGNS.get(card, (suit_of(card), suit_of(card)))
    corners = both_ways(use(f"index-{rank}") + pip(suit, INDEX_X, 51.5, 23))
    usual = tag("g", middle(rank, suit), corners, display="var(--usual-face,inline)")
    large = tag("g", large_face(rank, suit), display="var(--large-face,none)")
    return use("blank") + tag("g", usual, large, color=SUIT_COLOURS[colour], fill=SUIT)


def large_face(rank: str, suit: str) -> str:
    """Nothing but the rank and the suit, for weak eyes and for cards that are drawn small."""
    return (
        use(f"index-{rank}", transform=at(-2.8, -6, 1.5))
        + pip(suit, 22, 65, 32)
        + use(f"pip-{suit}", transform=at(70, 110, 0.46))
    )


def middle(rank: str, suit: str) -> str:
    if rank in (*FIGURES, "X"):
        return use(f"court-{rank}")
    if rank == "A":
        return use("halo") + pip(suit, 50, 70, 36)
    pairs, singles = LAYOUTS[rank]
    size = 15.5 if pairs else 23
    places = [(x, y) for y in pairs for x in (41.7, 58.3)] + [(50, y) for y in singles]
    return use("cartouche") + "".join(pip(suit, x, y, size) for x, y in places)


def cartouche() -> str:
    """A panel keeps the pips that are counted apart from the large ones in the corners."""
    half = "M32 70V25C32 14 43 14 50 6C57 14 68 14 68 25V70"
    return both_ways(path(half, GOLD, fill_opacity=0.2, stroke=OLD_GOLD, stroke_width=0.8))


def halo() -> str:
    """The pointed medallion of a Persian book cover, with its pendants, around an ace."""
    half = "M29.5 70C29.5 47 44 47 50 34C56 47 70.5 47 70.5 70"
    return both_ways(
        path(half, GOLD, fill_opacity=0.2, stroke=OLD_GOLD, stroke_width=1)
        + path(star(50, 27, 5, skip=3), OLD_GOLD)
        + disc(50, 18.5, 1.3, OLD_GOLD)
    )


def tile() -> str:
    """Stars that touch at their points leave crosses between them: the star-and-cross tiling."""
    outline = path(star(0, 0, 10), DEEP_LAPIS, stroke=GOLD, stroke_width=0.7)
    return outline + path(star(0, 0, 3.6, skip=3), OLD_GOLD)


def back() -> str:
    tiles = (use("tile", x=x, y=y) for y in range(20, 121, 20) for x in range(20, 81, 20))
    return "".join(
        (
            use("blank"),
            inset(4, 5, LAPIS),
            inset(7.5, 2.5, "none", stroke=GOLD, stroke_width=0.9),
            *tiles,
            *(beads(f"M30 {y}H71", OLD_GOLD, 1.8, 20) for y in range(30, 111, 20)),
            path(star(50, 70, 28.28), LAPIS, stroke=GOLD, stroke_width=1.2),
            path(LOGO, GOLD, fill_rule="evenodd", transform=at(50, 70, 0.44)),
        )
    )
