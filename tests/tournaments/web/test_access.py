"""Walks every route as every kind of visitor, and fails on a route that it does not know."""

import re
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import URLPattern, get_resolver

from tests.tournaments import routes
from tests.tournaments.club import FIRST, RECORDS, Api
from tests.tournaments.seat_page import finished_seat
from tests.tournaments.worker import work
from tournaments import models
from tournaments.api import api as ninja
from tournaments.events import season_teams
from tournaments.hall import arrivals, table_codes
from tournaments.leagues import members

VISITORS = ["nobody", "outsider", "player", "scorer", "organiser", "owner"]
SECRET = "Clandestine"
# A body that passes each route's schema, so that only access can refuse it.
BODIES = {
    "create_league": {"name": "x"},
    "merge_players": {"keep": "Ana", "drop": "Ben"},
    "invite": {"role": "player"},
    "change_member": {"role": "scorer"},
    "name_seat": {"name": "x"},
    "renew_room_link": {"seat": 1},
    "set_weight": {"weight": 2},
    "change_me": {"shows_leagues_together": True},
    "next_season": {"name": "x"},
    "create_tournament": {"name": "x", "format": "swiss", "game": "block"},
    "add_entrants": {"entrants": ["x"]},
    "give_sanction": {"name": "Ana", "points": 40, "reason": "x"},
    "substitute": {"out": "Ana", "in": "x"},
    "swap_seats": {"players": ["Ana", "Ben"]},
    "penalise": {"name": "Ana", "points": 1, "reason": "x"},
    "log_match": {"sides": ["Ana", "Ben"]},
    "enter_bot": {"bot": "mine"},
    "add_house_bots": {"bots": ["tidy"]},
    "settle_report": {"card": 0},
    "transfer_player": {"player": "Ana"},
    "add_break": {"first": "2027-01-05"},
    "add_season_break": {"first": "2027-01-05"},
    "add_fixture": {"home": "Ana", "away": "Ben"},
}


def least(table):
    return {name: role for role, names in table.items() for name in names.split()}


def pages(resolver=None, prefix=""):
    for entry in (resolver or get_resolver()).url_patterns:
        if isinstance(entry, URLPattern):
            yield from [(entry.name, f"{prefix}{entry.pattern}")] if entry.name else []
        elif entry.namespace not in ("admin", "api"):
            yield from pages(entry, f"{prefix}{entry.pattern}")


def operations():
    for path, methods in ninja.get_openapi_schema()["paths"].items():
        for method, operation in methods.items():
            yield operation["operationId"], method, path


@pytest.fixture
def fill(api, league, person):
    """Fills a route's parameters with things that exist, in a private league."""
    pk = api.start(name=SECRET, rules={"target": 40}, matches_per_pair=2)
    api.put(api.matches(pk)[0], record=(RECORDS / "block-match.dom").read_text())
    file = SimpleUploadedFile("night.csv", b"a,b,score_a,score_b\nAna,Ben,1,2\n")
    upload = api.client.post("/api/v1/leagues/club/imports", {"file": file}).json()["id"]
    work()
    api.upload(FIRST)
    version = models.BotVersion.objects.get(bot__slug="mine")
    trial = version.trials.create(against=version)
    api.send("PATCH", "/leagues/club", {"public": False, "name": SECRET})
    models.Logo.objects.create(league=league, image=b"picture")
    models.League.objects.filter(pk=league.pk).update(logo_digest="abc")
    season = league.seasons.create(name="2026")
    models.Tournament.objects.update(season=season, division=1)
    tournament = models.Tournament.objects.get()
    season_teams.give_teams(tournament, list(tournament.entrants.all()))
    arrivals.set_sign_up(tournament, is_open=True)
    tournament.refresh_from_db()
    member = models.Membership.objects.create(
        league=league, user=models.User.objects.create(username="member"), role=models.Role.PLAYER
    )
    pubs = api.start(["Lion", "Swan"], card=[1])
    club = models.League.objects.create(name="North", slug="north")
    league.affiliations.create(club=club, is_accepted=True)
    seat = finished_seat()
    models.Room.objects.filter(pk=seat.room_id).update(is_public=True, watch_token=seat.token)
    by_folder = {
        "rooms": seat.room_id,
        "tables": seat.room_id,
        "clubs": "north",
        "licences": club.players.create(name="Eva", key="eva").pk,
        "weights": pk,
        "captains": api.get(f"/tournaments/{pubs}/team-links")["items"][0]["code"],
        "fixtures": api.matches(pubs)[0]["id"],
        "leagues": "club",
        "tournaments": pk,
        "matches": api.matches(pk)[0]["id"],
        "players": league.players.first().pk,
        "spellings": league.players.first().spellings.create(key="old name").pk,
        "members": member.pk,
        "claims": league.players.first().claims.create(user=member.user).pk,
        "teams": tournament.entrants.first().player_id,
        "seasons": season.pk,
        "check-in": tournament.entrants.first().pk,
        "import": upload,
        "imports": upload,
        "bots": "mine",
        "comparisons": trial.pk,
        "entries": "mine",
        "ladders": "block",
        "rules": "block",
        "dashboards": "games",
        "t": table_codes.table_codes(tournament)[0].code,
        "join": tournament.sign_up_code,
    }
    by_name = {
        "digest": "abc",
        "page": "organising",
        "picture": "play",
        "sheet": "results",
        "format": "csv",
        "token": seat.token,
        "secret": members.invite(league, models.Role.PLAYER, person("organiser")).split("/")[2],
    }

    def path(route):
        parts = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route).split("/")
        for index, part in enumerate(parts):
            default = by_folder.get(parts[index - 1], 1)
            parts[index] = part.format(**dict.fromkeys(re.findall(r"\w+", part), default) | by_name)
        return "/" + "/".join(parts).lstrip("/")

    return path


def undone(send, *args, **options):
    with transaction.atomic():
        answer = send(*args, **options)
        transaction.set_rollback(True)
    return answer


def is_refused(answer):
    return answer.status_code in (401, 403, 404) or "/sign-in/?next=" in answer.get("Location", "")


def is_wrong_method(answer):
    """A GET of an address that only takes a form leads to the page above it."""
    request, leads_to = answer.wsgi_request, answer.get("Location", "?")
    return answer.status_code == 405 or (
        request.method == "GET" and request.path.startswith(leads_to)
    )


def may(visitor, role):
    return role in VISITORS and VISITORS.index(visitor) >= VISITORS.index(role)


def test_every_route_is_known():
    assert {name for name, _pattern in pages()} == least(routes.PAGES).keys()
    assert {name for name, _method, _path in operations()} == least(routes.API).keys()


@pytest.mark.slow
@pytest.mark.parametrize("visitor", VISITORS)
def test_pages(fill, visit, visitor):
    client, wrong = visit(visitor), []
    cookies = client.cookies
    for name, pattern in pages():
        role, path = least(routes.PAGES)[name], fill(pattern)
        for method in ("get", "post"):
            client.cookies = deepcopy(cookies)  # One of the routes signs out.
            answer = undone(getattr(client, method), path, {"bot": "mine", "seat": 1})
            if not is_wrong_method(answer) and is_refused(answer) == may(visitor, role):
                wrong.append((method, path, answer.status_code))
            holds_a_code = name in ("table", "table-seats", "join", "invitation")
            if SECRET.encode() in answer.content and not (may(visitor, "player") or holds_a_code):
                wrong.append((method, path, "leaks"))
    assert not wrong
    assert visit(visitor).get("/admin/tournaments/league/").url.startswith("/admin/login/")


@pytest.mark.slow
@pytest.mark.parametrize("visitor", VISITORS)
def test_api(fill, person, visitor):
    client, wrong = Api(None if visitor == "nobody" else person(visitor)).client, []
    for name, method, route in operations():
        options = {"data": BODIES.get(name, {}), "content_type": "application/json"}
        if name in ("upload_bot", "upload_file", "submit_entry"):
            file = SimpleUploadedFile("x.py", FIRST.encode())
            options = {"data": {"name": "x", "game": "block", "file": file}}
        answer = undone(getattr(client, method), fill(route), **options)
        if is_refused(answer) == may(visitor, least(routes.API)[name]):
            wrong.append((name, answer.status_code, answer.text[:100]))
        if SECRET in answer.text and not may(visitor, "player"):
            wrong.append((name, "leaks"))
    assert not wrong
