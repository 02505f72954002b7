"""A league that has every kind of secret link."""

from types import SimpleNamespace

import pytest

from tests.tournaments.teams.pubs import team
from tournaments.hall import arrivals, table_codes
from tournaments.models import RoomSeat, TableCode, Team, Tournament


def _codes():
    """The secret part of each link that works now, by the folder of its address."""
    found = {
        "join": Tournament.objects.values_list("sign_up_code", flat=True),
        "t": TableCode.objects.values_list("code", flat=True),
        "captains": Team.objects.values_list("captain_code", flat=True),
        "rooms": RoomSeat.objects.exclude(room__match=None).values_list("token", flat=True),
    }
    return {kind: [code for code in codes.order_by("pk") if code] for kind, codes in found.items()}


@pytest.fixture
def links(api):
    opened = api.create([], name="Open night", format="swiss")["id"]
    arrivals.set_sign_up(Tournament.objects.get(pk=opened), is_open=True)
    running = api.start(["Gus", "Hal"], name="Singles")
    table_codes.table_codes(Tournament.objects.get(pk=running))
    (match,) = api.matches(running)
    api.send("POST", f"/matches/{match['id']}/room")
    teams = [team("Lion"), team("Swan")]
    pubs = api.start(teams, name="Pubs", card=[1], matches_per_pair=2, starts="2026-01-05")
    api.get(f"/tournaments/{pubs}/team-links")
    return SimpleNamespace(opened=opened, running=running, match=match, pubs=pubs, codes=_codes)
