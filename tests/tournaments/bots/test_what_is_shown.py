"""What the pages and the API say of a bot is so, whichever score wins and whatever it replaced."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db.models import F

from engine.games import GAMES
from engine.records import read_records
from tests.tournaments.club import CRASHES, FIRST, HEAVIEST, Api, refit
from tests.tournaments.worker import work
from tournaments.bots import ladders, performance
from tournaments.models import Bot, League, Ranking, Rating, Result, Trial
from tournaments.rankings.web import league_panels
from tournaments.replay.marks import marks

LIGHTEST = HEAVIEST.replace("max(", "min(")
MIGRATION = import_module("tournaments.migrations.0013_margins_and_ranks")


@pytest.fixture
def author(person):
    client = Api(person("outsider"))
    client.client.force_login(person("outsider"))
    return client


@pytest.fixture
def trains(api):
    """Have bots play Mexican Train, and return the records."""
    api.start(bots=["heavy", "random"], game="mexican-train", rules={"hands": 9})
    refit()
    return [game for result in Result.objects.all() for game in read_records(result.record)]


@pytest.mark.parametrize("game", GAMES)
def test_a_house_bot_can_be_read_for_every_game(api, game):
    assert api.get(f"/bots/tidy?game={game}")["slug"] == "tidy"


def test_an_unknown_game_is_refused_with_the_list(api):
    assert "mexican-train" in api.get("/bots/tidy?game=chess", 422)["detail"]


@pytest.mark.slow
def test_shedding_heavy_tiles_is_better_where_the_lowest_score_wins(author, monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)
    for source in LIGHTEST, HEAVIEST:
        author.upload(source, game="mexican-train")
        work()
    author.client.post("/bots/mine/2/compare/")
    work()
    trial = Trial.objects.get()
    assert (trial.verdict, trial.margin > 0) == ("better", True)


@pytest.mark.parametrize(
    ("game", "mended"), [("block", ("worse", [-5, 0])), ("mexican-train", ("better", [5, 0]))]
)
def test_the_upgrade_reverses_stored_verdicts_where_the_lowest_wins(organiser, game, mended):
    bot = Bot.objects.create(slug="mine", owner=organiser, game=game)
    old, new = (bot.versions.create(number=number) for number in (1, 2))
    Trial.objects.create(version=new, against=old, verdict="worse", margins=[-5, 0])
    MIGRATION.reverse_trials(apps, None)
    assert Trial.objects.values_list("verdict", "margins").get() == mended


def test_the_upgrade_has_the_bots_charts_made_again(trains):
    right = Ranking.objects.get().report
    Ranking.objects.update(report={})
    MIGRATION.count_again(apps, None)
    refit()
    assert Ranking.objects.get().report == right


def test_bots_charts_give_a_hand_to_the_lowest_score(trains, client):
    [game] = trains
    hands, side = game.match.hands, game.side_names.index("heavy")
    won = sum(hand.points[side] < hand.points[1 - side] for hand in hands)
    player = Rating.objects.get(player__name="heavy").player
    share = f"<b>{won / len(hands):.0%}</b><span>Hands won</span>"
    assert share in client.get(player.get_absolute_url()).text
    gain = sum(hand.points[1 - hand.leader] - hand.points[hand.leader] for hand in hands)
    assert Ranking.objects.get().report["hands"]["gain"] == gain != 0


def test_the_reviews_graph_says_how_far_ahead_the_first_side_is(trains):
    [game] = trains
    figure, (own, other) = marks(game, 0, [])["figure"], game.match.hands[0].points
    assert figure["data"][0]["y"] == [other - own]
    assert f"Points ahead: {game.side_names[0]}" in str(figure["layout"])


@pytest.mark.slow
def test_a_bots_rank_on_its_charts_is_its_place_on_the_ladder(author, short_ladder, client):
    for source in HEAVIEST, LIGHTEST:
        author.upload(source)
        work()
    ladder = list(performance.ladder("block"))
    retired = Rating.objects.get(player__name="mine")
    assert retired.rating > ladder[-1].rating
    for place, rating in enumerate(ladder, 1):
        assert f"<b>{place}</b><span>Rank" in client.get(rating.player.get_absolute_url()).text
        assert rating.worst_rank <= len(ladder)
    assert "No longer on the ladder" in client.get(retired.player.get_absolute_url()).text
    ranking = client.get(f"/leagues/{League.ARENA}/dashboards/")
    ranks = {str(row[1]): row[0] for row in ranking.context["panels"][0].rows}
    assert ranks == {"mine": "–"} | {str(each.player): each.rank for each in ladder}


@pytest.mark.slow
def test_after_a_rejected_upload_the_last_version_is_still_shown(author, short_ladder, client):
    for source in FIRST, CRASHES:
        author.upload(source)
        work()
    rating = Rating.objects.get(player__name="mine")
    shown = author.get("/bots/mine")
    assert (shown["version"], shown["status"], shown["rating"]) == (2, "rejected", None)
    assert (shown["active"]["version"], shown["active"]["rating"]) == (1, round(rating.rating, 1))
    for visitor in client, author.client:
        page = visitor.get("/bots/mine/").text
        assert "v2 was rejected, so v1 still plays." in page
        assert f"<b>{rating}</b>Rating" in page
        assert ("ZeroDivisionError" in page) == (visitor is author.client)
    assert "The version that plays is v1." in client.get("/bots/mine/2/").text


@pytest.mark.parametrize(("worst", "said"), [(1, "more than luck"), (2, "luck could explain")])
def test_a_lead_is_beyond_luck_only_if_no_other_rank_is_possible(api, worst, said):
    api.play_out(api.start(["Ana", "Ben", "Cleo"]))
    refit()
    Rating.objects.update(best_rank=F("rank"))
    Rating.objects.filter(rank=1).update(worst_rank=worst)
    ranking = Ranking.objects.get()
    assert said in league_panels.standing(ranking, list(ranking.ratings.all())).answer
