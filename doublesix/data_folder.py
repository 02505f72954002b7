"""The folder that holds the embedded database and the site's secret key."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

_MUST = "DOUBLESIX_DATA must name a folder that Doublesix can write in"


def prepare(chosen: str) -> Path:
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
            return path.read_text()
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
            file.write(secrets.token_urlsafe(48))
        return Path(file.name).replace(path).read_text()


@contextmanager
def _named_errors() -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:
        raise ImproperlyConfigured(f"{_MUST}: {error}") from error
