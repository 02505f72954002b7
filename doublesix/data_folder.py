"""The folder that holds the embedded database and the site's secret key."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def prepare(chosen: str) -> Path:
    """Return the chosen folder, or else the platform's own, and make it if it is new."""
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("doublesix", False)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key(folder: Path) -> str:
    """Return the key that signs sessions and links. It is made once, for this user alone."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        with suppress(FileNotFoundError):
            return path.read_text()
        with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as file:
            file.write(secrets.token_urlsafe(48))
        return Path(file.name).replace(path).read_text()
