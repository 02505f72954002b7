"""Compares the sanctions of an export with those that are stored, and stores the difference."""

from collections import defaultdict
from collections.abc import Mapping

from django.utils.translation import gettext as _

from analytics.files.export import ExportSanction
from analytics.sanctions import offending_sides
from tournaments import games, limits
from tournaments.errors import Invalid
from tournaments.events import rounds, sanction_effects
from tournaments.imports.changes import Changes, IdsOf
from tournaments.imports.matching import Line
from tournaments.models import Match, Result, Sanction, Tournament, texts
from tournaments.standings import rulings


def compare(changes: Changes, ids_of: IdsOf) -> None:
    """Find what is new or absent in stored matches. A file never lifts one given on the site."""
    for row in changes.part.rows:
        if row.sanctions and games.lowest_wins(row.game, row.rules):
            message = _("Sanctions take points away, and here the lowest score wins.")
            raise Invalid(f"{row.place}: {message}")
    stored = defaultdict(list)
    if changes.tournament:
        for each in Sanction.objects.filter(match__tournament=changes.tournament):
            stored[each.match_id].append(each)
    for line, old in changes.pairs:
        left = stored[old.match]
        for new in _of_line(line, old.match, ids_of):
            if same := next((each for each in left if _is_same(each, new)), None):
                left.remove(same)
            else:
                changes.sanctions.append(new)
        changes.absent_sanctions += [each for each in left if each.given_by_id is None]


def store(
    changes: Changes, tournament: Tournament, ids_of: IdsOf, saved: Mapping[int, int]
) -> None:
    """Call this once the matches are written, which may have changed what sanctions come to."""
    new = list(changes.sanctions)
    if any(line.row.sanctions for line in changes.added):
        newest = tournament.matches.order_by("-pk").values_list("pk", flat=True)
        for line, match in zip(reversed(changes.added), newest[: len(changes.added)], strict=True):
            new += _of_line(line, match, ids_of)
    for each in new:
        each.player_id = saved.get(each.player_id, each.player_id)
    Sanction.objects.bulk_create(sorted(new, key=lambda each: each.match_id))
    lifted = Sanction.objects.filter(pk__in=[each.pk for each in changes.lifted_sanctions])
    sanction_effects.discard(tournament, lifted)
    touched = {each.match_id for each in (*new, *changes.lifted_sanctions)}
    _mark_results_without_a_score(touched)
    rounds.apply_sanctions(tournament, touched)


def _of_line(line: Line, match: int, ids_of: IdsOf) -> list[Sanction]:
    def unsaved(each: ExportSanction) -> Sanction:
        return Sanction(
            match_id=match,
            player_id=ids_of((each.player,))[0],
            points=each.points,
            card_given=each.card_given,
            is_absence=each.is_absence,
            card=each.card,
            counts_for_pair=each.counts_for_pair,
            reason=texts.checked_line(each.reason, limits.REASON_LENGTH),
        )

    return list(map(unsaved, line.row.sanctions))


def _is_same(old: Sanction, new: Sanction) -> bool:
    fields = ("player_id", "points", "card_given", "is_absence")
    # An export that was downloaded by somebody who is not a member gives no reasons.
    has_same_reason = new.reason == old.reason or not (new.reason and old.reason)
    return has_same_reason and all(getattr(old, name) == getattr(new, name) for name in fields)


def _mark_results_without_a_score(matches: set[int]) -> None:
    """Note which imported forfeits only stand in for a score, and so go with their sanctions."""
    given = rulings.of_matches(matches)
    for match in Match.objects.filter(pk__in=matches).detailed():
        if (result := match.result) and result.source and result.forfeits:
            offending = offending_sides(rulings.ruled_result(match, None, given.get(match.pk)))
            stands_in = result.forfeits == offending and not any(result.scores)
            Result.objects.filter(pk=result.pk).update(is_by_sanction=stands_in)
