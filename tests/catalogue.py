"""`make messages`: bring the Spanish catalogue up to date with the source, and compile it."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import polib

ROOT = Path(__file__).parents[1]
PO = ROOT / "tournaments/locale/es/LC_MESSAGES/django.po"
MO = PO.with_suffix(".mo")


def in_the_source():
    """Django finds the messages, working in a scratch folder so that it changes nothing here."""
    with TemporaryDirectory() as scratch:
        Path(scratch, "locale").mkdir()
        for folder in ("analytics", "doublesix", "engine", "templates", "tournaments"):
            Path(scratch, folder).symlink_to(ROOT / folder)
        options = ["--locale=es", "--symlinks", "--no-location", "--ignore=tournaments/locale"]
        subprocess.run(
            [sys.executable, "-m", "django", "makemessages", "--verbosity=0", *options],
            cwd=scratch,
            env={"PATH": os.environ["PATH"]},
            check=True,
        )
        return polib.pofile(Path(scratch, "locale/es/LC_MESSAGES/django.po"))


def update():
    catalogue = polib.pofile(PO, wrapwidth=0)
    catalogue.merge(in_the_source())
    for entry in catalogue.obsolete_entries():
        catalogue.remove(entry)
        print(f"Dropped: {entry.msgid!r}, which was {entry.msgstr or entry.msgstr_plural!r}")
    catalogue.sort(key=lambda entry: (entry.msgid, entry.msgctxt or ""))
    catalogue.save()
    catalogue.save_as_mofile(MO)
    for entry in catalogue.untranslated_entries():
        print(f"To translate: {entry.msgid!r}")


if __name__ == "__main__":
    update()
