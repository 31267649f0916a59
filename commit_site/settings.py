"""Settings. docs/running.md describes the four environment variables that steer them."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import to_language

from commit_site import data_folder, database_url

DATA_DIR = data_folder.location()
PUBLIC_URL = os.environ.get("COMMIT_PUBLIC_URL", "").strip().rstrip("/").lower()
DATABASE_URL = os.environ.get("DATABASE_URL", "").strip()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
SECRET_KEY = os.environ.get("COMMIT_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
ROOT_URLCONF = "commit_site.urls"
WSGI_APPLICATION = "commit_site.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"

LANGUAGE_CODE = "en"
# A compiled catalogue is all that a language needs. The chooser has their names from Babel.
_CATALOGUES = sorted(_PACKAGE.parent.glob("scoring/locale/*/LC_MESSAGES/django.mo"))
_CODES = [LANGUAGE_CODE, *(to_language(path.parents[1].name) for path in _CATALOGUES)]
LANGUAGES = [(code, code) for code in _CODES]
# Cookies ignore the port, so Django's own name would be shared with other sites on a laptop.
LANGUAGE_COOKIE_NAME = "commit_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 60 * 60  # the longest that browsers allow
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"

INSTALLED_APPS = [
    "commit_site",
    "scoring",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    # Above all that can refuse a request, so that a refusal is in the reader's language.
    "django.middleware.locale.LocaleMiddleware",
    "commit_site.middleware.PageHeaders",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "commit_site.middleware.WholeBodies",
    "commit_site.middleware.PagesForPosts",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "commit_site.middleware.Refusals",
    "commit_site.middleware.StorageFaults",
]

# template_partials is no installed app, because as one it would import the whole admin site.
_LOADERS = [
    ("django.template.loaders.cached.Loader", ["django.template.loaders.filesystem.Loader"])
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("template_partials.loader.Loader", _LOADERS)],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "django_htmx.templatetags.django_htmx",
                "template_partials.templatetags.partials",
                "scoring.templatetags.scores",
                "scoring.templatetags.players",
                "scoring.templatetags.phone",
                "scoring.templatetags.languages",
                "scoring.templatetags.navigation",
            ],
            "context_processors": [
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

DATABASE_FILE = DATA_DIR / "commit.sqlite3"
_database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATABASE_FILE,
    "OPTIONS": {
        # IMMEDIATE, or two keepers deadlock on the upgrade to a write lock.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": (
            # FULL puts a round on disk before it is acknowledged.
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            # On macOS a plain fsync leaves it in the drive's cache.
            "PRAGMA fullfsync=ON;"
            # An erased table is overwritten.
            "PRAGMA secure_delete=ON"
        ),
    },
}
if DATABASE_URL:
    _database = database_url.parse(DATABASE_URL)
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
# `serve` collects, hashes and compresses. Anything else, runserver too, reads the sources.
COLLECTED_STATIC = "COMMIT_COLLECTED_STATIC" in os.environ
if COLLECTED_STATIC:
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {"staticfiles": {"BACKEND": "commit_site.assets.ModuleStorage"}}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not COLLECTED_STATIC
WHITENOISE_MIMETYPES = {".webmanifest": "application/manifest+json"}

MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

CSRF_COOKIE_NAME = "commit_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "commit_site.errors.csrf_failure"
# no-referrer would fail the CSRF check of plain form posts.
SECURE_REFERRER_POLICY = "same-origin"

if PUBLIC_URL:
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme != "https" or not _public.hostname or _public.path:
        raise ImproperlyConfigured(
            "COMMIT_PUBLIC_URL must be an https:// address with no path, "
            "such as https://commit.example.org."
        )
    # Loopback is for health checks. Links are made from PUBLIC_URL, never from the request.
    ALLOWED_HOSTS = [_public.hostname, "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    MIDDLEWARE.insert(0, "commit_site.proxy_check.explain_missing_header")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    # A laptop's address changes between evenings.
    ALLOWED_HOSTS = ["*"]
    # Browsers ignore this header over plain HTTP, and complain of it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "secretless": {
            "class": "commit_site.logs.SecretlessFormatter",
            "format": "%(asctime)s %(levelname)s %(message)s",
        }
    },
    "filters": {"quiet": {"()": "commit_site.logs.NotASilentPhone"}},
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "formatter": "secretless",
            "filters": ["quiet"],
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": ["stderr"], "level": "INFO", "propagate": False},
        # waitress warns of every request that waits for a thread.
        "waitress.queue": {"level": "ERROR"},
        # At home a mistyped round is no news, and would scroll the QR code away.
        "django.request": {"level": "WARNING" if PUBLIC_URL else "ERROR"},
    },
}
