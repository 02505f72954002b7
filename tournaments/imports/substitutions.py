"""Stores the changes of pairs that an export lists, so that each pair keeps one row."""

from collections.abc import Mapping

from tournaments.imports.batches import TournamentRows
from tournaments.imports.changes import IdsOf
from tournaments.models import Entrant, Substitution, Tournament


def store(
    part: TournamentRows, tournament: Tournament, ids_of: IdsOf, saved: Mapping[int, int]
) -> None:
    """Take the file's list, unless the site drew this tournament or knows of later changes."""
    if not (part.substitutions and tournament.is_ladder):
        return
    stored = Substitution.objects.filter(entrant__tournament=tournament)
    if stored.count() > len(part.substitutions):
        return
    stored.delete()
    entries = {frozenset(each.player_ids): each for each in tournament.entrants.all()}
    seed = max((each.seed for each in entries.values()), default=0)
    for row in part.substitutions:
        old, new = (frozenset(saved.get(pk, pk) for pk in ids_of(side)) for side in row.sides)
        if len(old - new) != 1:  # The players who went out and came in have since been merged.
            continue
        entrant = entries.pop(old, None)
        if there := entries.get(new):
            if entrant:
                entrant.substitutions.update(entrant=there)
                entrant.seats.update(entrant=there)
                entrant.delete()
            entrant = there
        elif entrant is None:
            seed += 1
            entrant = Entrant(tournament=tournament, seed=seed)
        entrant.player_id, entrant.partner_id = sorted(new)
        entrant.save()
        entries[new] = entrant
        entrant.substitutions.create(
            player_out_id=min(old - new), player_in_id=min(new - old), round=row.round or 1
        )
