"""Keep the Persian catalogues in step with the source: `python -m tools.messages [AREA ...]`.

It rewrites each area's .po file and compiles it. With --check it changes nothing, and fails on
a string that is untranslated, or a catalogue that is out of date.
"""

import argparse
import io
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from fnmatch import fnmatch
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf import settings
from django.utils.translation import templatize

from games.rules.registry import GAMES

ROOT = Path(__file__).resolve().parent.parent
# A file belongs to the first area that matches it.
AREAS = {
    **{name: (f"games/{name}/*",) for name in GAMES},
    "circles": ("circles/*", "templates/circles/*", "templates/admin/circles/*"),
    "tournaments": ("tournaments/*", "templates/tournaments/*", "templates/admin/tournaments/*"),
    "practice": ("practice/*", "templates/practice/*", "games/presenters/advice.py"),
    "push": ("push/*", "templates/push/*"),
    "server": ("hokm_site/*",),
    "admin": ("games/admin/*", "templates/admin/*", "*/admin.py", "*stats*", "*audit*"),
    "history": ("*history*", "*replay*", "*sharing*", "*uploads*"),
    "accounts": ("accounts/*", "templates/accounts/*", "*guide*", "*offline*"),
    "table": ("*",),
}
PACKAGES = (
    "accounts",
    "circles",
    "common",
    "games",
    "hokm_site",
    "practice",
    "push",
    "tournaments",
)
SOURCES = (
    *(f"{package}/**/*.py" for package in PACKAGES),
    *("templates/**/*.*", "games/*/templates/**/*.html"),
)
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
}
PLACEHOLDER = re.compile(r"%\((\w+)\)")


def sources(area: str) -> Iterator[Path]:
    for pattern in SOURCES:
        for path in sorted(ROOT.glob(pattern)):
            name = path.relative_to(ROOT).as_posix()
            owners = (key for key, globs in AREAS.items() if any(fnmatch(name, g) for g in globs))
            if next(owners) == area:
                yield path


def messages_in(path: Path) -> Iterator[Message]:
    source, method = path.read_text(encoding="utf-8"), "python"
    if path.suffix != ".py":
        if "templates/admin/" in path.as_posix():
            source = "\n".join(line.strip() for line in templatize(source).splitlines())
        else:
            method = "jinja2.ext:babel_extract"
    options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
    for _, text, _, context in extract(method, io.BytesIO(source.encode()), KEYWORDS, (), options):
        yield Message(text, context=context)


def folder_of(area: str) -> Path:
    own = ROOT / "games" / area / "locale" if area in GAMES else ROOT / "locale" / area
    return own / "fa" / "LC_MESSAGES"


def known_translations() -> dict[object, object]:
    """A string that several areas use has one translation, since Django merges them."""
    known: dict[object, object] = {}
    for other in sorted(AREAS, reverse=True):
        if (path := folder_of(other) / "django.po").exists():
            for message in read_po(io.BytesIO(path.read_bytes())):
                if is_translated(message):
                    known[message.context, message.id] = message.string
    return known


def is_translated(message: Message) -> bool:
    return all(message.string) if message.pluralizable else bool(message.string)


def build(area: str) -> Catalog:
    catalog, known = (
        Catalog(locale="fa", header_comment="# Model-written Persian."),
        known_translations(),
    )
    for path in sources(area):
        for message in messages_in(path):
            blank = ("", "") if message.pluralizable else ""
            string = known.get((message.context, message.id), blank)
            catalog.add(message.id, string, context=message.context)
    return catalog


def faults(catalog: Catalog) -> Iterator[str]:
    for message in list(catalog)[1:]:
        if not is_translated(message):
            yield f"untranslated: {message.id!r}"
        elif set(PLACEHOLDER.findall(str(message.id))) != set(
            PLACEHOLDER.findall(str(message.string))
        ):
            yield f"placeholders differ: {message.id!r}"


def rendered(catalog: Catalog) -> dict[str, bytes]:
    header = (
        'msgid ""\nmsgstr ""\n"Language: fa\\n"\n"Content-Type: text/plain; charset=utf-8\\n"\n'
    )
    header += '"Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n'
    body, compiled = io.BytesIO(), io.BytesIO()
    write_po(body, catalog, width=0, omit_header=True, no_location=True)
    text = f"{catalog.header_comment}\n{header}\n".encode() + body.getvalue()
    # A fixed date keeps the compiled file the same from run to run.
    stable = read_po(io.BytesIO(text))
    stable.creation_date = stable.revision_date = datetime(2026, 1, 1, tzinfo=UTC)
    write_mo(compiled, stable)
    return {"django.po": text, "django.mo": compiled.getvalue()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=", ".join(AREAS))
    parser.add_argument("--check", action="store_true")
    arguments = parser.parse_args()
    settings.configure()
    found = []
    # All are built before any is written, so that a string can move from one to another.
    for area, catalog in {area: build(area) for area in arguments.areas or AREAS}.items():
        found += [f"{area}: {fault}" for fault in faults(catalog)]
        for name, content in rendered(catalog).items():
            path = folder_of(area) / name
            if not arguments.check:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            elif not path.exists() or path.read_bytes() != content:
                found.append(f"{area}: {name} is out of date. Run `make messages`.")
    print("\n".join(found) or "Every string has its Persian.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
