"""The manual's pages, and the part of it that explains each form.

A page is named by its path in `docs/`, without the ending. Nothing else is ever read from there.
"""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Chapter(NamedTuple):
    title: "StrOrPromise"
    pages: list[str]


# Each of these has a file for every language, such as `guides/player.es.md`.
GUIDES = ["guides/player", "guides/captain", "guides/organiser"]
CHAPTERS = [
    Chapter(
        _("Playing and following"),
        [
            *("playing", "online", "keeping-score", "rules", "replays", "players", "ratings"),
            *("dashboards", "my-page", "sharing", "glossary", "languages"),
        ],
    ),
    Chapter(
        _("Running a league"),
        [
            *("organising", "front-page", "match-night", "team-leagues", "formats", "standings"),
            *("sanctions", "substitutes", "categories", "federations"),
            *("results-files", "importing", "exporting", "publishing", "classes"),
        ],
    ),
    Chapter(
        _("Programming"),
        ["bots", "ladder", "python", "api", "rooms-api", "records", "search", "compatibility"],
    ),
    Chapter(
        _("Behind the site"),
        [
            *("running", "laptops", "backups", "workers", "limits", "confinement", "architecture"),
            *("contributing/benchmarks", "contributing/methods", "contributing/translating"),
            "contributing/releases",
        ],
    ),
]
PAGES = [*GUIDES, *(page for chapter in CHAPTERS for page in chapter.pages)]
PICTURES = ["play", "screenshot"]

# A guide's headings differ between languages, so a link to one has no anchor.
_ROUTES_BY_PART = {
    "guides/player": """
        sign-in sign-in-link sign-up lost-password password_reset_confirm account set-email
        invitation join table
    """,
    "guides/captain": "captain captain-fixture send-report agree-report dispute-report",
    "guides/organiser": "new-league",
    "playing#choosing-the-table": "play",
    "playing#at-the-table": "room game-rules",
    "playing#friends": "room-name room-renew-link",
    "online#open-tables": "join-table",
    "online#watching": "watch",
    "keeping-score": "score-pad",
    "keeping-score#saving-to-a-league": "save-score-pad",
    "replays": "replay room-replay",
    "replays#reviews": "review room-review",
    "replays#try-it-again": "room-again",
    "replays#your-mistakes": "my-mistakes review-my-matches",
    "records#recording-by-tapping": "tap-record tap-match",
    "dashboards#filters": "dashboards dashboard team-charts",
    "players": "player player-matches",
    "my-page": "my-page",
    "my-page#deleting-your-account": "delete-account",
    "front-page#description-contact-and-logo": "league-settings",
    "front-page#the-roll-of-honour": "honours",
    "organising#a-tournament": "new-tournament tournament tournament-settings",
    "organising#results": "match enter-result give-sanction log-match",
    "organising#when-things-change": "organise undo-round close-ladder remove-tournament",
    "organising#players": "roster edit-player",
    "organising#members": "members",
    "organising#removing-a-league": "remove-league removed-leagues",
    "formats#groups-then-a-knockout": "reseat-knockout",
    "match-night": "hall-phones choose-address",
    "categories#the-prize-list": "print-prizes",
    "match-night#before": "hall check-in",
    "match-night#at-the-desk": "desk",
    "team-leagues#setting-up": "new-divisions new-cup start-season",
    "team-leagues#teams-and-transfers": "edit-team transfer",
    "team-leagues#captains": "match-reports",
    "team-leagues#fixtures": "fixtures rearrange add-break add-fixture",
    "team-leagues#seasons": "next-season",
    "federations#joining": "join-federation clubs",
    "federations#licences": "licences settle-licence",
    "federations#the-circuit": "weights",
    "importing#on-the-page": "import upload",
    "publishing": "publish keep-folder",
    "classes#marking": "marking",
    "classes#what-a-student-does": "submit-entry",
    "ladder#from-a-file-to-a-rating": "new-bot",
    "ladder#versions": "bot bot-version",
    "rooms-api#resigning": "room-resign",
    "rooms-api#in-a-tournament": "match-room",
    "backups": "backups second-backup-folder upload-backup",
    "backups#restoring": "restore-backup",
    "running#a-public-site": "organisers",
    "running#watching-it": "status",
    "laptops#your-site": "owner",
}
PART_BY_ROUTE = {
    route: part for part, routes in _ROUTES_BY_PART.items() for route in routes.split()
}
