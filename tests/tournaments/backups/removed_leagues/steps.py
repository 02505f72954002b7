"""Removing a league and bringing it back, and a league that has something of everything."""

from datetime import timedelta

from django.apps import apps
from django.test import Client
from django.utils import timezone

from tests.tournaments.club import FIRST, RECORDS
from tests.tournaments.imports.doors import store
from tests.tournaments.results.referee import FEDERATION, PAIRS, give
from tests.tournaments.teams.pubs import fixture, legs, play, team
from tournaments import models
from tournaments.accounts import users
from tournaments.backups.removed_leagues import listing, removal, revival
from tournaments.bots import uploading
from tournaments.hall import arrivals, clocks, table_codes
from tournaments.leagues import members
from tournaments.models import League, Role, Tournament
from tournaments.samples.looks import dress


def remove(slug="club", by=None):
    removal.remove(League.objects.get(slug=slug), by or users.ensure_owner())


def bring_back():
    (removed,) = listing.removed().leagues
    return revival.bring_back(removed.key, users.ensure_owner())


def site_owner():
    client = Client()
    client.force_login(users.ensure_owner())
    return client


def everything():
    """Every row of the site, by its table."""
    tables = apps.get_app_config("tournaments").get_models()
    return {table: list(table._base_manager.order_by("pk").values()) for table in tables}


def bot_of(author, name, league=None):
    """A version that has passed its check, without the time that one takes."""
    version = uploading.upload(author, name, "block", "bot.py", FIRST.encode(), league=league)
    models.BotVersion.objects.filter(pk=version.pk).update(status="active")
    models.Job.objects.filter(kind="check", target=version.pk).delete()
    return version


def team_fixtures(api):
    """One fixture is played, and a captain has sent in the report of another."""
    card = [1, 2]
    pk = api.start([team(name) for name in ("Lion", "Swan", "Oak")], card=card, season="2026")
    play(api, pk, card, "Lion", 2, "Swan")
    match = fixture(api, pk, "Lion", "Oak")
    api.get(f"/tournaments/{pk}/team-links")
    code = models.Team.objects.get(player__name="Oak").captain_code
    report = {"legs": legs(match, card, {"Lion": [61, 40], "Oak": [40, 61]})}
    api.send("PUT", f"/captains/{code}/fixtures/{match['id']}/card", report)
    return pk


def enrich(api, league, person):
    dress(league, "Sample data", "club@example.org", tile=(6, 6))
    team_fixtures(api)
    store(league, "a,b,score_a,score_b\nAna,Peña,100,20\nAna,Bob,5,100\n")
    ana = league.players.get(name="Ana")
    models.Source.objects.filter(tournament__league=league).update(names={"ana": ana.pk})
    api.send("POST", "/leagues/club/merges", {"keep": "Peña", "drop": "Bob"})

    ladder = api.create([], format="ladder", name="Pairs", **FEDERATION)["id"]
    logged = {"sides": PAIRS[:2], "scores": [234, 170]}
    give(api, api.send("POST", f"/tournaments/{ladder}/matches", logged), "Bo", points=80)

    night = api.start(["Ana", "Ben", "Cleo", "Dev"], name="Night", rules={"target": 40})
    first = next(each for each in api.matches(night) if sorted(each["sides"]) == [["Ana"], ["Ben"]])
    api.put(first, record=(RECORDS / "block-match.dom").read_text())
    penalty = {"name": "Ana", "points": 1.5, "reason": "Late"}
    api.send("POST", f"/tournaments/{night}/penalties", penalty)
    running = Tournament.objects.get(pk=night)
    table_codes.table_codes(running)
    clocks.start_clock(running, 30)
    league.weights.create(tournament=running, weight=2)
    arrivals.set_sign_up(Tournament.objects.get(pk=api.create(name="Next")["id"]), is_open=True)

    author = person("player")
    own, public = bot_of(author, "own", league), bot_of(author, "public")
    bots = api.start(name="Bots", bots=[own.bot.slug, public.bot.slug, "heavy"])
    for version in (own, public):
        seat = models.Seat.objects.filter(match__tournament=bots, player__bot=version).first()
        version.logs.create(match=seat.match, output="Thinking")
    deadline = (timezone.now() + timedelta(days=1)).isoformat()
    api.create(name="Contest", bots=[], entries_close_at=deadline)

    league.players.filter(name="Cleo").update(user=author)
    league.players.get(name="Dev").claims.create(user=person("outsider"))
    members.invite(league, Role.PLAYER, person("owner"))

    # Rows that only upgrades, workers or rare formats make.
    lion, result = (
        league.teams.get(player__name="Lion"),
        running.matches.get(pk=first["id"]).results.get(),
    )
    lion.differences.create(kind="venue", tournament="Cup", kept="Oak", other="Ash")
    models.EarlierLink.objects.create(league=league, code="old", stands_for=lion.captain_code)
    review = models.Review.objects.create(result=result, is_done=True)
    review.losses.create(seat=result.match.seats.first(), decisions=3, points=0.1)
    own.trials.create(against=public, seed="6", margins=[1.5], verdict="level")
    pairs = Tournament.objects.get(pk=api.create(PAIRS[:2], name="Doubles", game="partners")["id"])
    pairs.rotating_teams.create(name="Four").members.create(player=ana)
    entrant = pairs.entrants.first()
    models.Substitution.objects.create(
        entrant=entrant, player_out=ana, player_in=entrant.player, round=1
    )
