"""These need the toy game in `engine/games`, so `test_toy_game.py` runs them on a copy."""

import json

from django.core.management import call_command

from doublesix.cli import main
from engine.records import read_records
from tests.tournaments.club import Api, refit
from tournaments.accounts import users
from tournaments.leagues import manage


def play(tmp_path, bots):
    file = tmp_path / "toy.dom"
    arguments = f"play {bots} --game toy --rule toy-hands=2 --matches 1 --seed 1 --jobs 1 --record"
    assert main([*arguments.split(), str(file)]) == 0
    return file


def test_it_is_played_recorded_replayed_and_reviewed(tmp_path, capsys):
    file = play(tmp_path, "search tidy heavy")
    assert "Toy-hands: 2" in file.read_text()
    capsys.readouterr()
    assert main(["replay", str(file), "--json"]) == main(["review", str(file), "--json"]) == 0
    replayed, reviewed = map(json.loads, capsys.readouterr().out.splitlines())
    assert len(replayed["hands"]) >= 2
    assert all(replayed["hands"][0]["points"])
    assert replayed["scores"][replayed["winner"]] == max(replayed["scores"])
    assert reviewed["decisions"]


def test_the_site_referees_replays_and_ranks_it(db, client, settings, tmp_path):
    settings.MIGRATION_MODULES = {}  # The test database was made without them, to save time.
    call_command("makemigrations", "--check", "--dry-run")
    organiser = users.ensure_user("organiser", organiser=True)
    manage.create_league("Club", organiser)
    api = Api(organiser)
    text = play(tmp_path, "tidy heavy").read_text().replace("tidy", "Ana").replace("heavy", "Ben")
    [record] = read_records(text)
    winner = record.players[record.match.winner]

    cup = api.start(game="toy", rules={"toy-hands": 2})
    [match] = api.matches(cup)
    api.put(match, record=text)
    refit()
    assert api.table(cup)[0]["name"] == winner
    assert api.get("/leagues/club/ratings?game=toy")["items"][0]["name"] == winner
    assert "Toy game" in client.get(f"/tournaments/{cup}/").text
    replay = client.get(f"/matches/{match['id']}/replay/", {"hand": len(record.match.hands)})
    assert f"The game goes to {winner}." in replay.json()["frames"][-1]["note"]

    bots = api.start(game="toy", bots=["random", "tidy"])
    refit()
    assert api.status(bots) == "finished"
    assert client.get("/ladders/toy/").status_code == 200
