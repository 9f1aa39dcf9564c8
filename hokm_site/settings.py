"""Settings. docs/operators/settings.md lists the variables that they read."""

from pathlib import Path

import platformdirs
from django.http.request import split_domain_port

from common.links import LOOPBACK
from games.rules.registry import FOLDERS
from hokm_site import environment

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates, static files and messages inside the package.
ASSETS_DIR = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
_DATA_DIR = environment.text("HOKM_DATA_DIR", platformdirs.user_data_dir("hokm"))
DATA_DIR = Path(_DATA_DIR).expanduser().absolute()

HOKM_PACE = environment.amount("HOKM_PACE", 1)
HOKM_RATE_LIMITS = environment.switch("HOKM_RATE_LIMITS", default=True)
HOKM_METRICS_TOKEN = environment.text("HOKM_METRICS_TOKEN")
REDIS_URL = environment.redis_url()
HOKM_REDIS_PREFIX = environment.text("HOKM_REDIS_PREFIX", "hokm")
HOKM_RUNNER = environment.switch("HOKM_RUNNER", default=True)

DEBUG = False
SECRET_KEY = environment.text("HOKM_SECRET_KEY") or environment.kept_secret_key(DATA_DIR)
ALLOWED_HOSTS = [*LOOPBACK, *environment.words("HOKM_ALLOWED_HOSTS")]

_SITE = environment.site_url()
HOKM_URL = _SITE.geturl() if _SITE else ""
# `serve` sets this on a home network, for invitations made in a browser on the server itself.
HOKM_NEARBY_URL = environment.text("HOKM_NEARBY_URL")
HOKM_PROXIES = environment.networks("HOKM_PROXIES", ["127.0.0.1", "::1"] if _SITE else [])
if _SITE:
    ALLOWED_HOSTS.append(split_domain_port(_SITE.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [HOKM_URL]
if _SITE and _SITE.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_SSL_HOST = _SITE.netloc
    # Preload lists want a year and are hard to leave, so joining is the operator's choice.
    SECURE_HSTS_PRELOAD = environment.switch("HOKM_HSTS_PRELOAD", default=False)
    SECURE_HSTS_SECONDS = (365 if SECURE_HSTS_PRELOAD else 180) * 24 * 60 * 60
    SILENCED_SYSTEM_CHECKS = ["security.W021"]  # It only says that preloading is off.
    SECURE_REDIRECT_EXEMPT = ["^metrics$"]

_MAIL = environment.email()
HOKM_EMAIL = bool(_MAIL)
if _MAIL:
    EMAIL_HOST, EMAIL_PORT = _MAIL["host"], _MAIL["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _MAIL["user"], _MAIL["password"]
    EMAIL_USE_SSL, EMAIL_USE_TLS = _MAIL["ssl"], _MAIL["tls"]
    EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text(
    "HOKM_EMAIL_FROM", f"hokm@{_SITE.hostname if _SITE else 'localhost'}"
)

# Without this, `casual` plays for every bot, and no hand can be reviewed.
WARM_UP_BOTS = True

HOKM_PUSH = environment.switch("HOKM_PUSH", default=True)
# A browser names the address of its own messages, so only these are believed. A * is one label.
PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://jmt17.google.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]

INSTALLED_APPS = [
    "hokm_site",
    "practice",
    "tournaments",
    "circles",
    "push",
    "games",
    *FOLDERS,
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]
MIDDLEWARE = [
    "hokm_site.server.middleware.add_policies",
    "hokm_site.server.health.answer_health_checks",
    "django.middleware.security.SecurityMiddleware",
    "hokm_site.server.middleware.admit_the_hosts_browser",
    "hokm_site.server.middleware.refuse_unservable",
    "django.middleware.gzip.GZipMiddleware",
    "hokm_site.server.static.StaticFiles",
    "push.middleware.follow_login",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "hokm_site.server.links.trim_links",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.keep_login",
    "accounts.middleware.follow_language",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "hokm_site.urls"
ASGI_APPLICATION = "hokm_site.asgi.application"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [Path(folder, "templates") for folder in (str(ASSETS_DIR), *FOLDERS.values())],
        "OPTIONS": {
            "environment": "hokm_site.jinja.environment",
            "context_processors": ["django.contrib.messages.context_processors.messages"],
        },
    },
    {
        # The admin alone needs Django's own template language.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    },
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# This carries notices between processes. Within one, `games.consumers.hub` does.
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            # The other Redis layer polls, and forgets a group's members after a day.
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": HOKM_REDIS_PREFIX},
        }
    }

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_FAILURE_VIEW = "hokm_site.errors.csrf_failure"
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest has no other way back in, and a table may wait for weeks.
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fa", "فارسی")]
LOCALE_PATHS = sorted((ASSETS_DIR / "locale").glob("*/"))
TIME_ZONE = environment.time_zone("HOKM_TIME_ZONE")

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "hokm_site.server.static.HashedStorage"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "hokm_site.server.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"brief": {"()": "hokm_site.server.outages.WithoutTraceback"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "hokm_site.server.supervisor": {"level": "INFO"},
        "django.request": {"level": "ERROR"},
        # Each of these is a refusal that its sender was told of, logged with a traceback.
        "django.security": {"level": "CRITICAL"},
        # It logs a traceback every second while Redis is away, which the relay reports once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
    },
}
