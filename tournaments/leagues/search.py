"""Finding leagues, teams, players and bots by a part of their name.

Names are compared in Python, because databases disagree about accents and letter case.
"""

from collections.abc import Iterable
from itertools import chain
from typing import Generic, NamedTuple, TypeVar

from django.db.models import Exists, Model, OuterRef, QuerySet

from analytics.names import plain
from tournaments import limits
from tournaments.models import Bot, BotVersion, League, Player, Spelling, Team

Row = TypeVar("Row", bound=Model)


class Hits(NamedTuple, Generic[Row]):
    best: list[Row]
    total: int


class Found(NamedTuple):
    leagues: Hits[League]
    teams: Hits[Player]
    players: Hits[Player]
    bots: Hits[Bot]

    @property
    def total(self) -> int:
        return self.leagues.total + self.teams.total + self.players.total + self.bots.total


class _Closeness(NamedTuple):
    """Sorts the whole name first, then names whose words start with those typed, then the rest."""

    differs: bool
    is_inside_a_word: bool
    name: str


def find(text: str, visible: QuerySet[League], organised: QuerySet[League]) -> Found:
    """Find the names that hold every word of the text, in the leagues that are `visible`.

    A team's names in past seasons are public. A player's old spellings are not, so they count only
    in the leagues that the reader has `organised`.
    """
    words = _unbracketed(text).split()
    players = Player.objects.filter(league__in=visible, bot=None).select_related("league")
    is_team = Exists(Team.objects.filter(player=OuterRef("pk")))

    def among(rows: QuerySet[Player]) -> Hits[Player]:
        past = Team.objects.filter(player__in=rows).exclude(name="")
        spellings = Spelling.objects.filter(player__in=rows.filter(league__in=organised))
        tagged = rows.exclude(tag="").values_list("pk", "name", "tag")
        names = chain(
            ((pk, Player.label(name, tag)) for pk, name, tag in tagged),
            rows.values_list("pk", "key").iterator(),
            past.values_list("player", "name"),
            spellings.values_list("player", "key"),
        )
        return _hits(words, rows, names)

    passed = BotVersion.objects.filter(bot=OuterRef("pk"), status__in=BotVersion.PASSED)
    bots = Bot.objects.filter(Exists(passed), league=None)
    return Found(
        leagues=_hits(words, visible, visible.values_list("pk", "name")),
        teams=among(players.filter(is_team)),
        players=among(players.filter(~is_team)),
        bots=_hits(words, bots, bots.values_list("pk", "name")),
    )


def _unbracketed(text: str) -> str:
    return plain(text).replace("(", " ").replace(")", " ")


def _hits(words: list[str], rows: QuerySet[Row], names: Iterable[tuple[int, str]]) -> Hits[Row]:
    closest: dict[int, _Closeness] = {}
    for pk, written in names:
        name = _unbracketed(written)
        if words and all(word in name for word in words):
            is_inside = not all(f" {word}" in f" {name}" for word in words)
            closeness = _Closeness(name.split() != words, is_inside, name)
            closest[pk] = min(closeness, closest.get(pk, closeness))
    best = sorted(closest, key=lambda pk: (closest[pk], pk))[: limits.SEARCH_HITS]
    by_id = rows.in_bulk(best)
    return Hits([by_id[pk] for pk in best if pk in by_id], len(closest))
