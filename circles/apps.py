from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class CirclesConfig(AppConfig):
    name = "circles"
    verbose_name = _("Circles")

    def ready(self) -> None:
        from circles import signals  # noqa: F401
        from circles.presenters.home import home_section
        from circles.services import reminders  # noqa: F401
        from circles.venue import CircleKind
        from games import venues
        from games.presenters.home import SECTIONS

        venues.register(CircleKind())
        SECTIONS.append(home_section)
