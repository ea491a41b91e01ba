"""Settings. What a host can change comes from the environment: see docs/hosting.md."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext

from campaign import environment

django_stubs_ext.monkeypatch()

# A wheel carries the templates and static files inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent
ROOT = _package / "_bundled" if (_package / "_bundled").is_dir() else _package.parent
HOME = environment.home()

SECRET_KEY = environment.secret_key(HOME)
DEBUG = environment.flag("THROWDOWN_DEBUG")

_public = environment.public_url()
# Where other people's devices reach this install, with no final slash; empty if that is unknown.
PUBLIC_URL = _public.geturl() if _public else ""
ALLOWED_HOSTS = environment.allowed_hosts(_public)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

INSTALLED_APPS = [
    "campaign.ops",
    "campaign.library",
    "campaign.transfer",
    "campaign.odds",
    "campaign.encounters",
    "campaign.actions",
    "campaign.characters",
    "campaign.rulebooks",
    "campaign.equipment",
    "campaign.notes",
    "campaign.images",
    "campaign.discord",
    "campaign.journal",
    "campaign.campaigns",
    "campaign.accounts",
    "campaign.ui",
    "rules",
    "campaign.equipment.site.SiteConfig",  # django.contrib.admin
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "crispy_forms",
    "crispy_bootstrap5",
    "csp",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.ui.middleware.InterfaceMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "campaign.urls"
WSGI_APPLICATION = "campaign.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "template_partials.templatetags.partials",
                "campaign.ui.templatetags.ui",
                "campaign.ui.templatetags.tabletop",
                "campaign.ui.templatetags.manual",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.campaigns.access.viewer_context",
            ],
        },
    }
]

FORM_RENDERER = "campaign.ui.renderer.FormRenderer"
CRISPY_ALLOWED_TEMPLATE_PACKS = "bootstrap5"
CRISPY_TEMPLATE_PACK = "bootstrap5"

STATIC_URL = "static/"
STATICFILES_DIRS = [ROOT / "static"]
WHITENOISE_USE_FINDERS = True

TIME_ZONE = "UTC"
# There are no translations, and looking for them slows every number and URL on a page.
USE_I18N = False

# Storage. Play must go on without Redis, so sessions and sign-in attempts stay in the database.

DATABASES = {"default": environment.database(HOME)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL, REDIS_OPTIONS = environment.redis()
_IN_MEMORY = "django.core.cache.backends.locmem.LocMemCache"
CACHES = {
    "default": {"BACKEND": _IN_MEMORY},
    "snapshots": {"BACKEND": _IN_MEMORY, "LOCATION": "snapshots", "TIMEOUT": 30},
    "template_fragments": {
        "BACKEND": _IN_MEMORY,
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 2000},
    },
}
if REDIS_URL:
    # Use it through `outages.with_shared_cache`.
    CACHES["redis"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 0.25, "socket_connect_timeout": 0.25} | REDIS_OPTIONS,
    }

# Accounts

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "campaigns:list"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# Name and address together: a table shares one address, and a stranger must not lock out a name.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_CALLABLE = "campaign.accounts.views.refuse_locked_out"

_email = environment.email()
globals().update(_email)
EMAIL_ENABLED = bool(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text(
    "EMAIL_FROM", f"Throwdown <throwdown@{_public.hostname if _public else 'localhost'}>"
)

# Where webhooks are posted to, whichever of Discord's hosts their address named.
DISCORD_ORIGIN = "https://discord.com"

# Security

CSRF_FAILURE_VIEW = "campaign.ui.failures.csrf_failure"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'"],
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

HTTPS = PUBLIC_URL.startswith("https:")
TRUSTED_PROXY = environment.trusted_proxy()
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]

# The web server's limit on a whole request. Each importer states a lower one of its own.
MAX_REQUEST_BYTES = 256 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "campaign": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        # A 404, a refused form or a garbled request is shown to the visitor, and needs no log line.
        "django.request": {"level": "ERROR"},
        "uvicorn": {"level": "ERROR"},
    },
}
