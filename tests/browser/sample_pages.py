"""The addresses of every kind of page that a reader of the sample leagues meets."""

from tests.programs import wait_for

CLUB = "/leagues/sample-domino-club"
PUBS = "/leagues/sample-pub-league"


def readers_pages(site):
    """Return them by name, once the workers have rated both leagues."""
    for league in (CLUB, PUBS):
        wait_for(lambda league=league: site.api("GET", f"{league}/ratings")["items"])
    events = {
        each["name"]: f"/tournaments/{each['id']}/"
        for league in (CLUB, PUBS)
        for each in site.api("GET", f"{league}/tournaments")["items"]
    }
    players = {each["name"]: each["id"] for each in site.api("GET", f"{CLUB}/players")["items"]}
    player, rival = f"/players/{players['Puffin']}/", players["Heron"]
    boards = ("ranking", "improving", "race", "head-to-head", "partnerships", "more")
    division = events["Division 1"]
    return {
        "home": "/",
        "leagues": "/leagues/",
        "search": "/search/?q=in",
        "help": "/help/",
        "manual": "/help/standings/",
        "club": f"{CLUB}/",
        "pubs": f"{PUBS}/",
        "honours": f"{CLUB}/honours/",
        **{name: f"{CLUB}/dashboards/{name}/" for name in boards},
        "player": player,
        "compared": f"{player}?with={rival}",
        "meetings": f"{player}matches/?with={rival}",
        "tournament": events["Partners trophy"],
        "bracket": events["Knockout night 2"],
        "chances": f"{events['Partners trophy']}chances/",
        "division": division,
        "fixtures": f"{division}fixtures/",
        "team-charts": f"{division}charts/",
        "match": "/matches/1/",
        "bots": "/bots/",
        "framed-table": f"{CLUB}/?embed=1",
        "framed-chart": f"{CLUB}/dashboards/race/?embed=1",
    }
