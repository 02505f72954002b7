from analytics.files import read_results
from tournaments.imports import batches, importing
from tournaments.models import Match
from tournaments.standings import snapshots


def test_the_site_follows_a_match_whose_rules_say_that_the_lowest_score_wins(league, api):
    found = read_results(b"Home,Away,Score\nAna,Ben,100-20\n", "night.csv")
    importing.store(league, batches.from_results(found, "night.csv", batches.Destination()))
    Match.objects.update(rules={"wins": "lowest"})
    match = Match.objects.detailed().get()
    assert match.winner == api.get(f"/matches/{match.pk}")["winner"] == 1
    assert snapshots.fixtures(Match.objects.all())[match.pk].winner == 1
    first = api.get("/leagues/club/standings")["items"][0]
    assert [first[key] for key in ("name", "for", "difference")] == ["Ben", 20, 80]
