import re

import pytest

from engine.games import GAMES
from tests.tournaments.teams.pubs import team
from tournaments.models import BotVersion, Match, Tournament, Upload


@pytest.mark.parametrize(
    ("schema", "model"),
    [
        ("BotOut", BotVersion),
        ("ImportOut", Upload),
        ("MatchOut", Match),
        ("TournamentOut", Tournament),
    ],
)
def test_each_status_lists_its_own_values(client, schema, model):
    schemas = client.get("/api/v1/openapi.json").json()["components"]["schemas"]
    status = schemas[schema]["properties"]["status"]
    status = schemas.get(status.get("$ref", "").rpartition("/")[2], status)
    assert status["enum"] == model.Status.values


def offered(schema, schemas):
    schema = schemas.get(schema.get("$ref", "").rpartition("/")[2], schema)
    parts = schema.get("anyOf", []) + schema.get("allOf", [])
    return [*schema.get("enum", []), *(each for part in parts for each in offered(part, schemas))]


def test_no_reading_route_refuses_a_game_or_a_value_that_it_offers(api):
    """The fuzz test looks only for server errors, so it would let a wrong 422 pass."""
    pk = api.start([team("Lion"), team("Swan")], card=[1])
    ids = {"tournaments": pk, "matches": api.matches(pk)[0]["id"]}
    document, tried = api.client.get("/api/v1/openapi.json").json(), set()
    for path, methods in document["paths"].items():
        kind = path.split("/")[3]
        real = path.replace("{id}", str(ids.get(kind, 1)))
        real = real.replace("{slug}", "tidy" if kind == "bots" else "club")
        real = real.replace("{sheet}", "standings").replace("{format}", "csv")
        for each in methods.get("get", {}).get("parameters", []):
            values = offered(each["schema"], document["components"]["schemas"])
            for value in (
                (GAMES if each["name"] == "game" else values) if each["in"] == "query" else ()
            ):
                answer = api.client.get(real, {each["name"]: value})
                assert answer.status_code != 422 or value == "club", (real, value, answer.json())
                tried.add((each["name"], value, answer.status_code))
    assert {("game", "mexican-train", 200), ("by", "side", 200)} <= tried


@pytest.mark.parametrize("headers", [{}, {"Idempotency-Key": "one"}])
def test_every_json_route_refuses_a_form(api, headers):
    paths = api.get("/openapi.json")["paths"]
    answers = [
        api.client.post(re.sub(r"{\w+}", "1", path), {"name": "Ana"}, headers=headers)
        for path, methods in paths.items()
        if "application/json" in methods.get("post", {}).get("requestBody", {}).get("content", {})
    ]
    # A room is looked for before the body is read.
    refusals = {
        (each.status_code, each.json()["detail"]) for each in answers if each.status_code != 404
    }
    assert refusals == {(422, "The body is not valid JSON.")}
