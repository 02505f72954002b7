"""A bot's files as one checked zip, with `bot.py` or `bot` at its top."""

import codecs
import io
import os
import re
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from analytics.translation import _
from engine.arena.limits import MB, Limits
from engine.errors import DominoError

MAX_FILES = 2_000
MAX_NAME_BYTES = 240
_ENTRIES = {"bot.py", "bot"}
_CLUTTER = {"__MACOSX", "__pycache__", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".venv"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError)


class BundleError(DominoError):
    """Files that cannot be a bot."""


class BundleTooLarge(BundleError):
    """Too many bytes or files."""


def pack(filename: str, data: bytes, limits: Limits) -> bytes:
    """Check an uploaded `.py` or `.zip`. The same files always give the same bundle."""
    if len(data) > limits.upload_mb * MB:
        raise BundleTooLarge(
            _("the file is larger than the limit of {upload_mb} MB", upload_mb=limits.upload_mb)
        )
    if filename.lower().endswith(".py"):
        return _bundle([("bot.py", data)], limits)
    if not filename.lower().endswith(".zip"):
        raise BundleError(
            _("a bot is a .py file, or a .zip that holds bot.py or an executable bot")
        )
    try:
        return _bundle(_files_in_zip(data, limits), limits)
    except BundleError:
        raise
    except _DAMAGE:
        raise BundleError(_("the file is not a zip, or is damaged")) from None


def pack_path(path: Path, limits: Limits) -> bytes:
    """Do as `pack` does, for a file or a folder on this machine."""
    if path.is_dir():
        return _bundle(_files_in_folder(path, "", limits), limits)
    if path.name == "bot":
        return _bundle([("bot", _read(path, limits))], limits)
    return pack(path.name, _read(path, limits), limits)


def files(bundle: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(bundle)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def unpack(bundle: bytes, folder: Path) -> None:
    for name, content in files(bundle).items():
        path = folder / _safe_name(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o700)  # Zips made on Windows do not say which files are programs.


def _files_in_zip(data: bytes, limits: Limits) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for entry in archive.infolist():
            name = _safe_name(entry.filename)
            if entry.filename.endswith(("/", "\\")) or _is_clutter(name):
                continue
            if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG):
                raise _not_a_file(name)
            if entry.flag_bits & 1:
                raise BundleError(_("{name!r} is encrypted: zip it without a password", name=name))
            # zipfile unpacks the other methods without a bound on memory.
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BundleError(
                    _("{name!r} has an unusual compression: zip it with Deflate", name=name)
                )
            with archive.open(entry) as file:
                yield name, file.read(limits.upload_mb * MB + 1)


def _files_in_folder(folder: Path, prefix: str, limits: Limits) -> Iterator[tuple[str, bytes]]:
    for path in folder.iterdir():
        name = _safe_name(prefix + os.fsencode(path.name).decode(errors="replace"))
        mode = path.lstat().st_mode
        if _is_clutter(name):
            continue
        if stat.S_ISDIR(mode):
            yield from _files_in_folder(path, f"{name}/", limits)
        elif stat.S_ISREG(mode):
            yield name, _read(path, limits)
        else:
            raise _not_a_file(name)


def _read(path: Path, limits: Limits) -> bytes:
    with path.open("rb") as file:
        return file.read(limits.upload_mb * MB + 1)


def _not_a_file(name: str) -> BundleError:
    return BundleError(_("{name!r} is a link or a device: a bot holds only plain files", name=name))


def _is_clutter(name: str) -> bool:
    return any(part in _CLUTTER or part.startswith("._") for part in name.split("/"))


def _safe_name(name: str) -> str:
    path = PurePosixPath(name.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or re.search(r"(^|/)[A-Za-z]:", str(path)):
        raise BundleError(_("{name!r:.100} points outside the bot's folder", name=name))
    if len(name.encode()) > MAX_NAME_BYTES or re.search(r"[\x00-\x1f\x7f]", name):
        raise BundleError(
            _("the name {name!r:.100} is too long, or holds a control character", name=name)
        )
    return str(path)


def _bundle(found: Iterable[tuple[str, bytes]], limits: Limits) -> bytes:
    contents: dict[str, bytes] = {}
    size = 0
    for name, content in found:
        if name in contents:
            raise BundleError(_("two files are named {name!r}", name=name))
        contents[name] = content
        if (size := size + len(content)) > limits.upload_mb * MB:
            raise BundleTooLarge(
                _(
                    "the files come to more than the limit of {upload_mb} MB",
                    upload_mb=limits.upload_mb,
                )
            )
        if len(contents) > MAX_FILES:
            raise BundleTooLarge(_("a bot may have at most {limit:,} files", limit=MAX_FILES))
    folders = {str(parent) for name in contents for parent in PurePosixPath(name).parents}
    if both := folders & contents.keys():
        raise BundleError(_("{name!r} is both a file and a folder", name=min(both)))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in sorted(_without_outer_folders(contents).items()):
            entry = zipfile.ZipInfo(name)  # Dated 1980, whenever it is packed.
            archive.writestr(entry, _runnable(name, content), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _without_outer_folders(contents: dict[str, bytes]) -> dict[str, bytes]:
    """Drop the folders that wrap everything, as when a folder is zipped whole."""
    while not _ENTRIES & contents.keys():
        tops = {name.partition("/")[0] for name in contents}
        if len(tops) != 1 or tops & contents.keys():
            seen = ", ".join(map(repr, sorted(contents)[:5])) or _("no files")
            raise BundleError(
                _("there is no bot.py or executable bot at the top; found {seen}", seen=seen)
            )
        contents = {name.partition("/")[2]: content for name, content in contents.items()}
    return contents


def _runnable(name: str, content: bytes) -> bytes:
    """Undo what Windows editors do to a script, where it would stop the bot from starting."""
    if name == "bot" and re.match(rb"(\xef\xbb\xbf)?#!.*\r\n|\xef\xbb\xbf#!", content):
        return content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return content
