from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "hokm_site.accounts"

    def ready(self) -> None:
        from hokm_site.accounts import mail, middleware, staff  # noqa: F401
