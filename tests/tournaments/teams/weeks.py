"""A sample season of one-leg fixtures on Tuesdays, and ways to read its dates."""

from icalendar import Calendar

from tests.tournaments.teams.pubs import team

FOUR = ["Lion", "Crown", "Swan", "Bell"]
SEASON = {"season": "Winter", "card": [1]}


def division(api, names=FOUR, **plan):
    plan = SEASON | {"name": "Division 1", "division": 1, "starts": "2097-09-03"} | plan
    return api.start([team(name) for name in names], **plan)


def new_cup(api, names=FOUR, **plan):
    plan = SEASON | {"format": "single-elimination", "starts": "2097-09-05"} | plan
    return api.create(names, **plan)["id"]


def cup(api, names=FOUR, **plan):
    api.next_round(pk := new_cup(api, names, **plan))
    return pk


def days(api, pk):
    """Each match's month and day, in the order of the rounds."""
    return [match["date"] and match["date"][5:] for match in api.matches(pk)]


def move(api, match, **change):
    return api.send("PATCH", f"/matches/{match['id']}", change)


def of_team(api, pk, name):
    return [match for match in api.matches(pk) if [name] in match["sides"]]


def link(api, pk, name):
    links = api.get(f"/tournaments/{pk}/team-links")["items"]
    return next(each for each in links if each["team"] == name)


def events(answer):
    """A calendar's events, by the id of their match."""
    assert answer.status_code == 200
    found = Calendar.from_ical(answer.content).events
    return {int(each["uid"].split("-")[1]): each for each in found}
