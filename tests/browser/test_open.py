"""A federation's open over two days, whose tables are worked out here by plain arithmetic."""

from collections import defaultdict
from random import Random

from playwright.sync_api import expect

from tests.browser.steps import sign_in

TARGET = 200
DAYS = {"2024-05-04": (1, 2), "2024-05-05": (3, 4)}
TEAMS = {
    team: [f"{team} {letter}" for letter in "ABCD"]
    for team in ("Apure", "Carabobo", "Falcon", "Lara", "Sucre", "Zulia")
}
ALONE, RESERVE, REPLACED = ["Solo A", "Solo B"], "Lara E", "Lara D"
WOMEN = {RESERVE, "Solo A", *(name for team in TEAMS.values() for name in team[:2])}


def player(name):
    return {"name": name, "sex": "f" if name in WOMEN else "m"}


class Book:
    """The referee's own book. It has a line of (won, for, against) for each match of a player."""

    def __init__(self):
        self.lines = defaultdict(list)

    def bye(self, name):
        self.lines[name].append((True, TARGET, TARGET // 2))

    def played(self, sides, scores, points_off):
        for side, own, other in zip(sides, scores, reversed(scores), strict=True):
            for name in side:
                left = max(0, own - points_off.get(name, 0))
                self.lines[name].append((left > other, left, other))

    def awarded(self, sides, offender, conceded_by_the_rest):
        for name in (*sides[0], *sides[1]):
            won = name != offender
            self.lines[name].append(
                (won, TARGET, conceded_by_the_rest) if won else (won, 0, TARGET)
            )

    def table(self, among):
        """Rows of rank, name, wins, effectiveness and points for."""
        totals = {
            name: (
                sum(won for won, _own, _other in lines),
                sum(min(own, TARGET) - min(other, TARGET) for _won, own, other in lines),
                sum(own for _won, own, _other in lines),
            )
            for name, lines in self.lines.items()
            if name in among
        }
        return sorted(
            (1 + sum(other > own for other in totals.values()), name, *own)
            for name, own in totals.items()
        )


def table_on(page):
    rows = page.locator("table.standings tbody tr").evaluate_all(
        """(rows) => rows.map((row) => ["td", ".name a", "td.wins", "td.effectiveness", "td.for"]
             .map((cell) => row.querySelector(cell).textContent.replace("−", "-")))"""
    )
    return [(int(rank), name, *map(int, figures)) for rank, name, *figures in rows]


def at_the_desk(desk, match, scores, name, code, outcome):
    """Type the table, any scores and a sanction, reading the player's seat from the desk."""
    expect(desk.locator("#entry h2")).to_have_text(f"Round {match['round']}")
    expect(desk.get_by_label("Table number")).to_be_focused()
    desk.keyboard.type("\n".join(map(str, [match["table"], *scores])) + "s")
    seats = desk.locator("#sanction li").all_text_contents()
    seat = next(number for number, text in enumerate(seats, 1) if text.startswith(name))
    desk.keyboard.type(f"{seat} {code}\n")
    expect(desk.locator("#stored")).to_contain_text(f"{name}: {outcome}")
    return seats[seat - 1]


def test_an_open_of_26_players_with_sanctions_and_a_substitute(new_page, site):
    squads = TEAMS | {"Lara": [*TEAMS["Lara"], RESERVE]}
    teams = [{"name": team, "players": [*map(player, squad)]} for team, squad in squads.items()]
    pk = site.start_tournament(
        name="Open",
        format="rotating",
        game="partners",
        preset="federation",
        rounds=4,
        held_on=min(DAYS),
        entrants=[*teams, *map(player, ALONE)],
    )
    desk, book, dice = new_page(), Book(), Random(29)
    sign_in(desk, site.sign_in_link)
    desk.goto(f"{site.url}/tournaments/{pk}/settings/")
    desk.get_by_label("Categories").fill("Women: f")
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_role("link", name="Women")).to_be_visible()
    booked, is_sent_off = None, False

    for day, numbers in DAYS.items():
        if booked:
            desk.goto(f"{site.url}/tournaments/{pk}/organise/")
            desk.get_by_label("Who goes out").select_option(label=REPLACED)
            desk.get_by_label("Who comes in").fill(RESERVE)
            desk.get_by_role("button", name="Substitute").click()
            expect(desk.get_by_text("Done.")).to_be_visible()
        desk.goto(f"{site.url}/tournaments/{pk}/desk/")
        for number in numbers:
            if number > 1:
                desk.get_by_role("button", name="Pair the next round").click()
                expect(desk.locator("#entry h2")).to_have_text(f"Round {number}")
            matches = [match for match in site.matches(pk) if match["round"] == number]
            assert sum(len(side) for match in matches for side in match["sides"]) == 26
            for match in matches:
                sides, place = match["sides"], (number, match["table"])
                seated = [name for side in sides for name in side]
                if match["status"] == "bye":
                    for name in seated:
                        book.bye(name)
                elif place == (1, 1):  # The 40 turns this player's win into a loss.
                    at_the_desk(desk, match, (205, 180), seated[0], "40", "40 points off")
                    book.played(sides, (205, 180), {seated[0]: 40})
                elif place == (1, 2):
                    booked = next(name for name in seated if name in WOMEN)
                    outcome = "80 points off → Yellow card"
                    at_the_desk(desk, match, (234, 170), booked, "80 Signals", outcome)
                    book.played(sides, (234, 170), {booked: 80})
                elif place == (2, 3):
                    at_the_desk(desk, match, (), seated[3], "ab", "Absent")
                    book.awarded(sides, seated[3], TARGET // 2)
                elif number > 2 and booked in seated and not is_sent_off:
                    outcome = "80 points off → Red card"
                    shown_as = at_the_desk(desk, match, (210, 90), booked, "80", outcome)
                    assert shown_as == f"{booked} (Yellow card)"
                    book.awarded(sides, booked, 0)
                    is_sent_off = True
                else:
                    scores = dice.sample([dice.randint(200, 240), dice.randint(0, 199)], 2)
                    result = {"scores": scores, "played_at": day}
                    site.api("PUT", f"/matches/{match['id']}/result", result)
                    book.played(sides, scores, {})

    assert is_sent_off
    assert (len(book.lines[REPLACED]), len(book.lines[RESERVE])) == (2, 2)
    visitor = new_page()
    visitor.goto(f"{site.url}/tournaments/{pk}/")
    assert table_on(visitor) == book.table(book.lines)
    expect(visitor.locator("table.standings tr", has_text=booked)).to_contain_text("Red card")
    expect(visitor.get_by_text("Signals")).to_have_count(0)
    visitor.get_by_role("link", name="Women").click()
    visitor.wait_for_url("**category=Women")
    women = book.table(WOMEN)
    assert table_on(visitor) == women
    visitor.goto(f"{site.url}/tournaments/{pk}/print/prizes/")
    prizes = visitor.locator(".prizes", has_text="Women").locator("li span")
    expect(prizes).to_have_text([name for rank, name, *_figures in women if rank <= 3])
