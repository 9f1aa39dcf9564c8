"""The Django project: settings, URLs, the server and accounts."""
