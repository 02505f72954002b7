import pytest

from analytics.files import read_results
from tests.tournaments.club import names, refit
from tests.tournaments.imports.doors import store
from tests.tournaments.worker import work
from tournaments.errors import Invalid
from tournaments.imports import batches, importing
from tournaments.leagues import manage
from tournaments.leagues.privacy import EVERYTHING
from tournaments.models import Match, Result
from tournaments.results.scoring_rules import score_warning
from tournaments.standings import exports, snapshots


def test_the_site_follows_a_match_whose_rules_say_that_the_lowest_score_wins(league, api):
    found = read_results(b"Home,Away,Score\nAna,Ben,100-20\n", "night.csv")
    importing.store(league, batches.from_results(found, "night.csv", batches.Destination()))
    Match.objects.update(rules={"wins": "lowest"})
    match = Match.objects.detailed().get()
    assert match.winner == api.get(f"/matches/{match.pk}")["winner"] == 1
    assert snapshots.fixtures(Match.objects.all())[match.pk].winner == 1
    first = api.get("/leagues/club/standings")["items"][0]
    assert [first[key] for key in ("name", "for", "difference")] == ["Ben", 20, 80]


LOW = b"Home,Away,Score\nAna,Ben,100-20\nAna,Cleo,70-60\nBen,Cleo,5-90\n"
GAMES = [{"game": "mexican-train"}, {"game": "other", "rules": {"wins": "lowest"}}]


def load(league, data=LOW, game="", lowest_wins=None, name="night.csv"):
    store(league, data.decode("utf-8-sig"), name, game=game, lowest_wins=lowest_wins)


def order(api, league="club"):
    return [row["name"] for row in api.get(f"/leagues/{league}/standings")["items"]]


@pytest.mark.parametrize("told", [{"game": "mexican-train"}, {"lowest_wins": True}])
def test_an_import_keeps_its_direction_when_updated_and_exported(league, organiser, api, told):
    load(league, **told)
    assert order(api) == ["Ben", "Cleo", "Ana"]
    load(league, LOW + b"Ana,Ben,80-0\n")
    assert [match.winner for match in Match.objects.detailed().order_by("pk")] == [1, 1, 0, 1]
    exported = exports.as_file(exports.results(league, EVERYTHING), "csv")
    assert {result.wins for result in read_results(exported, "all.csv").results} == {"lowest"}
    load(manage.create_league("Copy", organiser), exported, name="all.csv")
    assert order(api, "copy") == order(api)


def test_an_import_follows_a_change_of_game(league, api):
    load(league, game="mexican-train")
    load(league, game="block")
    assert order(api) == ["Ana", "Cleo", "Ben"]
    with pytest.raises(Invalid, match="highest score wins"):
        load(league, lowest_wins=True)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "format", ["round-robin", "single-elimination", "double-elimination", "swiss"]
)
def test_the_lowest_scorer_wins_a_tournament(api, game, format):
    pk = api.start(names(4), format=format, **game)
    for _round in range(6):
        api.play_out(pk)  # The name that sorts first scores most.
        if api.status(pk) == "finished":
            break
        api.next_round(pk)
    refit()
    assert (api.status(pk), api.table(pk)[0]["name"]) == ("finished", "P4")


def test_wins_is_an_option_of_the_other_game_alone(api):
    api.create(game="block", rules={"wins": "lowest"}, status=422)
    api.create(game="other", rules={"wins": "least"}, status=422)


@pytest.mark.parametrize(
    ("scores", "why"), [([210, 340], ""), ([210, 3400], "stray digit"), ([90, 90], "another hand")]
)
def test_the_desk_checks_a_match_of_hands(api, scores, why):
    api.start(game="mexican-train")
    match = Match.objects.get()
    warning = score_warning(match, Result(match=match, scores=scores), time_is_up=False)
    assert why in warning if why else not warning


def test_bots_play_mexican_train_and_the_match_is_replayed(api, client):
    pk = api.start(bots=["tidy", "random"], game="mexican-train", rules={"hands": 2})
    work()
    [match] = api.matches(pk, "finished")
    assert match["scores"][match["winner"]] == min(match["scores"])
    shown = client.get(f"/matches/{match['id']}/replay/?game=1&hand=2").json()
    hub = shown["tables"]["wide"]["hub"]
    assert (hub["number"], [train["name"] for train in hub["badges"]]) == (11, ["A", "B", "M"])
    assert len(shown["tables"]["narrow"]["tiles"]) == shown["frames"][-1]["laid"]
