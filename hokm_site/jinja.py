"""The site's templates are Jinja, since a table is rendered for every viewer on every move."""

import re
from collections.abc import Callable, Hashable, MutableMapping
from functools import cache, lru_cache
from typing import Any

import jinja2
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django_htmx.jinja import htmx_script
from markupsafe import Markup

from accounts.avatars import AVATARS
from common import text
from common.links import public_url
from games.presenters import art, words

# For each macro. It is more than the viewers whom one process can serve.
MOST_MEMOIZED = 4096


class SiteLoader(jinja2.FileSystemLoader):
    """Leaves `admin/` to Django's own engine."""

    def get_source(self, environment: jinja2.Environment, template: str) -> Any:
        if template.startswith("admin/"):
            raise jinja2.TemplateNotFound(template)
        source, *origin = super().get_source(environment, template)
        # A table is pushed on every move, so its indentation is not sent.
        if template.startswith("table/") or template.endswith("/table.html"):
            source = re.sub(r"(?m)^ +", "", source)
        return source, *origin


class Environment(jinja2.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Every render and import reads all of these, and a dict is quicker than the default."""
        return self.globals | dict(d or {})


def gettext(message: str, /, **names: object) -> Markup:
    """The templates' `_`. The message is trusted as HTML, and the names are escaped."""
    language = translation.get_language()
    return _translated(message, language) % names if names else _whole(message, language)


@cache
def _whole(message: str, language: str) -> Markup:
    return _translated(message, language) % {}


@cache
def _translated(message: str, language: str) -> Markup:
    return Markup(translation.gettext(message))


def memoize(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """For an imported macro that reads only its arguments. A move changes few parts of a table."""

    @lru_cache(MOST_MEMOIZED, typed=True)
    def rendered(language: str, *args: Hashable) -> Markup:
        return macro(*args)

    return lambda *args: rendered(translation.get_language(), *args)


def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@jinja2.pass_context
def readers_digits(context: object, value: object) -> str:
    """Taking the context stops Jinja from fixing `1 | n` in the first reader's language."""
    return text.digits(value)


def environment(**options: Any) -> jinja2.Environment:
    options |= {
        "loader": SiteLoader(options["loader"].searchpath),
        "undefined": jinja2.StrictUndefined,
    }
    env = Environment(
        **options, extensions=["jinja2.ext.i18n"], trim_blocks=True, lstrip_blocks=True
    )
    env.install_gettext_translations(translation, newstyle=True)  # type: ignore[attr-defined]
    env.policies["ext.i18n.trimmed"] = True
    env.globals |= {
        "_": gettext,
        "memoize": memoize,
        "url": url,
        "public_url": public_url,
        "static": cache(static),
        "language": translation.get_language,
        "is_rtl": translation.get_language_bidi,
        "languages": settings.LANGUAGES,
        "htmx_script": htmx_script,
        "words": words,
        "card": art.card,
        "held_card": art.held_card,
        "held_cards": art.held_cards,
        "backs": art.backs,
        "stars": art.stars,
        "picture": art.picture,
        "mark": art.mark,
        "chips": art.chips,
        "icon": art.icon,
        "portrait": art.portrait,
        "avatars": AVATARS,
    }
    env.filters |= {"n": readers_digits, "day": text.day, "bdi": text.isolated}
    return env
