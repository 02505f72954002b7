"""What an imported tournament can be given later: its game, and a place among the divisions.

Call these inside `lock_league`.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from django.db.models import F, Max, QuerySet
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict
from tournaments.events import listed
from tournaments.models import Match, Result, Seat, Tournament, bulk


def is_imported(tournament: Tournament) -> bool:
    """Say whether its matches came from a file, and were not paired by the site."""
    if not tournament.pk or tournament.is_for_bots:
        return False
    if tournament.is_ladder and tournament.matches.exclude(file_row="").exists():
        return True
    return listed.has_list(tournament)


def make_division(tournament: Tournament) -> None:
    """Enter its sides in a round robin, so that they can go up and down. Pairs stay as they are."""
    if not (tournament.is_ladder and is_imported(tournament)):
        return
    seats = Seat.objects.filter(match__tournament=tournament)
    sizes = Counter(seats.values_list("match", "side"))
    if set(sizes.values()) == {1} and max(side for _match, side in sizes) == 1:
        listed.make_round_robin(tournament)


def model_for(division: Tournament) -> Tournament | None:
    """Ask whether a new division takes the card and the points of its season's other divisions."""
    if division.is_team_event or not (division.season and is_imported(division)):
        return None
    others = division.season.tournaments.filter(division__gt=0).exclude(card={})
    if (like := others.order_by("division").first()) is None:
        return None
    text = _("This division has no card. Does it play as %s does?") % like
    choices = {
        "same": _("Yes: give it that card, and those points"),
        "none": _("No: it has no captains, squads or averages"),
    }
    answer = questions.ask(questions.Question(text, choices, about=like.pk, on_confirm="same"))
    return like if answer == "same" else None


def follow_game(tournament: Tournament, old_game: str) -> None:
    """Give its matches its new game and rules, unless they have a record or another game."""
    matches = tournament.matches.filter(game=old_game).exclude(results__record__gt="")
    rows = matches.values_list("pk", "status", "rules__wins").annotate(Max("seats__side"))
    by_sides, turned = defaultdict(list), []
    wins = tournament.match_rules(2).get("wins")
    for pk, status, old_wins, last_side in rows:
        by_sides[(last_side or 0) + 1].append(pk)
        if status == Match.Status.FINISHED and (old_wins == "lowest") != (wins == "lowest"):
            turned.append(pk)
    if turned:
        _confirm_other_winners(len(turned))
    for some in _in_parts(turned):  # Stored tables notice a change only by its revision.
        some.update(revision=F("revision") + 1)
        finals = Result.objects.filter(match__in=some, state=Result.State.FINAL)
        finals.update(revision=F("revision") + 1)
    for sides, pks in by_sides.items():
        rules = tournament.match_rules(sides)
        for some in _in_parts(pks):
            some.update(game=tournament.game, rules=rules)


def check_no_legs(tournament: Tournament) -> None:
    """Refuse to turn round who wins a leg, once legs have been added up into fixtures' scores."""
    if Result.objects.filter(match__tournament=tournament).exclude(legs=[]).exists():
        raise Conflict(_("Legs have been entered, so whether high or low wins cannot change."))


def _in_parts(pks: list[int]) -> Iterator[QuerySet[Match]]:
    return (Match.objects.filter(pk__in=some) for some in bulk.in_parts(pks))


def _confirm_other_winners(count: int) -> None:
    text = _(
        "This changes whether the highest or the lowest score wins. "
        "Results that would be read the other way round: %d."
    )
    questions.confirm(text % count, _("Change the game"))
