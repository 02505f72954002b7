"""An unfinished tournament as `analytics.odds` plays it out. Only a worker calls it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from analytics.odds import Contender, Source, State, Tie, UnpairedRounds
from analytics.ratings.summary import AVERAGE, Z95
from analytics.results import Wins
from tournaments import games
from tournaments.formats import groups, single_elimination
from tournaments.formats.pairings import Event, Fixture
from tournaments.models import Entrant, Result, Tournament
from tournaments.rankings.strengths import Strengths
from tournaments.standings import counting, snapshots, tables

_SPREAD_OF_STRANGERS = 100.0  # Of ratings, in a league that has none yet.
_SCORES_DRAWN_FROM = 500
_FIXTURES_DRAWN_FROM = 100
_TARGET_IF_NONE = 100


def state(tournament: Tournament, strengths: Strengths) -> tuple[list[int], State] | None:
    """Return the entrants' ids and what is left to play, or None if the tournament cannot start."""
    format, event = tournament.format_spec, snapshots.snapshot(tournament)
    if not event.fixtures and format.start_error(event):
        return None
    # Whatever the format has yet to draw, and could draw now.
    if not format.by_round or (tournament.ends_in_bracket and not format.rounds_left(event)):
        event = replace(event, fixtures=[*event.fixtures, *map(Fixture, format.pair(event))])
    listed = tournament.entrants.filter(is_struck_out=False)
    entrants = listed.in_bulk([entrant.id for entrant in event.entrants])
    index = {pk: number for number, pk in enumerate(entrants)}
    members = groups.members(event) if tournament.has_qualifiers else {}
    group_of = {pk: number for number, group in enumerate(members.values(), 1) for pk in group}
    rows = {
        player: row
        for stage in members or [""]
        for row in tables.tournament_table(tournament, tournament.ranks_by, stage)
        for player in row.players
    }
    rules = games.rules_in_force(tournament.game, tournament.rules, tournament.most_sides)
    rules = tournament.match_rules(2) if tournament.is_team_event else rules
    wins, contenders = Wins.named(rules.get("wins")), []
    for pk, entrant in entrants.items():
        contender = _contender(entrant, strengths, group_of.get(pk, 0))
        if row := rows.get(str(entrant.player_id)):
            contender = replace(contender, totals=row.totals)
        contenders.append(contender)
    matches = [
        tuple(tuple(index[pk] for pk in side) for side in fixture.pairing.sides)
        for fixture in event.fixtures
        if not fixture.is_over and not fixture.pairing.key
    ]
    if members and not event.has_bracket:
        ties = _knockout_to_come(event, members)
    else:
        ties = _ties(event.fixtures, {pk: Source("entrant", index[pk]) for pk in entrants})
    scoring, rounds = counting.scoring(tournament), _unpaired(tournament, event)
    scoring = replace(scoring, target=rules.get("target", scoring.target))
    left = State(
        contenders, scoring, matches, rounds, ties, _scores(tournament), tournament.best_of, wins
    )
    return list(entrants), _with_card(replace(left, home=strengths.home), tournament)


def _contender(entrant: Entrant, strengths: Strengths, group: int) -> Contender:
    known = [strengths.estimates.get(player) for player in entrant.player_ids]
    spread = strengths.spread or _SPREAD_OF_STRANGERS
    errors = [(each.high - each.low) / (2 * Z95) if each else spread for each in known]
    rating = sum(each.rating if each else AVERAGE for each in known) / len(known)
    error = sum(each**2 for each in errors) ** 0.5 / len(errors)
    return Contender(rating, error, group=group, has_withdrawn=entrant.has_withdrawn)


def _ties(fixtures: Sequence[Fixture], sources: Mapping[int, Source]) -> list[Tie]:
    keyed = [fixture for fixture in fixtures if fixture.pairing.key]
    number = {fixture.pairing.key: index for index, fixture in enumerate(keyed)}
    ties = []
    for fixture in keyed:
        pairing = fixture.pairing
        first, second = (
            Source(feed.takes, number[feed.key]) if feed else sources[side[0]] if side else None
            for side, feed in zip(pairing.sides, pairing.feeds, strict=True)
        )
        depth = 2 * pairing.round - (1 if pairing.stage == "third-place" else 0)
        ties.append(
            Tie((first, second), depth, fixture.is_over, fixture.winner, pairing.key == "F1")
        )
    return ties


def _knockout_to_come(event: Event, members: Mapping[str, list[int]]) -> list[Tie]:
    """Draw the knockout ahead: each place in a group gets the slot that it would have now."""
    sources: dict[int, Source] = {}
    for number, (stage, group) in enumerate(members.items(), 1):
        table = [entrant for entrant in event.points(stage) if entrant in group]
        sources |= {entrant: Source("group", number, place) for place, entrant in enumerate(table)}
    drawn = single_elimination.draw(event, groups.knockout_slots(event))
    return _ties([Fixture(pairing) for pairing in drawn], sources)


def _unpaired(tournament: Tournament, event: Event) -> UnpairedRounds:
    format = tournament.format_spec
    sides, side_size = format.table_shape(event.options, event.teams)
    return UnpairedRounds(
        format.rounds_left(event), sides, side_size, format.seats_by_standing(event)
    )


def _scores(tournament: Tournament) -> list[tuple[int, int]]:
    """List the best and worst score of the tournament's latest matches, or else of the league's."""
    finals = Result.objects.filter(state=Result.State.FINAL, forfeits=[], match__status="finished")
    alike = finals.filter(match__tournament__league=tournament.league, match__game=tournament.game)
    alike = alike.filter(match__tournament__is_for_bots=tournament.is_for_bots)
    alike = alike.filter(match__tournament__card={})
    own = finals.filter(match__tournament=tournament)
    latest = (own if own[20:].exists() else alike).order_by("-pk")[:_SCORES_DRAWN_FROM]
    scores = [(max(each), min(each)) for each in latest.values_list("scores", flat=True)]
    # One drawn match must not make every match a draw.
    return scores if any(high > low for high, low in scores) else []


def _with_card(state: State, tournament: Tournament) -> State:
    """Add the tournament's card, if it has one, and how its latest legs have gone."""
    if not (card := tournament.card_spec):
        return state
    finals = Result.objects.filter(state=Result.State.FINAL, forfeits=[], match__status="finished")
    latest = finals.filter(match__tournament=tournament).order_by("-pk")[:_FIXTURES_DRAWN_FROM]
    played, count = list(latest.values_list("scores", "legs")), len(card.legs)
    if card.score == "legs":
        level = sum(max(count - sum(scores), 0) for scores, _legs in played)
        # As if one more fixture had no level leg, so that an early odd one counts for less.
        return replace(state, card=card, level_legs=level / (count * (len(played) + 1)))
    known = [leg["scores"] for _scores, legs in played for leg in legs if not leg["forfeit"]]
    known = known or [[score // count for score in scores] for scores, _legs in played]
    scores = [(max(each), min(each)) for each in known]
    if not any(high > low for high, low in scores):
        target = tournament.rules_of(card.legs[0]).get("target", _TARGET_IF_NONE)
        scores = [(target, target * tenths // 10) for tenths in range(10)]
    return replace(state, card=card, scores=scores)
