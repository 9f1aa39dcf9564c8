from django.apps import AppConfig


class PushConfig(AppConfig):
    name = "push"

    def ready(self) -> None:
        from games.presenters.history.export import ACCOUNT_EXTRAS
        from push import signals, subscriptions  # noqa: F401

        ACCOUNT_EXTRAS["notifications"] = subscriptions.data_of
