from django.apps import AppConfig


class PracticeConfig(AppConfig):
    name = "practice"

    def ready(self) -> None:
        from games import venues
        from games.presenters import home
        from practice import signals  # noqa: F401
        from practice.presenters.overview import home_section
        from practice.venue import AttemptKind

        venues.register(AttemptKind())
        home.SECTIONS.insert(0, home_section)
