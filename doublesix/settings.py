"""The one settings file. What an owner can change comes from the environment: docs/running.md."""

import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from doublesix import environment as env
from engine.arena import Limits
from engine.arena.limits import MB
from engine.errors import DominoError

PACKAGE = Path(__file__).resolve().parent
DATA_FOLDER = env.data_folder(os.environ.get("DOUBLESIX_DATA", ""))
SECRET_KEY = env.secret("DOUBLESIX_SECRET_KEY") or env.secret_key(DATA_FOLDER)

SITE_URL = env.read("DOUBLESIX_URL", env.site_url, "look like https://dominoes.example.org") or ""
_site = urlsplit(SITE_URL)
_host = _site.netloc.removesuffix(f":{_site.port}")
# A laptop in a hall answers to whatever address the network gives it.
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if SITE_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
IS_HTTPS = _site.scheme == "https"
PROXIES = env.count("DOUBLESIX_PROXIES", 1 if IS_HTTPS else 0)
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = IS_HTTPS
SECURE_SSL_HOST = _site.netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if IS_HTTPS else 0
# Binding a club's other subdomains to HTTPS, for good, is not this site's decision.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

_email = env.read("EMAIL_URL", env.email, "look like smtp+tls://user:password@host:587, in ASCII")
SENDS_EMAIL = bool(_email)
if _email:
    if not SITE_URL:
        raise ImproperlyConfigured("EMAIL_URL needs DOUBLESIX_URL, for the links in its messages")
    vars().update(_email)
    _sender = env.read("DOUBLESIX_EMAIL_FROM", env.sender, "look like club@example.org")
    DEFAULT_FROM_EMAIL = _sender or f"doublesix@{_host}"
    EMAIL_TIMEOUT = 10

_database: dict[str, Any] = env.read(
    "DATABASE_URL", env.database, "look like postgres://user:password@host/name"
) or {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_FOLDER / "doublesix.sqlite3"}
if _database["ENGINE"].endswith("sqlite3"):
    # A deferred transaction that finds the database busy fails at once, whatever the timeout.
    _options = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
else:
    _options = {"connect_timeout": 5}
_database["OPTIONS"] = _options | _database.get("OPTIONS", {})
# Behind PgBouncer, a cursor that outlives its transaction is on another server connection.
_defaults = {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, "DISABLE_SERVER_SIDE_CURSORS": True}
DATABASES = {"default": _defaults | _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = env.read("REDIS_URL", env.redis_url, "look like redis://host:6379/0") or ""
if REDIS_URL:
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "global_keyprefix": "doublesix:",
        "ack_emulation": False,  # A job whose message is lost is sent again when its lease ends.
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "health_check_interval": 5,
        "max_retries": 0,
    }
else:
    CELERY_BROKER_URL = "memory://localhost"
    CELERY_BROKER_TRANSPORT = "doublesix.worker.embedded:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
if REDIS_URL.startswith("rediss://"):  # Left to itself, Kombu would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required", "ssl_check_hostname": True}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_TIME_LIMIT = 3600
# With these three, a worker takes a message only when it has a process free for it.
CELERY_TASK_ACKS_LATE = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_PREFETCH_COUNT_REDUCTION = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = CELERY_WORKER_SEND_TASK_EVENTS = bool(REDIS_URL)
CELERY_WORKER_LOG_FORMAT = _LOG_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# Windows cannot fork, and on macOS a forked process can crash in the system's libraries.
CELERY_WORKER_POOL_START_METHOD = "fork" if sys.platform == "linux" else "spawn"
CELERY_WORKER_LOST_WAIT = 1
CELERY_WORKER_PROC_ALIVE_TIMEOUT = 60

SIGN_UP_IS_OPEN = env.choice("DOUBLESIX_SIGN_UP", "open", "closed") == "open"
WHO_STARTS_LEAGUES = env.choice("DOUBLESIX_LEAGUES", "organisers", "anyone", "owner")
WHO_SUBMITS_BOTS = env.choice("DOUBLESIX_BOTS", "anyone", "organisers", "owner")
UNCONFINED_BOTS = env.choice("DOUBLESIX_UNCONFINED_BOTS", "no", "yes") == "yes"
ROOMS_ARE_ON = env.choice("DOUBLESIX_ROOMS", "on", "off") == "on"
QUOTA_ROOMS = env.count("DOUBLESIX_QUOTA_ROOMS", 2000)
QUOTA_UPLOADS = env.count("DOUBLESIX_QUOTA_UPLOADS", 50)
QUOTA_BOTS = env.count("DOUBLESIX_QUOTA_BOTS", 20)
QUOTA_QUEUED = env.count("DOUBLESIX_QUOTA_QUEUED", 20)
QUOTA_MB = env.count("DOUBLESIX_QUOTA_MB", 500)
try:
    BOT_LIMITS = Limits.from_environment()
except DominoError as error:
    raise ImproperlyConfigured(str(error)) from error

BOT_UPLOAD_BYTES = BOT_LIMITS.upload_mb * MB

INSTALLED_APPS = [
    "tournaments",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "ninja",
]
MIDDLEWARE = [
    "tournaments.web.middleware.cache_control.PrivateByDefault",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tournaments.web.middleware.static_files.StaticFiles",
    "csp.middleware.CSPMiddleware",
    "tournaments.web.middleware.embeds.Embeds",
    "tournaments.web.middleware.once.ActOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.web.middleware.visitors.Visitors",
]
MESSAGE_STORAGE = "tournaments.web.message_storage.SessionsOnlyForAccounts"
ROOT_URLCONF = "doublesix.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The first is a checkout's; a wheel carries the second.
        "DIRS": [PACKAGE.parent / "templates", PACKAGE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["tournaments.web.form_rendering", "tournaments.web.sharing.tags"],
            "libraries": {
                "backups": "tournaments.backups.web.tags",
                "bots": "tournaments.bots.web.tags",
                "frame": "tournaments.web.frame",
                "hall": "tournaments.hall.web.tags",
                "leagues": "tournaments.leagues.web.tags",
                "owner": "tournaments.owner.web.tags",
                "publishing": "tournaments.publishing.web.tags",
                "reviews": "tournaments.replay.web.tags",
                "doublesix": "tournaments.web.tags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
# A wheel carries the first; the second is a checkout's.
MANUAL_FOLDER = PACKAGE / "docs" if (PACKAGE / "docs").is_dir() else PACKAGE.parent / "docs"
FORM_RENDERER = "tournaments.web.form_rendering.Renderer"

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # So that no install needs a `collectstatic` step.
STORAGES = {"staticfiles": {"BACKEND": "tournaments.web.middleware.static_files.VersionedStorage"}}

_IN_MEMORY = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES: dict[str, dict[str, Any]] = {
    "default": _IN_MEMORY | {"TIMEOUT": None},
    "pages": _IN_MEMORY | {"LOCATION": "pages", "TIMEOUT": 60, "OPTIONS": {"MAX_ENTRIES": 2000}},
    "pictures": _IN_MEMORY
    | {"LOCATION": "pictures", "TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 100}},
}
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", "blob:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
# Browsers honour this header over HTTPS only, and complain of it on a hall's network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if IS_HTTPS else None

AUTH_USER_MODEL = "tournaments.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
CSRF_FAILURE_VIEW = "tournaments.web.waiting_forms.expired"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "my-page"
LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
FORMAT_MODULE_PATH = "tournaments.locale"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": _LOG_FORMAT}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "tournaments": {"level": env.choice("DOUBLESIX_LOG", "warning", "info").upper()},
        "uvicorn": {"level": "ERROR"},  # It would warn of each request that is not HTTP.
    },
}
