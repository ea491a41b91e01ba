"""Turns environment variables into settings, and stops start-up on one that cannot work."""

import os
import re
import secrets
import tempfile
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, quote, urlsplit

import environ
from filelock import FileLock
from redis import ConnectionPool, RedisError

MIN_SECRET_KEY_LENGTH = 50
HOST = re.compile(r"(?P<domain>[a-z0-9.-]+|\[[a-f0-9]*:[a-f0-9.:]+\])(?P<port>:[0-9]+)?")
REDIS_TIMEOUTS = ("socket_timeout", "socket_connect_timeout")
# Those that both the cache and the broker take, beside redis-py's `ssl_*`.
REDIS_OPTIONS = (
    *REDIS_TIMEOUTS,
    "socket_keepalive",
    "health_check_interval",
    "retry_on_timeout",
    "client_name",
)


class BadSetting(SystemExit):
    """An exit rather than an error, so that no server or command buries it in a traceback."""

    def __init__(self, name: str, problem: str, fix: str) -> None:
        super().__init__(f"Throwdown cannot start: {name} {problem}. {fix}.")


def text(name: str, default: str = "") -> str:
    """Read a variable. A blank one counts as unset, as Compose files tend to leave them."""
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value in {"1", "true", "yes", "on"}:
        return True
    if value in {"0", "false", "no", "off"}:
        return False
    raise BadSetting(name, f"is {value!r}", "Set it to 1 or 0")


def home() -> Path:
    path = Path(text("THROWDOWN_HOME", "~/.throwdown"))
    try:
        path = path.expanduser().resolve()
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except (OSError, RuntimeError) as error:
        raise BadSetting(
            "THROWDOWN_HOME",
            f"({path}) is not a folder that can be written to",
            "Set it to a folder that you own",
        ) from error
    return path


def secret_key(home: Path) -> str:
    if key := text("SECRET_KEY"):
        source, fix = "SECRET_KEY", "Use a longer one, or unset it to have one generated"
    else:
        path = home / "secret_key"
        source, fix = str(path), "Delete it to have a new one made; everyone then signs in again"
        try:
            key = _stored_key(path)
        except (OSError, UnicodeError) as error:
            raise BadSetting(source, f"cannot be read or written ({error})", fix) from error
    if len(key) < MIN_SECRET_KEY_LENGTH:
        raise BadSetting(source, f"has fewer than {MIN_SECRET_KEY_LENGTH} characters", fix)
    return key


def _stored_key(path: Path) -> str:
    if not path.exists():
        # Of several processes that start at once one writes it, and nobody reads half a file.
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _write_new_key(path)
    return path.read_text(encoding="utf-8").strip()


def _write_new_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(48))
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)


def database(home: Path) -> dict[str, Any]:
    schemes = ("postgresql", "postgres", "sqlite")
    example = "postgresql://user:password@localhost/throwdown"
    if url := _url("DATABASE_URL", schemes, example):
        if url.path.strip("/") in {"", ":memory:"}:
            raise BadSetting("DATABASE_URL", "names no database", f"Write it like {example}")
        config: dict[str, Any] = environ.Env.db_url_config(text("DATABASE_URL"))
    else:
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": str(home / "throwdown.sqlite3")}

    if url and url.scheme != "sqlite":
        _require_postgresql_driver()
        options: dict[str, Any] = {"connect_timeout": 5}
    else:
        # A transaction that starts as a reader cannot wait for the write lock: it fails at once.
        options = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "cached_statements": 1000,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        }
    options |= config.get("OPTIONS", {})
    return {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **config, "OPTIONS": options}


def _require_postgresql_driver() -> None:
    try:
        import_module("psycopg")
    except ImportError as error:
        raise BadSetting(
            "DATABASE_URL",
            "names PostgreSQL, but its driver is not installed",
            "Install the psycopg package and PostgreSQL's client library (libpq), "
            "or unset it to use SQLite",
        ) from error


def redis() -> tuple[str, dict[str, Any]]:
    """An address that Django, Kombu and redis-py all read alike, and the options after its "?".

    Django splits an address at "," and ";", and Kombu fails on most options.
    """
    example = "redis://localhost:6379/0"
    url = _url("REDIS_URL", ("redis", "rediss"), example)
    if url is None:
        return "", {}
    server = url.netloc.rpartition("@")[2]
    if not (re.fullmatch(r"[\w.:\[\]-]+", server) and url.hostname):
        raise _malformed("REDIS_URL", example)
    try:
        pool = ConnectionPool.from_url(url.geturl())
        pool.make_connection()  # This checks the options. It does not connect.
        named = dict(parse_qsl(url.query))
        options = {name: pool.connection_kwargs.get(name, named[name]) for name in named}
        database = int(options.pop("db", url.path.strip("/") or 0))
    except (AttributeError, TypeError, ValueError, RedisError) as error:
        raise _malformed("REDIS_URL", example) from error
    if database < 0:
        raise _malformed("REDIS_URL", example)
    names = ("username", "password")
    login = ":".join(quote(pool.connection_kwargs.get(name) or "", safe="") for name in names)
    options = {name: value for name, value in options.items() if name not in names}
    _check_redis_options(options)
    return f"{url.scheme}://{'' if login == ':' else f'{login}@'}{server}/{database}", options


def _check_redis_options(options: dict[str, Any]) -> None:
    for name, value in options.items():
        if name not in REDIS_OPTIONS and not name.startswith("ssl_"):
            known = ", ".join(["db", *REDIS_OPTIONS])
            raise BadSetting("REDIS_URL", f"has the option {name}", f"Use only {known} or ssl_*")
        if name in REDIS_TIMEOUTS and not 0.1 <= value <= 3600:
            raise BadSetting("REDIS_URL", f"has a {name} of {value:g}", "Give 0.1 to 3600 seconds")


def public_url() -> SplitResult | None:
    example = "https://dice.example.com"
    url = _url("THROWDOWN_URL", ("https", "http"), example)
    if url is None:
        return None
    if url.path.strip("/") or url.query or url.fragment:
        raise BadSetting(
            "THROWDOWN_URL", "has a path", f"Give Throwdown a host name of its own, like {example}"
        )
    if not HOST.fullmatch(url.netloc.lower()):
        raise _malformed("THROWDOWN_URL", example)
    usual_port = ":443" if url.scheme == "https" else ":80"
    return url._replace(path="", netloc=url.netloc.lower().removesuffix(usual_port))


def trusted_proxy() -> str:
    value = text("THROWDOWN_PROXY", "127.0.0.1")
    try:
        return value if value == "*" else str(ip_address(value))
    except ValueError as error:
        raise BadSetting(
            "THROWDOWN_PROXY",
            f"is {value!r}",
            "Give the proxy's one IP address, or * if nothing else can reach the port",
        ) from error


def allowed_hosts(public: SplitResult | None) -> list[str]:
    extra = text("ALLOWED_HOSTS").replace(",", " ").split()
    for host in extra:
        match = HOST.fullmatch(host.lower())
        if host != "*" and (not match or match["port"]):
            raise BadSetting(
                "ALLOWED_HOSTS",
                f"holds {host!r}",
                "List bare host names, like dice.example.com,laptop.local",
            )
    own = [re.sub(r"\.?(:\d+)?$", "", public.netloc)] if public else []
    return ["localhost", "127.0.0.1", "[::1]", *own, *extra]


def email() -> dict[str, Any]:
    """Django's EMAIL_* settings, or nothing where e-mail is not set up."""
    schemes = ("smtp", "smtp+tls", "smtp+ssl", "consolemail")
    example = "smtp+tls://user:password@mail.example.com:587"
    url = _url("EMAIL_URL", schemes, example)
    if url is None:
        return {}
    if url.scheme != "consolemail" and not url.hostname:
        raise _malformed("EMAIL_URL", example)
    config: dict[str, Any] = environ.Env.email_url_config(url.geturl())
    implicit, starttls = config.get("EMAIL_USE_SSL"), config.get("EMAIL_USE_TLS")
    if implicit and starttls:
        raise BadSetting("EMAIL_URL", "asks for both kinds of TLS", f"Write it like {example}")
    config["EMAIL_PORT"] = url.port or (465 if implicit else 587 if starttls else 25)
    return {name: value for name, value in config.items() if name.startswith("EMAIL_") and value}


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    value = text(name)
    if not value:
        return None
    try:
        url = urlsplit(value)
        _ = url.port
    except ValueError as error:
        raise _malformed(name, example) from error
    if url.scheme not in schemes or "://" not in value:
        starts = " or ".join(f"{scheme}://" for scheme in schemes)
        raise BadSetting(name, f"does not start with {starts}", f"Write it like {example}")
    return url


def _malformed(name: str, example: str) -> BadSetting:
    # The value is left out because it may hold a password.
    return BadSetting(
        name,
        "is not a well-formed address",
        f"Write it like {example}, with any of / ? # @ in a password percent-encoded",
    )
