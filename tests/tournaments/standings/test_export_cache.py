import gzip

import pytest

from tests.tournaments.club import names
from tournaments.models import League
from tournaments.standings import export_cache, exports

RESULTS = "/leagues/club/results.csv"


@pytest.fixture
def builds(api, monkeypatch):
    """Lists the format of each file that is built. More than two matches are a large export."""
    monkeypatch.setattr("tournaments.standings.tables.SMALL", 2)
    monkeypatch.setattr(export_cache, "_files", export_cache._Files())
    built, real = [], exports.as_file
    monkeypatch.setattr(exports, "as_file", lambda *args: built.append(args[1]) or real(*args))
    return built


@pytest.fixture
def cup(api):
    api.play_out(pk := api.start(names(3)))
    return pk


def test_a_large_export_is_built_once_until_the_league_changes(api, client, builds, cup):
    first = client.get(RESULTS).content
    packed = client.get(f"{RESULTS}?by=side", headers={"Accept-Encoding": "gzip"})
    assert (packed["Content-Encoding"], gzip.decompress(packed.content)) == ("gzip", first)
    assert client.get("/api/v1/leagues/club/exports/results.csv").content == first
    assert builds == ["csv"]
    api.put(api.matches(cup)[0], scores=[123, 0], revision=1, reason="Misread")
    assert b"123" in client.get(RESULTS).content
    assert builds == ["csv", "csv"]


def test_each_scope_sheet_and_format_is_its_own_file(api, client, builds, cup):
    api.play_out(other := api.start(["Ana", "Ben", "Cleo"]))
    paths = [RESULTS, "/leagues/club/results.xlsx", "/leagues/club/standings.csv"]
    paths += [f"/tournaments/{pk}/{s}.csv" for pk in (cup, other) for s in ("results", "pairings")]
    assert len({client.get(path).content for path in paths}) == len(paths)


def test_a_kept_export_is_only_for_those_who_may_see_the_league(visit, builds, cup):
    League.objects.update(is_public=False)
    assert visit("player").get(RESULTS).status_code == 200
    for role in ("nobody", "outsider"):
        assert visit(role).get(RESULTS).status_code == 404


def test_during_a_build_only_another_large_build_is_refused(api, client, builds, cup):
    small = api.start(["Ana", "Ben"])
    client.get(RESULTS)
    with export_cache._building:
        assert "busy" in api.get(f"/tournaments/{cup}/exports/results.csv", 429)["detail"]
        assert client.get(f"/tournaments/{cup}/results.csv").status_code == 429
        assert client.get(f"/tournaments/{small}/results.csv").status_code == 200
        assert client.get(RESULTS).status_code == 200
    assert client.get(f"/tournaments/{cup}/results.csv").status_code == 200


def test_a_build_that_fails_does_not_block_the_next(league):
    with pytest.raises(ZeroDivisionError):
        export_cache.gzipped(league, "file", lambda: 1 / 0)
    assert gzip.decompress(export_cache.gzipped(league, "file", lambda: b"whole")) == b"whole"


def test_the_oldest_files_make_room(league, builds, monkeypatch):
    monkeypatch.setattr(export_cache, "MOST_BYTES", 2 * len(gzip.compress(b"a")))
    built = []
    for name in (b"a", b"b", b"c", b"b", b"c", b"a"):
        export_cache.gzipped(league, name, lambda name=name: built.append(name) or name)
    assert built == [b"a", b"b", b"c", b"a"]
