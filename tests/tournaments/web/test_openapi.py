import pytest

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
