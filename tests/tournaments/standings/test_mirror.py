"""A league where the highest score wins, and its mirror where the lowest does, say the same.

In the mirror each side has the score that its opponent had. So the points for and against change
places, and nothing else may differ: no order, winner, sign, rating, chance or sentence.
The one exception is a missed match, which a difference charges for only where the lowest wins. So
the events here that have a latecomer are ordered by the points against.
"""

import csv
import io
import json
import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import urljoin

import pytest
from django.core.cache import caches
from django.db import transaction
from django.utils import timezone
from python_calamine import CalamineWorkbook

from tests.tournaments.club import names, refit
from tournaments.models import Result

# What names the direction or one of the two sums.
UNSAID = re.compile(
    r"· lowest score wins|\b(wins=)?(highest|lowest)\b"
    r"|\b(for|against|scored|conceded)\b",
    re.IGNORECASE,
)
NOT_FIGURES = {"rules"}
# The same panels again, with another filter or as a picture.
NOT_FOLLOWED = re.compile(r"find=|png=|/players/.*game=[^&]*$|season=\d")
FOLLOWED = re.compile(r"/(leagues/club|tournaments|matches|players)/")
NUMBER = re.compile(r"[-−+]?\d+(?:\.\d+)?")


def play(api, wins):
    """Play the same events each time, with byes, a forfeit and a latecomer."""
    dice, is_mirror = Random(1), wins == "lowest"
    against = "for" if is_mirror else "against"
    plan = {"game": "other", "rules": {"wins": wins}, "season": "Spring"}
    api.send("PATCH", "/leagues/club", {"order": ["points", against]})

    def enter(pk):
        for match in api.matches(pk, "ready"):
            hands = [[dice.randrange(40), dice.randrange(40, 90)] for _hand in range(3)]
            hands = [hand[:: dice.choice([1, -1])] for hand in hands]
            api.put(match, hands=[hand[::-1] if is_mirror else hand for hand in hands])

    swiss = api.start(names(5), format="swiss", rounds=3, seed=1, order=[against], **plan)
    api.put(api.matches(swiss, "ready")[0], forfeit=[1])
    enter(swiss)
    api.send("POST", f"/tournaments/{swiss}/entrants", {"entrants": ["Late"]})
    for _round in range(2):
        api.next_round(swiss)
        enter(swiss)
    cup = api.start(names(4), name="Knockout", format="single-elimination", seed=2, **plan)
    enter(cup)
    pairs = [["P1", "P2"], ["P3", "P4"], ["P5", "Late"]]
    unfinished = api.start(pairs, name="Pairs", matches_per_pair=2, seed=3, **plan)
    for match in api.matches(unfinished, "ready")[:4]:
        api.put(match, scores=dice.sample(range(200), 2)[:: -1 if is_mirror else 1])
    Result.objects.update(entered_at=timezone.now())
    refit()
    return swiss, cup, unfinished


class Page(HTMLParser):
    """Collects the links of a page's main part, and a line for each row, section and chart."""

    def __init__(self, text):
        super().__init__()
        self.links, self.lines = [], [""]
        self.feed(text[text.index("<main") : text.index("</main>")])

    def handle_starttag(self, tag, pairs):
        attrs = dict(pairs)
        if tag in ("tr", "h2", "li", "section", "figure"):
            self.lines.append("")
        if tag == "a" and attrs.get("href"):
            self.links.append(attrs["href"])
        if "won" in (attrs.get("class") or "").split():
            self.lines[-1] += " (winner) "
        if figure := attrs.get("data-figure"):
            self.lines += [json.dumps(figures_of(json.loads(figure)["data"])), ""]

    def handle_data(self, data):
        self.lines[-1] += f" {data}"


def figures_of(value):
    if isinstance(value, dict):
        return {key: figures_of(each) for key, each in value.items() if key not in NOT_FIGURES}
    return list(map(figures_of, value)) if isinstance(value, list) else value


def everything_said(client, api, tournaments):
    """Follow every link from the league's page, and read the API. List each answer's lines."""
    said, waiting = [], ["/leagues/club/"]
    for path in waiting:
        answer = client.get(path, follow=True)
        assert answer.status_code == 200, path
        if "html" in answer["Content-Type"]:
            page = Page(answer.text)
            links = (urljoin(path, link).partition("#")[0] for link in page.links)
            for link in filter(FOLLOWED.match, links):
                if link not in waiting and not NOT_FOLLOWED.search(link):
                    waiting.append(link)
            said.append((path, page.lines))
        elif "csv" in answer["Content-Type"]:
            said.append((path, rows_of(csv.reader(io.StringIO(answer.text)))))
        else:
            book = CalamineWorkbook.from_filelike(io.BytesIO(answer.content))
            said.append((path, rows_of(book.get_sheet_by_index(0).to_python())))
    paths = [f"/tournaments/{pk}/{part}" for pk in tournaments for part in ("standings", "matches")]
    for path in (*paths, "/leagues/club/standings", "/leagues/club/ratings"):
        said.append((path, [json.dumps(figures_of(each)) for each in api.get(path)["items"]]))
    return said


def rows_of(table):
    """Write each row as a line, without the columns that name the direction."""
    header, *rows = table
    kept = [i for i, name in enumerate(header) if name not in ("winning_score", "rules")]
    return [" ".join(str(row[index]) for index in kept) for row in (header, *rows)]


def without_places(line):
    """Keep a line's words in order, and its numbers in any order, since scores change places."""
    line = UNSAID.sub("", line)
    return NUMBER.sub("#", line).split(), sorted(NUMBER.findall(line))


@pytest.mark.slow
def test_every_page_figure_and_export_agrees_with_its_mirror(api, visit, monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)  # Pages say when a result was entered.
    client, said = visit("player"), {}
    for wins in "highest", "lowest":
        with transaction.atomic():
            said[wins] = everything_said(client, api, play(api, wins))
            transaction.set_rollback(True)
        for cache in caches.all():
            cache.clear()
    read = " ".join(path for path, _lines in said["lowest"])
    for part in "/chances/", "/players/", "/matches/", "with=", "csv=", ".csv", ".xlsx":
        assert part in read
    for (path, lines), (_path, mirrored) in zip(said["highest"], said["lowest"], strict=True):
        for line, other in zip(lines, mirrored, strict=True):
            assert without_places(line) == without_places(other), path


def test_a_conceded_leg_costs_the_worst_score_on_its_card(api):
    card = {"card": [1, 1], "card_score": "points"}
    teams = [{"name": name, "players": [f"{name} 1"]} for name in ("Bell", "Crown")]
    [match] = api.matches(api.start(teams, game="mexican-train", **card))
    home, away = ([f"{side[0]} 1"] for side in match["sides"])
    api.put(match, legs=[{"sides": [home, away], "scores": [40, 70]}, {"forfeit": [0]}])
    assert api.again(match)["scores"] == [110, 70]
