"""Publishing from start to finish, for the command, the zip and the folders that are kept up."""

import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from tournaments.errors import Gone, Refusal, in_words
from tournaments.leagues import lasting_keys
from tournaments.models import League
from tournaments.publishing import folders, kept_folders, leagues, snapshots, zips
from tournaments.publishing.kept_folders import KeptFolder
from tournaments.publishing.web import crawl

logger = logging.getLogger(__name__)


class Edition(NamedTuple):
    version: str
    files: dict[str, bytes]


class Written(NamedTuple):
    version: str
    changes: folders.Changes


def edition_of(league: League, language: str | None = None) -> Edition:
    """Make a league's files, by default in its own language."""
    with snapshots.fitted(league) as fitted:
        version = kept_folders.version_of(fitted)
        files = crawl.files_of(fitted, language or fitted.language)
    leagues.still_public(league)
    return Edition(version, files)


def to_folder(league: League, folder: Path, language: str | None = None) -> Written:
    key = lasting_keys.of(leagues.still_public(league))
    folders.check(folder, key)
    edition = edition_of(league, language)
    return Written(edition.version, folders.write(folder, key, edition.files))


def do_what_is_due() -> None:
    """Withdraw what is no longer public, make the zips that people wait for, and then the rest."""
    for kept in kept_folders.every():
        if kept.is_due and kept.must_be_withdrawn:
            _bring_up_to_date(kept)
    for wanted in zips.wanted():
        league = lasting_keys.find(wanted.league_key)
        if failure := _failure_of(partial(_make_zip, wanted, league), league):
            wanted.give_up(failure)
    for kept in kept_folders.every():
        if kept.is_due:
            _bring_up_to_date(kept)


def catch_up() -> None:
    """Write every folder that is behind, resting or not."""
    for kept in kept_folders.every():
        if kept.is_behind:
            _bring_up_to_date(kept)


def note_crash() -> None:
    """Tell those who wait that the process which published has ended too soon."""
    for kept in kept_folders.every():
        if kept.is_due:
            kept_folders.note_failure(kept, _unexplained())
    for wanted in zips.wanted():
        wanted.give_up(_unexplained())


def _make_zip(wanted: zips.Zip, league: League | None) -> None:
    if league is None:
        raise Gone(_("The league has been removed."))
    wanted.store(edition_of(league).files)


def _bring_up_to_date(kept: KeptFolder) -> None:
    started = time.monotonic()

    def write() -> None:
        version, left = kept_folders.WITHDRAWN, []
        if kept.league and kept.league.is_public:
            version = to_folder(kept.league, kept.choice.folder).version
        else:
            left = folders.withdraw(kept.choice.folder, kept.choice.league_key)
        kept_folders.note_success(kept, version, time.monotonic() - started, left)

    if failure := _failure_of(write, kept.league):
        kept_folders.note_failure(kept, failure, time.monotonic() - started)


def _failure_of(work: Callable[[], None], league: League | None) -> str:
    with translation.override(league.language if league else settings.LANGUAGE_CODE):
        try:
            work()
        except Refusal as refusal:
            return str(refusal)
        except OSError as error:
            return in_words(error)
        except Exception:
            logger.exception("Publishing failed")
            return _unexplained()
    return ""


def _unexplained() -> str:
    return _("Publishing stopped unexpectedly. The site's log may say why.")
