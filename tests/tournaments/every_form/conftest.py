"""A site on which every form is on offer."""

from datetime import timedelta

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from tests.tournaments.club import FIRST, RECORDS, Api
from tests.tournaments.every_form.cases import PASSWORD, RESULTS
from tests.tournaments.seat_page import finished_seat
from tests.tournaments.worker import work
from tournaments.accounts import users
from tournaments.backups.removed_leagues import removal
from tournaments.hall import arrivals, clocks, submissions
from tournaments.leagues import manage, members
from tournaments.models import BotVersion, Job, Match, Role, Tournament, User
from tournaments.results.entries import Entry
from tournaments.rooms import opening

FOUR = ["Ana", "Ben", "Cleo", "Dev"]


@pytest.fixture
def ids(api, league, person, settings):
    """What the cases' addresses and fields are filled in with."""
    settings.SENDS_EMAIL, settings.SITE_URL = True, "http://testserver"
    recorded = api.matches(api.start(rules={"target": 40}))[0]
    api.put(recorded, record=(RECORDS / "block-match.dom").read_text())
    file = SimpleUploadedFile("night.csv", RESULTS)
    upload = api.client.post("/api/v1/leagues/club/imports", {"file": file}).json()["id"]
    work()

    opened, running, paired = (api.create(FOUR, format="swiss")["id"] for _ in range(3))
    arrivals.set_sign_up(Tournament.objects.get(pk=opened), is_open=True)
    api.next_round(paired)
    api.play_out(paired)
    api.next_round(running)
    api.send(
        "POST", f"/tournaments/{running}/penalties", {"name": "Ana", "points": 1, "reason": "Late"}
    )
    clocks.start_clock(Tournament.objects.get(pk=running), 30)
    sent_in, to_play = Match.objects.filter(tournament=running)
    submissions.submit(sent_in, Entry(hands=[[100, 0]], revision=0), "phone")
    ladder = api.start([], format="ladder")
    groups = api.start(FOUR, groups=2)
    for match in api.matches(groups):
        api.put(match, scores=[100, 0])
    swapped = [side[0] for side in api.matches(groups, "ready")[0]["sides"]]
    api.send("POST", f"/tournaments/{groups}/swaps", {"players": swapped})
    api.create(["Spare", "Other"])
    api.play_out(api.start(season="Autumn", division=1))
    api.create(season="Winter", division=1)
    to_start, ended = league.seasons.values_list("pk", flat=True)

    pubs = api.start([{"name": "Lion", "players": ["Leo"]}, "Swan"], card=[1])
    home, away = (each["code"] for each in api.get(f"/tournaments/{pubs}/team-links")["items"])
    fixture = api.matches(pubs)[0]["id"]
    api.send("PUT", f"/captains/{home}/fixtures/{fixture}/card", {"scores": [1, 0]})
    league.teams.first().differences.create(kind="venue", tournament="Cup", kept="Oak", other="Ash")

    deadline = (timezone.now() + timedelta(days=1)).isoformat()
    contest = api.create(bots=[], entries_close_at=deadline)["id"]
    author = Api(person("owner"))
    for name in ("mine", "mine", "entered"):
        author.upload(FIRST, name=name)
    BotVersion.objects.update(status="active")
    BotVersion.objects.filter(bot__slug="mine", number=1).update(status="replaced")
    author.send("POST", f"/tournaments/{contest}/entries", {"bot": "entered"})
    stuck = Match.objects.get(tournament=api.start(bots=["random", "heavy"]))
    Match.objects.filter(pk=stuck.pk).update(error="Set aside")
    Job.objects.filter(kind=Job.Kind.PLAY).update(due_at=None)

    sanctioned = api.matches(api.start(rules={"target": 100}))[0]["id"]
    api.send(
        "POST", f"/matches/{sanctioned}/sanctions", {"name": "Ana", "points": 40, "reason": "Late"}
    )

    north, east, *_others = (
        manage.create_league(name, person("owner")) for name in ("North", "East", "West", "World")
    )
    league.affiliations.create(club=north, is_accepted=True)
    league.affiliations.create(club=east)
    unlicensed = north.players.create(name="Zoe", key="zoe")

    removal.remove(manage.create_league("Gone", None), users.ensure_owner())

    known = User.objects.create_user("known", "known@example.org", PASSWORD)
    league.players.filter(name="Cleo").update(user=person("player"))
    league.players.get(name="Dev").claims.create(user=person("outsider"))
    User.objects.filter(pk=person("owner").pk).update(is_organiser=True)
    table = opening.open_room("block", ["person", "open"], address="")
    uid = urlsafe_base64_encode(str(known.pk).encode())
    return {
        **{player.name: player.pk for player in league.players.all()},
        **{"open": opened, "running": running, "paired": paired, "ladder": ladder},
        **{
            "contest": contest,
            "to_play": to_play.pk,
            "stuck": stuck.pk,
        },
        **{"pubs": pubs, "fixture": fixture, "captain": f"/captains/{away}/fixtures/{fixture}/"},
        "groups": groups,
        "unlicensed": unlicensed.pk,
        "newest": Tournament.objects.latest("pk").pk,
        "sanctioned": sanctioned,
        "pairs": api.start([FOUR[:2], FOUR[2:]], game="partners"),
        "weekly": api.start(FOUR, starts="2027-09-07"),
        "to_tap": api.matches(api.start(rules={"target": 40}))[0]["id"],
        "record": (RECORDS / "block-match.dom").read_text(),
        **{"to_start": to_start, "ended": ended},
        "upload": upload,
        "host": opening.open_room("block", ["person"] * 2, address="").seated[0].get_absolute_url(),
        "seat": finished_seat(person("outsider")).get_absolute_url(),
        "open_table": table.pk,
        "waiting": table.seated[0].get_absolute_url(),
        "code": Tournament.objects.get(pk=opened).sign_up_code,
        "invitation": members.invite(league, Role.PLAYER, person("owner")),
        "sign_in_link": users.sign_in_path(known),
        "reset_link": f"/password/{uid}/{default_token_generator.make_token(known)}/",
    }


@pytest.fixture
def browser_of(visit):
    def make(who):
        if who != "site owner":
            return visit(who)
        client = Client()
        client.force_login(users.ensure_owner())
        return client

    return make
