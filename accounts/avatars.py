"""The pictures that a person can choose from. `tools.draw_avatars` draws them."""

from django.utils.translation import gettext_lazy as _

# Nobody's looks are guessed from a name: until they choose, a person has one of these.
_TOKENS = {
    "pomegranate": _("A pomegranate"),
    "tea": _("A glass of tea"),
    "cypress": _("A cypress"),
    "paisley": _("A paisley"),
    "goldfish": _("A goldfish"),
    "tulip": _("A tulip"),
}
AVATARS = {
    "long": _("A woman with long black hair"),
    "short": _("A man with short black hair"),
    "shawl": _("A woman in a turquoise shawl"),
    "beard": _("A man with a black beard"),
    "ringlets": _("A woman with curly hair"),
    "moustache": _("A man with a moustache"),
    "bob": _("A woman with glasses"),
    "curly": _("A young man with curly hair"),
    "plaits": _("A girl with plaits"),
    "tousled": _("A boy with brown hair"),
    "flower": _("A woman with a flower in her hair"),
    "glasses": _("A man with glasses"),
    "scarf": _("A grandmother in a white scarf"),
    "bald": _("A grandfather with glasses"),
    "bun": _("A grandmother with white hair"),
    "white": _("A grandfather with a white beard"),
    "coins": _("A woman with a headband of coins"),
    "cap": _("A man in a cap"),
    **_TOKENS,
}


def default_avatar(user_id: int) -> str:
    """Friends who arrive one after another get different ones."""
    return list(_TOKENS)[user_id % len(_TOKENS)]
