"""No route shows a private field to somebody who may not see it. Each such field holds a marker."""

import re
from collections import defaultdict
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from tests.tournaments.club import RECORDS, Api, confirmed, refit
from tests.tournaments.privacy.walking import paths, walk
from tests.tournaments.teams.pubs import legs
from tests.tournaments.worker import work
from tournaments import models
from tournaments.hall import table_codes
from tournaments.leagues import manage, members
from tournaments.models import Role
from tournaments.standings import export_cache

NUMBERS = {"zq-number"}
NOTES = {"zq-scorer", "zq-correction", "zq-penalty", "zq-objection", "zq-file", "zq-refused"}
NAMES = {"zq-name", "zq-club", "zq-venue"}
EMAILS = {"zq-email"}
SANCTIONS = {"zq-sanction"}
CLAIMS = {"zq-claimant"}
LICENCES = {"zq-licence"}  # A private club's, whose federation this league is.
BORN = 1903
# These two fields cannot hold a marker, so each is looked for as pages and files would write it.
PERSONAL = {
    "born": re.compile(rf"(?<![\w.-])(?<!length: ){BORN}(?![\w.-])"),
    "sex": re.compile(r'"sex": "f"|\bfemale\b(?!</option>)|value="f" selected|,f[,\r\n]|>f<'),
}
LINKS = {"join", "t", "captains", "rooms"}
# What a link shows, beside itself, to whoever holds it.
BY_LINK = {"t": NAMES, "rooms": NAMES, "captains": NAMES | {"zq-objection"}}
# Every form is sent this. It looks like a name that the league has.
TYPED = {"name": "Maria zq-nane", "sides": "Maria zq-name\nBen", "scores": "100 50"}


@pytest.fixture
def values(api, league, organiser, links, person):
    """Fill the private fields with markers, and return what the routes' parameters may be."""
    user = models.User.objects.create_user("zq-scorer", "zq-email@example.org")
    league.memberships.create(user=user, role=Role.SCORER)
    scorer = Api(user)

    # Only their numbers tell the two Marias apart.
    people = [{"name": "Maria zq-name", "number": f"zq-number-{n}"} for n in (1, 2)]
    people += [{"name": name, "club": "zq-club"} for name in ("Ana", "Ben")]
    night = api.start(people, rules={"target": 40}, season="2026")
    table_codes.table_codes(models.Tournament.objects.get(pk=night))
    by_sides = {tuple(sorted(name for (name,) in m["sides"])): m for m in api.matches(night)}
    recorded, namesakes = by_sides["Ana", "Ben"], by_sides["Maria zq-name", "Maria zq-name"]
    corrected, refused = by_sides["Ana", "Maria zq-name"], by_sides["Ben", "Maria zq-name"]
    record = (RECORDS / "block-match.dom").read_text()
    scorer.put(recorded, record=record)
    scorer.put(refused, record=record.replace("Ana", "zq-refused"))
    scorer.put(corrected, scores=[40, 10])
    scorer.put(corrected, scores=[40, 12], revision=1, reason="zq-correction")
    api.send("POST", f"/matches/{namesakes['id']}/room")
    models.Room.objects.filter(match=namesakes["id"]).update(watch_token="watching")
    penalty = {"name": "Ana", "points": 1, "reason": "zq-penalty"}
    api.send("POST", f"/tournaments/{night}/penalties", penalty)

    file = SimpleUploadedFile("zq-file.csv", b"a,b,score_a,score_b\nGus,Ben,1,2\n")
    form = {"file": file, "tournament": "Imported"}
    upload = api.client.post("/api/v1/leagues/club/imports", form).json()["id"]
    work()
    api.send("POST", f"/leagues/club/imports/{upload}/confirmation", {})
    work()
    imported = models.Match.objects.filter(results__source="zq-file.csv").get()

    disputed, settled = api.matches(links.pubs)
    home, away = links.codes()["captains"]
    for fixture in (disputed, settled):
        card = {"legs": legs(fixture, [1], {"Lion": [61], "Swan": [40]})}
        sent = api.send("PUT", f"/captains/{home}/fixtures/{fixture['id']}/card", card)
        seen = {"card": sent["cards"][0]["id"]}
        objection = seen | {"note": "zq-objection"}
        api.send("POST", f"/captains/{away}/fixtures/{fixture['id']}/dispute", objection)
    scorer.send("POST", f"/matches/{settled['id']}/settlement", seen)
    scorer.put(settled, scores=[0, 1], revision=1, reason="zq-correction")
    api.send("PATCH", f"/matches/{disputed['id']}", {"venue": "zq-venue"})
    deadline = (timezone.now() + timedelta(days=1)).isoformat()
    contest = api.create(bots=["tidy"], entries_close_at=deadline)["id"]
    league.players.filter(number="", bot=None).update(number="zq-number-3")
    league.players.filter(bot=None).update(sex="f", born=BORN)
    ana, ben = (league.players.get(name=name) for name in ("Ana", "Ben"))
    league.players.filter(pk=ana.pk).update(user=organiser)
    ana.sanctions.create(match_id=corrected["id"], points=5, reason="zq-sanction")
    claim = ben.claims.create(user=models.User.objects.create_user("zq-claimant"))
    private_club(league)
    refit()

    lion = league.players.get(name="Lion").pk
    matches = [recorded, namesakes, corrected, refused, disputed, settled]
    return {
        "leagues": ["club", "cellar"],
        "claims": [claim.pk],
        "tournaments": [links.opened, night, links.pubs, imported.tournament_id, contest],
        "matches": [imported.pk, *(each["id"] for each in matches)],
        "fixtures": [disputed["id"], settled["id"]],
        "players": [namesakes["player_ids"][0][0], ben.pk, lion],
        "teams": [lion],
        "seasons": [league.seasons.get().pk],
        "members": [user.memberships.get().pk],
        "import": [upload],
        "imports": [upload],
        "dashboards": ["ranking", "improving", "race", "head-to-head", "partnerships", "more"],
        "bots": ["tidy"],
        "watch": ["watching"],
        "ladders": ["block"],
        "rules": ["block"],
        "sheet": ["results", "standings", "pairings", "averages", "teams"],
        "format": ["csv", "xlsx"],
        "anything": [1],
    }


def private_club(federation):
    """Give the federation a private club that has played, and that none of the walkers is in."""
    owner = models.User.objects.create_user("keeper")
    club, keeper = manage.create_league("Cellar", owner, is_public=False), Api(owner)
    models.Affiliation.objects.create(club=club, federation=federation, is_accepted=True)
    people = [{"name": name, "number": f"zq-licence-{name}"} for name in ("Ana", "Zoe")]
    plan = {"name": "Night", "format": "round-robin", "game": "block", "entrants": people}
    pk = keeper.send("POST", "/leagues/cellar/tournaments", plan)["id"]
    club.players.update(sex="f", born=BORN)
    keeper.next_round(pk)
    keeper.play_out(pk)


def signed_in(user):
    client = Api(user).client
    client.force_login(user)
    return client


def places_of_markers(client, values, codes):
    """Walk the site, holding a link of each kind. Return the paths that show each marker."""
    markers = {each: each for each in NUMBERS | NOTES | NAMES | EMAILS}
    markers |= {each: each for each in SANCTIONS | CLAIMS | LICENCES}
    markers |= {code.lower(): kind for kind, of_kind in codes.items() for code in of_kind}
    held = {kind: of_kind[-1:] for kind, of_kind in codes.items()}
    found = defaultdict(set)
    for path, text in walk(client, paths(values | held), TYPED):
        assert "cache-control: public" not in text, path
        assert "\ncache-control: " in f"\n{text}", path
        opened = set().union(*(BY_LINK.get(kind, ()) for kind in held if held[kind][0] in path))
        for marker, kind in markers.items():
            if marker in text and marker not in path.lower() and kind not in opened:
                found[kind].add(path)
        for kind, pattern in PERSONAL.items():
            if pattern.search(text) and not path.endswith("/openapi.json"):
                found[kind].add(path)
    return found


@pytest.mark.slow
def test_no_route_shows_a_marker_to_somebody_who_may_not_see_it(
    api, league, organiser, person, links, values, monkeypatch
):
    # Every export is kept, and the organiser goes first, so that the caches hold what they saw.
    monkeypatch.setattr("tournaments.standings.exports.is_large", lambda scope: True)
    monkeypatch.setattr(export_cache, "_files", export_cache._Files())
    removed, removed_client = person("organiser"), signed_in(person("organiser"))
    with confirmed():
        members.set_role(league, removed, None)
    codes = links.codes()

    shown = places_of_markers(signed_in(organiser), values, codes)
    # A federation's organiser may be asked about a club's licences.
    assert shown.keys() - LICENCES == {
        *NUMBERS,
        *NOTES,
        *NAMES,
        *LINKS,
        *SANCTIONS,
        *CLAIMS,
        *PERSONAL,
    }
    assert {"/leagues/club/results.xlsx", "/api/v1/leagues/club/players"} <= shown["zq-number"]
    assert f"/tournaments/{links.pubs}/calendar.ics" in shown["zq-venue"]

    def check(client, allowed):
        found = places_of_markers(client, values, codes)
        assert {marker: found[marker] for marker in found.keys() - allowed} == {}
        assert found.keys() >= allowed - SANCTIONS

    check(Client(), NAMES)
    check(signed_in(person("player")), NAMES | NOTES | SANCTIONS)
    check(signed_in(person("scorer")), NAMES | NOTES | SANCTIONS)
    check(removed_client, NAMES)
    api.send("PATCH", "/leagues/club", {"public": False})
    check(Client(), set())
    check(removed_client, set())
