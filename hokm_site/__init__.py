"""The Django project: settings, URLs, the server and backups."""

from games import released  # noqa: F401
