"""All that the site holds about one account. It has no secret, and nobody else's private field."""

from base64 import b64encode
from typing import Any

from tournaments import access
from tournaments.models import Bot, Player, Role, User
from tournaments.personal import overview
from tournaments.personal.shapes import ClaimOut, OwnMatchOut, OwnPlayerRef, OwnRoomOut
from tournaments.rankings import appearances
from tournaments.rooms import opening

_MATCHES_AT_A_TIME = 500
_ACCOUNT = (
    *("username", "email", "date_joined", "last_login"),
    *("is_organiser", "wants_to_organise", "shows_leagues_together"),
)


def data_of(user: User) -> dict[str, Any]:
    memberships = user.memberships.filter(league__in=access.visible_leagues(user))
    return {
        "account": {name: getattr(user, name) for name in _ACCOUNT},
        "memberships": [
            {"league": league, "role": Role(role).name.lower()}
            for league, role in memberships.order_by("pk").values_list("league__slug", "role")
        ],
        "players": [_player(each) for each in overview.players_of(user)],
        "claims": [ClaimOut.of(each).model_dump() for each in overview.claims_of(user)],
        "bots": [_bot(each) for each in user.bots.order_by("slug")],
        "rooms": [
            OwnRoomOut.of(each).model_dump() | {"mistakes": each.tally}
            for each in opening.seats_of(user)
        ],
    }


def _player(player: Player) -> dict[str, Any]:
    listed = appearances.listed(player)
    sanctions = player.sanctions.filter(match__tournament__league=player.league_id)
    penalties = player.penalties.filter(tournament__league=player.league_id)
    return OwnPlayerRef.of(player).model_dump() | {
        "number": player.number,
        "sex": player.sex,
        "born": player.born,
        "matches": [
            OwnMatchOut.of(each).model_dump()
            for start in range(0, len(listed), _MATCHES_AT_A_TIME)
            for each in appearances.read(player, listed[start : start + _MATCHES_AT_A_TIME])
        ],
        "sanctions": list(sanctions.values("match", "points", "card", "is_absence", "reason")),
        "penalties": [
            {"tournament": tournament, "points": float(points), "reason": reason}
            for tournament, points, reason in penalties.values_list(
                "tournament", "points", "reason"
            )
        ],
    }


def _bot(bot: Bot) -> dict[str, Any]:
    versions = [
        {
            "number": version.number,
            "status": version.status,
            "created_at": version.created_at,
            # As a zip, since unpacked files could be far larger than the account's quota.
            "source_zip_base64": b64encode(version.bundle.data).decode(),
        }
        for version in bot.versions.select_related("bundle").order_by("number")
    ]
    return {"slug": bot.slug, "name": bot.name, "game": bot.game, "versions": versions}
