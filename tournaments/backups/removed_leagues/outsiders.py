"""What has become of the accounts and the public bots that a removed league refers to."""

import secrets
from collections import defaultdict
from datetime import datetime

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.backups.archives import Archive
from tournaments.backups.removed_leagues.ids import NewIds, Row
from tournaments.bots import contests, erasing
from tournaments.errors import Conflict
from tournaments.leagues.bot_entries import house_bot
from tournaments.models import Bot, BotVersion, Bundle, League, Role, User


class Accounts:
    """An account is the same one only if it has both the same id and the same moment of joining."""

    def __init__(self, archive: Archive) -> None:
        self._then = {row["id"]: row for row in archive.rows("user")}
        self._roles = {row["user_id"]: row["role"] for row in archive.rows("membership")}
        self._now = self._same(User.objects.all())
        self.ids = {pk: pk if pk in self._now else None for pk in self._then}

    def hold(self) -> None:
        """Keep them from being deleted during this transaction. Refuse if any has changed."""
        if self._same(User.objects.select_for_update(no_key=True)) != self._now:
            raise Conflict(_("An account changed meanwhile, so nothing was stored. Try again."))

    @property
    def highest_role_lost(self) -> int:
        """Return the highest role that somebody had in the league and would not have now, or 0."""
        lost = [0]
        for pk, then in self._then.items():
            had = self._role(pk, then["is_active"], then["is_superuser"])
            if had > (self._role(pk, *self._now[pk]) if pk in self._now else 0):
                lost.append(had)
        return max(lost)

    def _role(self, pk: int, is_active: bool, is_superuser: bool) -> int:
        if not is_active:
            return 0
        return Role.OWNER if is_superuser else int(self._roles.get(pk, 0))

    def _same(self, users: QuerySet[User]) -> dict[int, tuple[bool, bool]]:
        return {
            user.pk: (user.is_active, user.is_superuser)
            for user in users.filter(pk__in=self._then).order_by("pk")
            if user.date_joined == datetime.fromisoformat(self._then[user.pk]["date_joined"])
        }


class Bots:
    """Finds the public bots again, and erases what a deleted account would have had erased.

    Until `erase` is called, a bot whose author is gone is the `keeper`'s, in the hidden league.
    """

    def __init__(self, archive: Archive, ids: NewIds, stage: League, keeper: User) -> None:
        self._ids, self._stage, self.keeper = ids, stage, keeper
        self._bots = {row["id"]: row for row in archive.rows("bot")}
        self._stand_ins: dict[int, Bot] = {}
        self._erased_public: list[int] = []
        self.without_logs: set[int] = set()  # Versions, by their ids in the copy.
        for version in archive.rows("botversion"):
            bot = self._bots[version["bot_id"]]
            if bot["league_id"] is None:
                ids.given[BotVersion][version["id"]] = self._public(bot, version).pk
        self._to_erase = defaultdict[int, list[int]](list)
        for pk, bot in self._bots.items():
            if stand_in := self._stand_ins.get(pk):
                ids.given[Bot][pk] = stand_in.pk
                self._to_erase[bot["owner_id"]].append(pk)
            elif bot["league_id"] is None:
                ids.given[Bot][pk] = None  # It is on the site, so its row is not stored.
            elif ids.of(User, bot["owner_id"]) is None:
                self._to_erase[bot["owner_id"]].append(pk)

    @property
    def has_any_to_erase(self) -> bool:
        return bool(self._to_erase or self._erased_public)

    def erase(self) -> None:
        """Call this in the transaction that shows the league, with the arena held."""
        for bots in self._to_erase.values():
            author = User.objects.create_user(f"deleted-{secrets.token_hex(6)}", is_active=False)
            Bot.objects.filter(pk__in=[self._ids.of(Bot, pk) for pk in bots]).update(owner=author)
            erasing.erase_bots_of(author)
            author.delete()
        contests.withdraw_everywhere(BotVersion.objects.filter(pk__in=self._erased_public))

    def _public(self, bot: Row, version: Row) -> BotVersion:
        if bot["owner_id"] is None:
            return house_bot(bot["slug"])
        same = BotVersion.objects.filter(
            bot__slug=bot["slug"], number=version["number"], created_at=version["created_at"]
        )
        if (found := same.first()) is None:
            self.without_logs.add(version["id"])
            return self._stand_in(bot, version)
        if self._ids.of(User, bot["owner_id"]) is None:
            self.without_logs.add(version["id"])
            self._erased_public.append(found.pk)
        return found

    def _stand_in(self, bot: Row, version: Row) -> BotVersion:
        """Give a name to the matches of a version that a restore has taken off the site."""
        if bot["id"] not in self._stand_ins:
            self._stand_ins[bot["id"]] = self._stage.bots.create(
                slug=f"{bot['slug'][:50]}-{secrets.token_hex(3)}",
                name=bot["name"],
                key=bot["key"],
                game=bot["game"],
                owner=self.keeper,
            )
        stand_in = self._stand_ins[bot["id"]].versions.create(
            number=version["number"], status=BotVersion.Status.BENCHED
        )
        Bundle.objects.create(version=stand_in, data=b"", size=0)
        return stand_in
