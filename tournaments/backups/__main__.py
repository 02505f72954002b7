"""The process that `child.py` starts."""

import sys
from pathlib import Path

import django
from django.utils import translation


def main(language: str, task: str, *arguments: str) -> int:
    django.setup()
    from tournaments.backups import archives, child, folder, restoring
    from tournaments.backups.removed_leagues import copies
    from tournaments.errors import Refusal

    try:
        if task == "make":  # Its cause of failure is translated when it is shown.
            folder.make(folder.Reason(arguments[0]))
        else:
            older, newer = map(Path, arguments[-2:])
            with translation.override(language):
                restoring.fill_empty_site(older)
            with newer.open("wb") as file:
                if task == "extract":
                    copies.write(file, league_id=int(arguments[0]))
                else:
                    archives.write(file)
    except Refusal as refusal:
        cause = refusal.__cause__
        print(
            folder.cause_of(cause) if task == "make" and isinstance(cause, Exception) else refusal
        )
        return child.REFUSED
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
