from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from circles.presenters import evening
        from games import venues
        from games.presenters import home
        from tournaments import signals  # noqa: F401
        from tournaments.presenters.lists import circle_section, home_section
        from tournaments.venue import TournamentKind

        venues.register(TournamentKind())
        home.SECTIONS.append(home_section)
        evening.SECTIONS.append(circle_section)
