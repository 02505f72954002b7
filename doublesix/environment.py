"""Reads settings from the environment, and prepares the data folder.

A value works, or is refused under the setting's name.
"""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from email.utils import parseaddr
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import SplitResult, parse_qs, quote, urlsplit

import idna
from django.core.exceptions import ImproperlyConfigured
from environ import Env
from filelock import FileLock
from platformdirs import user_data_path

Value = TypeVar("Value")

_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*|\[[a-f0-9:.]+\]")
# The user and password end at the first @ that is followed by a host, a path and options alone.
_CREDENTIALS = re.compile(
    r"(?<=://)(?![^@]*/[^@]*\?\w+=).*?(?=@[^@/?#]*(/[^@?#]*)?(\?\w+=.*)?$)", re.DOTALL
)
_SQLITE_OPTIONS = {"timeout", "transaction_mode", "init_command", "cached_statements"}
_MUST = "DOUBLESIX_DATA must name a folder that Doublesix can write in"


def read(name: str, parse: Callable[[str], Value], must: str) -> Value | None:
    """Parse a setting, or return None if it is blank. The error never repeats a secret."""
    if not (text := os.environ.get(name, "").strip()):
        return None
    try:
        return parse(text.encode().decode())  # Encoding fails for bytes that were not text.
    except ValueError:
        raise ImproperlyConfigured(f"{name} must {must}") from None


def _require(condition: object) -> None:
    if not condition:
        raise ValueError


def choice(name: str, *choices: str) -> str:
    """Read a setting that has a few choices. The first is the default."""
    must = f"be one of: {', '.join(choices)}"
    return choices[read(name, lambda text: choices.index(text.lower()), must) or 0]


def count(name: str, default: int) -> int:
    def parse(text: str) -> int:
        _require(text.isdecimal() and len(text) <= 18)
        return int(text)

    value = read(name, parse, "be a whole number")
    return default if value is None else value


def secret(name: str) -> str:
    """Read a secret exactly as it is, with any spaces around it."""
    return os.environ[name] if read(name, str, "be UTF-8 text") else ""


def site_url(text: str) -> str:
    """Write an address as a browser sends it: in lower-case ASCII, and without the usual port."""
    url = urlsplit(text.rstrip("/"))
    _require(url.scheme in ("http", "https") and url.port != 0 and "@" not in url.netloc)
    _require(not (url.path or url.query or url.fragment))
    host = (url.hostname or "").removesuffix(".")
    if not host.isascii():
        host = idna.encode(host, uts46=True).decode()
    host = f"[{host}]" if ":" in host else host
    _require(_HOST.fullmatch(host))
    usual = 443 if url.scheme == "https" else 80
    return f"{url.scheme}://{host}" + ("" if url.port in (None, usual) else f":{url.port}")


def _with_credentials_escaped(text: str) -> str:
    """Let a password hold characters such as / and #. What is escaped already stays so."""
    return _CREDENTIALS.sub(lambda found: quote(found[0], safe=":%"), text, count=1)


def _check_server(url: SplitResult) -> None:
    _require(url.hostname and url.port != 0 and not re.search(r"\s", url.hostname))
    str(url.hostname).encode("idna")  # As connecting will.


def database(text: str) -> dict[str, Any]:
    is_sqlite = text.startswith("sqlite://")
    _require(is_sqlite or text.startswith(("postgres://", "postgresql://")))
    config: dict[str, Any] = Env.db_url_config(
        text if is_sqlite else _with_credentials_escaped(text)
    )
    options = config.get("OPTIONS", {})
    _require(isinstance(config.get("CONN_MAX_AGE"), int | float | None))
    if is_sqlite:  # In memory, each thread and each worker would have a database of its own.
        _require(config["NAME"] != ":memory:" and options.keys() <= _SQLITE_OPTIONS)
        _require(
            all(isinstance(options.get(key, 0), int) for key in ("timeout", "cached_statements"))
        )
    else:
        _require(config["NAME"] or "service" in options)
    return config


def redis_url(text: str) -> str:
    _require(text.startswith(("redis://", "rediss://")))
    text = _with_credentials_escaped(text)
    url = urlsplit(text)
    _check_server(url if url.hostname else urlsplit(f"//localhost:{url.port or 6379}"))
    _require(re.fullmatch(r"/?[0-9]*", url.path))
    _require(
        url.scheme == "rediss" or not any(key.startswith("ssl_") for key in parse_qs(url.query))
    )
    return text


def email(text: str) -> dict[str, Any]:
    text = _with_credentials_escaped(text)
    url = urlsplit(text)
    _require(url.scheme in Env.EMAIL_SCHEMES)
    config: dict[str, Any] = Env.email_url_config(text)
    if url.scheme.startswith("smtp"):
        _check_server(url)
        _require(f"{config['EMAIL_HOST_USER']}{config['EMAIL_HOST_PASSWORD']}".isascii())
    _require(url.scheme != "filemail" or config["EMAIL_FILE_PATH"])
    if url.port == 465 or config.get("EMAIL_USE_SSL"):  # TLS from the first byte, not STARTTLS.
        config |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return config


def sender(text: str) -> str:
    _require(text.isprintable() and re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1]))
    return text


def data_folder(chosen: str) -> Path:
    """Return the chosen folder, or else the platform's own, and make it if it is new."""
    if chosen.startswith("$") or chosen.isspace():  # Either would quietly start an empty site.
        raise ImproperlyConfigured(f"{_MUST}, not {chosen!r}")
    with _named_errors():
        folder = (
            Path(chosen).expanduser().resolve() if chosen else user_data_path("doublesix", False)
        )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Return the key that signs sessions and links. It is made once, for this user alone."""
    path = folder / "secret-key"
    with _named_errors(), FileLock(folder / "secret-key.lock"):
        with suppress(FileNotFoundError):
            if key := path.read_text():  # A power cut can leave a new file empty.
                return key
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
            file.write(secrets.token_urlsafe(48))
        return Path(file.name).replace(path).read_text()


@contextmanager
def _named_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise ImproperlyConfigured(f"{_MUST}: {error}") from error
