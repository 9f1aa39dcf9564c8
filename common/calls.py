"""The link of a voice call, as it is pasted. Nothing here, or anywhere, fetches it."""

import re
from urllib.parse import urlsplit

from common.text import one_line

LONGEST_LINK = 500
_APPS = {
    "tg": "Telegram",
    "whatsapp": "WhatsApp",
    "sgnl": "Signal",
    "viber": "Viber",
    "skype": "Skype",
    "facetime": "FaceTime",
    "facetime-audio": "FaceTime",
    "zoommtg": "Zoom",
    "zoomus": "Zoom",
    "msteams": "Teams",
    "discord": "Discord",
}
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)+")
_BARE_LINK = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?(/\S*)?")
_LINK = re.compile(rf"(?<![^\s(«“])(?:https?://|(?:{'|'.join(_APPS)}):)\S+", re.IGNORECASE)


def link_in(pasted: str) -> str | None:
    """Call apps share a sentence around their link, and people type one without its scheme."""
    text = one_line(pasted)
    found = _LINK.search(f"https://{text}" if _BARE_LINK.fullmatch(text) else text)
    link = found[0].rstrip(".,;)،؛»”") if found else ""
    return link if len(link) <= LONGEST_LINK and destination(link) else None


def destination(link: str) -> str:
    """The host or the app that a link opens, or "" if a browser could read it as another."""
    try:
        parts = urlsplit(link)
        # Letters of other scripts could pass for a well-known host's.
        host = (parts.hostname or "").encode("idna").decode()
    except ValueError:
        return ""
    if parts.scheme not in ("http", "https"):
        return _APPS.get(parts.scheme, "") if link.partition(":")[2].strip("/") else ""
    is_plain = _HOST.fullmatch(host) and not {"@", "\\"} & set(parts.netloc)
    return host if is_plain else ""
