"""Edits a file and the site in random order, and imports through every door."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from itertools import combinations, count
from random import Random

import pytest

from tests.tournaments.imports import doors
from tournaments.models import Match, Result, Tournament

TEAMS = ["Lion", "Swan", "Bell", "Oak", "Ash", "Crown", "Plough"]
FIELDS = ("day", "scores")


@dataclass
class Row:
    day: date
    scores: tuple | None


class Club:
    """Keeps, for each meeting, its row in the file, its row as last imported, and the site's."""

    def __init__(self, random, api):
        self.random, self.api, self.numbers = random, api, count(1)
        self.unused = random.sample(list(combinations(TEAMS, 2)), 20)
        self.file, self.base, self.site = {}, {}, {}

    def new_day(self):
        return date(2026, 1, 1) + timedelta(days=next(self.numbers))

    def new_scores(self):
        return 200, next(self.numbers)

    def add_row(self):
        scores = self.random.choice([None, self.new_scores()])
        self.file[self.unused.pop()] = Row(self.new_day(), scores)

    def edit_row(self):
        """Changes one thing since the last import: a row with nothing left is another match."""
        meeting = self.random.choice(list(self.file))
        row = self.file[meeting]
        if self.base.get(meeting, row) == row:
            field = self.random.choice(FIELDS)
            setattr(row, field, self.new_day() if field == "day" else self.new_scores())

    def edit_site(self):
        meeting = self.random.choice(list(self.site))
        match, row = self.stored()[meeting], self.site[meeting]
        if row.scores is None and self.random.random() < 0.7:
            row.day = self.new_day()
            self.api.confirming.send("PATCH", f"/matches/{match['id']}", {"date": str(row.day)})
        else:
            row.scores = self.new_scores()
            result = {"scores": row.scores, "played_at": f"{row.day}T20:00:00Z"}
            self.api.put(match, revision=match["revision"], reason="Misread", **result)

    def text(self, meetings):
        lines = [
            f"{row.day},{home},{away},{'-'.join(map(str, row.scores or ()))}"
            for (home, away), row in self.file.items()
            if (home, away) in meetings
        ]
        return "\n".join(["date,home,away,score", *self.random.sample(lines, len(lines))])

    def merge(self, meetings, overwrite):
        for meeting in meetings:
            row = self.file[meeting]
            base = self.base.setdefault(meeting, replace(row))
            site = self.site.setdefault(meeting, replace(row))
            for field in FIELDS if row.scores or not site.scores else ():
                old, new, ours = (getattr(each, field) for each in (base, row, site))
                if new != old and (ours in (old, new) or overwrite):
                    setattr(site, field, new)
                    setattr(base, field, new)

    def stored(self):
        matches = self.api.matches(Tournament.objects.get().pk)
        assert len(matches) == len(self.site)
        return {tuple(side[0] for side in match["sides"]): match for match in matches}

    def check(self):
        assert {
            meeting: (match["played_on"] or match["date"], tuple(match["scores"] or ()))
            for meeting, match in self.stored().items()
        } == {meeting: (str(row.day), row.scores or ()) for meeting, row in self.site.items()}


def everything():
    return [list(model.objects.order_by("pk").values()) for model in (Match, Result)]


@pytest.mark.slow
@pytest.mark.postgresql
@pytest.mark.parametrize("seed", range(4))
def test_no_edit_is_lost_no_match_is_doubled_and_a_repeat_changes_nothing(
    api, visit, tmp_path, seed
):
    random = Random(seed)
    club = Club(random, api)
    ways = [
        partial(doors.by_api, api),
        partial(doors.by_page, visit("organiser")),
        partial(doors.by_command, tmp_path),
    ]
    for _row in range(6):
        club.add_row()
    for week in range(7):
        earlier = set(club.file)
        for _edit in range(5 if week else 0):
            random.choice([club.edit_row, club.edit_site])()
        club.add_row()
        is_whole = not week or random.random() < 0.7
        meetings = set(club.file) - (set() if is_whole else earlier)
        name = f"copy {week}.csv" if week and is_whole and random.random() < 0.3 else "league.csv"
        text, overwrite = club.text(meetings), random.random() < 0.3
        random.choice(ways)(text, name, overwrite=overwrite)
        club.merge(meetings, overwrite)
        club.check()
        before = everything()
        assert random.choice(ways)(text, "league.csv") == (0, 0, 0, len(meetings))
        assert everything() == before
