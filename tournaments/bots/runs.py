"""Making a stored version playable on this machine, and keeping what it said."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from engine.arena import ArenaBot, ProgramBot, bundles
from engine.arena.guards import probe
from engine.arena.notes import MoveNote
from engine.bots import HOUSE_BOTS
from tournaments.bots import reviewed
from tournaments.models import BotLog, BotVersion, Match, Result

LOGS_KEPT = 30


@contextmanager
def playable(versions: Sequence[BotVersion]) -> Iterator[list[ArenaBot]]:
    with ExitStack() as folders:
        bots: list[ArenaBot] = []
        for version in versions:
            if version.bot.owner_id is None:
                bots.append(HOUSE_BOTS[version.bot.slug])
                continue
            folder = Path(folders.enter_context(TemporaryDirectory(prefix="doublesix-bot-")))
            bundles.unpack(bytes(version.bundle.data), folder)
            confined = probe().hold or not settings.UNCONFINED_BOTS
            bots.append(ProgramBot(str(version), folder, settings.BOT_LIMITS, confined))
        yield bots


def seed(*parts: object) -> int:
    """Hash the parts to 128 bits. The first is a secret, so that no bot can work out its deals."""
    return int.from_bytes(hashlib.sha256("/".join(map(str, parts)).encode()).digest()[:16])


def keep_log(
    version: BotVersion,
    match: Match | None,
    output: str,
    fault: str | None,
    notes: Sequence[MoveNote] = (),
    record: str = "",
) -> None:
    """Store what a version printed, why it forfeited, and its notes on the moves of `record`."""
    if not (output or fault or notes):
        return
    version.logs.create(
        match=match,
        output=storable(output),
        fault=storable(fault or ""),
        moves=notes,
        record_digest=_digest(record),
    )
    # Each kind is counted apart, so that chatter pushes out no forfeit, nor silence any output.
    alike = version.logs.exclude(fault="") if fault else version.logs.filter(fault="")
    if not fault:
        alike = alike.exclude(output="") if output else alike.filter(output="")
    if older := list(alike.order_by("-pk").values_list("pk", flat=True)[LOGS_KEPT:]):
        version.logs.filter(pk__in=older).exclude(match__in=reviewed.matches_of(version)).delete()


def notes_in(log: BotLog, record: str) -> list[MoveNote]:
    """Return a log's notes, unless its match has since been given another record."""
    is_same = not record or log.record_digest == _digest(record)
    return [MoveNote(*fields) for fields in log.moves] if is_same else []


def rewrite_record(result: Result, record: str) -> None:
    """Store another text of the same moves, and keep the bots' notes on them."""
    logs = BotLog.objects.filter(match=result.match_id, record_digest=_digest(result.record))
    logs.update(record_digest=_digest(record))
    result.record = record
    result.save(update_fields=["record"])


def _digest(record: str) -> str:
    return hashlib.sha256(record.encode()).hexdigest()


def storable(text: str) -> str:
    """Replace NUL and half a surrogate pair, which a bot may print and PostgreSQL refuses."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()
