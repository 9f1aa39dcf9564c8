"""Every avatar: the people's, which `accounts.avatars` lists, and the bots'."""

from tools.draw_avatars import portrait as p
from tools.draw_avatars import tokens
from tools.draw_avatars.portrait import portrait
from tools.draw_deck.svg import GOLD, INK, IVORY, SKIN, path, tag

FAIR, WHEAT, OLIVE, BROWN, DEEP = SKIN, "#ecc394", "#dba974", "#bd8455", "#96613c"
BLACK, DARK, CHESTNUT, HENNA = "#2b2422", "#48322a", "#744627", "#a04a26"
GREY, WHITE = "#aaa7a3", "#f1eee8"
RED, LAPIS, TEAL, PLUM = "#b3352b", "#27478f", "#1c7f80", "#743a6b"
GREEN, OCHRE, SLATE, FELT = "#3a7547", "#c98a26", "#4b5563", "#8a6239"
# The grounds are pale, so that dark hair stands out from them, and they from the cloth.
SAND, SKY, ROSE, MINT, LILAC, PEACH = (
    "#f3dc9b",
    "#b5d8e8",
    "#f0c0bb",
    "#bfe0c6",
    "#d3c6e8",
    "#f7caa0",
)


def woman(
    skin: str, hair: p.Hair, colour: str, dress: str, *extras: str, is_old: bool = False
) -> str:
    return portrait(skin, hair, colour, p.dress(dress), *extras, lipstick=True, is_old=is_old)


def elder(skin: str, hair: p.Hair, colour: str, clothes: str, *extras: str) -> str:
    return portrait(skin, hair, colour, clothes, *extras, is_old=True)


PEOPLE = {
    "long": (SAND, woman(WHEAT, p.LONG, BLACK, RED, p.earrings())),
    "short": (SKY, portrait(WHEAT, p.SHORT, BLACK, p.shirt(TEAL))),
    "shawl": (ROSE, woman(FAIR, p.COVERED, DARK, SLATE, p.shawl(TEAL))),
    "beard": (MINT, portrait(OLIVE, p.COMBED, BLACK, p.jumper(RED), p.beard(BLACK))),
    "ringlets": (PEACH, woman(BROWN, p.RINGLETS, BLACK, TEAL, p.earrings())),
    "moustache": (LILAC, portrait(WHEAT, p.SHORT, DARK, p.jacket(SLATE), p.moustache(DARK))),
    "bob": (SKY, woman(FAIR, p.BOB, CHESTNUT, PLUM, p.glasses())),
    "curly": (SAND, portrait(BROWN, p.CURLY, BLACK, p.jumper(GREEN))),
    "plaits": (MINT, woman(OLIVE, p.PLAITS, DARK, OCHRE)),
    "tousled": (ROSE, portrait(FAIR, p.TOUSLED, CHESTNUT, p.jumper(LAPIS))),
    "flower": (LILAC, woman(FAIR, p.WAVY, HENNA, GREEN, p.flower())),
    "glasses": (PEACH, portrait(OLIVE, p.COMBED, DARK, p.shirt(LAPIS), p.glasses())),
    "scarf": (SAND, woman(WHEAT, p.COVERED, GREY, PLUM, p.scarf(IVORY, RED), is_old=True)),
    "bald": (SKY, elder(WHEAT, p.BALD, GREY, p.jacket(FELT), p.moustache(GREY), p.glasses())),
    "bun": (ROSE, woman(FAIR, p.BUN, WHITE, LAPIS, p.glasses(PLUM), p.earrings(), is_old=True)),
    "white": (MINT, elder(BROWN, p.COMBED, WHITE, p.shirt(SLATE), p.beard(WHITE))),
    "coins": (SKY, woman(BROWN, p.LONG, BLACK, GREEN, p.coins(RED))),
    "cap": (
        PEACH,
        portrait(FAIR, p.BALD, DARK, p.jacket(GREEN), p.beard(CHESTNUT), p.flat_cap(SLATE)),
    ),
    "pomegranate": (SAND, tokens.pomegranate()),
    "tea": (MINT, tokens.tea()),
    "cypress": (PEACH, tokens.cypress()),
    "paisley": (ROSE, tokens.paisley()),
    "goldfish": (SKY, tokens.goldfish()),
    "tulip": (LILAC, tokens.tulip()),
}
BOTS = {
    "shirin": (ROSE, woman(FAIR, p.WAVY, BLACK, LAPIS, p.earrings())),
    "kaveh": (
        SAND,
        portrait(OLIVE, p.BALD, BLACK, p.jacket(RED), p.moustache(BLACK), p.felt_cap(FELT)),
    ),
    "pari": (MINT, woman(WHEAT, p.COVERED, WHITE, TEAL, p.scarf(RED), p.glasses(), is_old=True)),
    "nima": (SKY, portrait(FAIR, p.CURLY, DARK, p.shirt(OCHRE), p.glasses())),
    "mitra": (SAND, woman(OLIVE, p.FRINGE, BLACK, TEAL, p.earrings())),
    "bijan": (LILAC, elder(WHEAT, p.SHORT, WHITE, p.jacket(LAPIS), p.moustache(WHITE))),
    "laleh": (SKY, woman(BROWN, p.COVERED, BLACK, PLUM, p.shawl(OCHRE, IVORY))),
    "sohrab": (PEACH, portrait(WHEAT, p.TOUSLED, BLACK, p.jumper(TEAL), p.beard(BLACK))),
    "golnar": (MINT, woman(WHEAT, p.BUN, HENNA, RED, p.earrings())),
    "bahram": (ROSE, elder(OLIVE, p.BALD, GREY, p.shirt(GREEN), p.beard(GREY))),
    "ziba": (LILAC, woman(OLIVE, p.RINGLETS, CHESTNUT, GOLD, p.flower())),
    "farhad": (MINT, portrait(DEEP, p.COMBED, BLACK, p.shirt(PLUM), p.moustache(BLACK))),
}


def draw(ground: str, figure: str) -> str:
    return tag(
        "svg",
        path("M-32 0H32V64H-32Z", ground, stroke="none"),
        figure,
        xmlns="http://www.w3.org/2000/svg",
        viewBox="-29 3 58 58",
        fill_rule="evenodd",
        stroke=INK,
        stroke_width=0.8,
        stroke_linejoin="round",
        stroke_linecap="round",
    )


def draw_all() -> dict[str, str]:
    return {name: draw(*parts) for name, parts in (PEOPLE | BOTS).items()}


def stylesheet() -> str:
    heading = (
        "/* Written by tools/draw_avatars. In a push, a class weighs less than an address. */\n\n"
    )
    return heading + "".join(
        f'.is-{name}::before {{\n  background-image: url("../img/avatars/{name}.svg");\n}}\n'
        for name in PEOPLE | BOTS
    )
