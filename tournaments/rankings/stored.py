"""Storing rankings, and making those that readers ask for by season or by dates."""

import time
from collections.abc import Callable
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tournaments.jobs import queue
from tournaments.models import Job, League, Ranking, Rating, Season
from tournaments.rankings import analysis

# Anyone who can read a league can ask, so these bound the work and the storage.
MOST_WANTED = 3
MOST_KEPT = 12
_WHOLE_SITE = 0  # The one job that serves every league's readers.


def lock_for_refit(league: League) -> bool:
    """Take the league's lock, and tell its live pages. False if it has been removed."""
    return bool(League.objects.not_hidden().filter(pk=league.pk).update(refits=F("refits") + 1))


def store_ranking(made: analysis.Analysis) -> None:
    """Call it while holding the league's lock. An older analysis never replaces a newer."""
    new = made.ranking
    key = {name: getattr(new, name) for name in ("league", "game", "is_for_bots", "period")}
    ranking, _is_new = Ranking.objects.defer("report").get_or_create(**key)
    if ranking.revision > new.revision:
        return
    figures = {name: getattr(new, name) for name in ("revision", "digest", "matches", "report")}
    Ranking.objects.filter(pk=ranking.pk).update(**figures)
    ranking.ratings.all().delete()
    roster = set(new.league.players.values_list("pk", flat=True))  # Some may have been merged.
    for rating in made.ratings:
        rating.ranking = ranking
    Rating.objects.bulk_create(each for each in made.ratings if each.player_id in roster)


def for_period(
    whole: Ranking, season: Season | None, since: date | None, until: date | None
) -> Ranking:
    """Return the ranking of a season or of some dates, and queue a fit if it is out of date.

    Until the first fit it has no digest. While too many are waiting it is not even saved.
    """
    period = _period(season, since, until)
    key: dict[str, Any] = {
        "league": whole.league,
        "game": whole.game,
        "is_for_bots": whole.is_for_bots,
    }
    part = Ranking.objects.filter(**key, period=period).first()
    if part and (part.is_wanted or part.revision >= whole.league.revision):
        return part
    part = part or Ranking(**key, period=period, season=season, since=since, until=until)
    wanted = whole.league.rankings.filter(is_wanted=True)
    if wanted.count() >= MOST_WANTED:
        return part
    with transaction.atomic():
        if League.objects.not_hidden().select_for_update().filter(pk=whole.league_id).first():
            asked = {"is_wanted": True, "asked_at": timezone.now()}
            dates = {"season": season, "since": since, "until": until}
            if wanted.count() < MOST_WANTED:
                Ranking.objects.update_or_create(**key, period=period, defaults=asked | dates)
                queue.enqueue_unless_queued(Job.Kind.FILTER, _WHOLE_SITE, Job.Priority.REFIT)
    return part


def _period(season: Season | None, since: date | None = None, until: date | None = None) -> str:
    return f"{season and season.pk}:{since}:{until}"


def unfitted_seasons(league: League) -> list[Ranking]:
    """List the rankings, of each game in each season, that are missing or out of date."""
    parts = league.rankings.exclude(period="").defer("report")
    known = {(each.choice, each.period): each for each in parts}
    seasons, found = list(league.seasons.all()), []
    for whole in all_time(league):
        for season in seasons:
            game = {"game": whole.game, "is_for_bots": whole.is_for_bots}
            part = Ranking(league=league, **game, period=_period(season), season=season)
            part = known.get((part.choice, part.period), part)
            if not part.digest or part.revision < league.revision:
                found.append(part)
    return found


def fit_seasons(league: League) -> None:
    """Fit them all here and now, for a reader who needs every season and cannot wait."""
    for ranking in unfitted_seasons(league):
        before = ranking.digest
        ranking.revision, ranking.digest = league.revision, analysis.digest(ranking)
        made = analysis.analyse(ranking) if ranking.digest != before else None
        with transaction.atomic():
            if not League.objects.filter(pk=league.pk, revision=league.revision).update(
                refits=F("refits") + 1
            ):
                return  # The league has changed, so this ranking is already out of date.
            if made:
                store_ranking(made)
            same = {name: getattr(ranking, name) for name in ("game", "is_for_bots", "period")}
            league.rankings.filter(**same).update(
                revision=ranking.revision, season=ranking.season_id
            )


def fit_wanted(_target: int) -> Callable[[], None]:
    """Fit the ranking that has waited longest, as a job. Then rest twice as long as it took."""
    started = time.monotonic()
    wanted = Ranking.objects.filter(is_wanted=True)
    ranking = wanted.select_related("league", "season").order_by("asked_at").first()
    if ranking is None:
        return lambda: _go_on(0) if wanted.exists() else None
    league, before = ranking.league, ranking.digest
    ranking.revision, ranking.digest = league.revision, analysis.digest(ranking)
    made = analysis.analyse(ranking) if ranking.digest != before else None

    def finish() -> None:
        if lock_for_refit(league) and wanted.filter(pk=ranking.pk).update(is_wanted=False):
            if made:
                store_ranking(made)
            league.rankings.filter(pk=ranking.pk).update(revision=ranking.revision)
            parts = league.rankings.exclude(period="").filter(is_wanted=False)
            oldest = parts.order_by("-asked_at").values_list("pk", flat=True)[MOST_KEPT:]
            parts.filter(pk__in=list(oldest)).delete()
        _go_on(2 * (time.monotonic() - started))

    return finish


def drop_wanted(_target: int, _reason: str) -> None:
    """Give up on all that are waiting. Pages that are still open ask again."""
    Ranking.objects.filter(is_wanted=True).delete()


def _go_on(pause: float) -> None:
    queue.enqueue_unless_queued(Job.Kind.FILTER, _WHOLE_SITE, Job.Priority.REFIT, pause)


def all_time(league: League) -> list[Ranking]:
    """List a ranking for each game played: people's before bots', and the busiest first."""
    found = league.rankings.filter(period="", matches__gt=0)
    return list(found.order_by("is_for_bots", "-matches", "game"))
