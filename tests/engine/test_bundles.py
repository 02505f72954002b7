import random
import stat
import zipfile

import pytest

from engine.arena import Limits
from engine.arena.bundles import BundleError, BundleTooLarge, files, pack, pack_path, unpack
from tests.zips import zipped

LIMITS = Limits(upload_mb=1)
SOURCE = "# Peña\ndef play(view): ...\n"
FILES = {"bot.py": SOURCE.encode(), "data/weights.txt": b"1"}


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize("top", ["", "./", "mine/", "bot/", "mine-main/mine/", "mine\\"])
def test_however_a_folder_is_zipped_the_bundle_is_the_same(top, tmp_path):
    clutter = {"__MACOSX/._bot.py": "", f"{top}.DS_Store": "", f"{top}data/": ""}
    contents = {top + name: content for name, content in reversed(FILES.items())}
    bundle = pack("Mine.ZIP", zipped(contents | clutter), LIMITS)
    assert files(bundle) == FILES
    unpack(bundle, tmp_path)
    assert bundle == pack_path(tmp_path, LIMITS) == pack("again.zip", bundle, LIMITS)


def test_python_source_is_not_changed():
    source = "# coding: cp1251\nNAME = 'Иван'\r\n".encode("cp1251")
    assert files(pack("mine.py", source, LIMITS)) == {"bot.py": source}


def test_a_script_from_windows_can_start():
    bundle = pack("a.zip", zipped({"bot": "\ufeff#!/bin/sh\r\nexit\r\n"}), LIMITS)
    assert files(bundle) == {"bot": b"#!/bin/sh\nexit\n"}


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ("../out.py", "outside"),
        ("a/../../out.py", "outside"),
        ("..\\out.py", "outside"),
        ("/tmp/out.py", "outside"),
        ("C:\\out.py", "outside"),
        (link("data/more"), "link"),
        ("./bot.py", "two files"),
        ("bot.py/inner", "both a file and a folder"),
        ("x" * 300, "too long"),
        ("a\nb", "control character"),
    ],
)
def test_a_zip_with_a_bad_entry_is_refused(extra, message):
    with pytest.raises(BundleError, match=message):
        pack("a.zip", zipped({**FILES, extra: "x"}), LIMITS)


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "a .py file"),
        ("a.zip", b"def play", "not a zip"),
        ("a.zip", zipped({}), "found no files"),
        ("a.zip", zipped({"mine.py": ""}), "no bot.py .* found 'mine.py'"),
        ("a.zip", zipped(FILES, zipfile.ZIP_BZIP2), "Deflate"),
    ],
)
def test_what_is_no_bot_is_refused(name, data, message):
    with pytest.raises(BundleError, match=message):
        pack(name, data, LIMITS)


def test_sizes_are_limited():
    for name, data in [
        ("a.py", bytes(2**20 + 1)),
        ("a.zip", zipped({"bot.py": bytes(600_000), "more": bytes(600_000)})),
        ("a.zip", zipped({str(number): "" for number in range(2_001)})),
    ]:
        with pytest.raises(BundleTooLarge):
            pack(name, data, LIMITS)


def test_a_folder_may_hold_no_link(tmp_path):
    (tmp_path / "bot.py").symlink_to(__file__)
    with pytest.raises(BundleError, match="link"):
        pack_path(tmp_path, LIMITS)


@pytest.mark.slow
def test_damage_is_refused_or_harmless():
    dice, whole, refused = random.Random(1), zipped(FILES), 0
    for _ in range(3_000):
        data = bytearray(whole)
        data[dice.randrange(len(data))] = dice.randrange(256)
        try:
            assert SOURCE.encode() in files(pack("a.zip", bytes(data), LIMITS)).values()
        except BundleError:
            refused += 1
    assert refused > 1_000
