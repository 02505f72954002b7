"""Tabs, phones and the desk act in a seeded random order, over a network that loses and delays.

The site must never store what nobody sent, nor lose what a page said had arrived. The pages' clocks
stand still between steps, so that each step is finished before the next.
"""

import json
import re
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from random import Random

import pytest

from tests.browser.steps import allow_network_errors, sign_in
from tests.tournaments.club import names

pytestmark = pytest.mark.thorough

STEPS, MOST_EXTRA_STEPS = 150, 1_000
COUNT_REQUESTS = """
  window.busy = 0;
  window.confirm = () => true;
  const { fetch } = window, { send } = XMLHttpRequest.prototype;
  window.fetch = async (...request) => {
    busy++;
    try {
      const answer = await fetch(...request), text = await answer.text();
      const { ok, status } = answer;
      return { ok, status, text: async () => text, json: async () => JSON.parse(text) };
    } finally { busy--; }
  };
  XMLHttpRequest.prototype.send = function (body) {
    busy++;
    this.addEventListener("loadend", () => busy--);
    send.call(this, body);
  };
"""
SHEET = """() => ({
  match: +document.querySelector("#blank-sheet")?.dataset.match || null,
  lines: [...document.querySelectorAll("#sheet tbody tr")].reverse()
    .map((row) => [...row.cells].slice(1).map((cell) => +cell.textContent)),
  status: document.querySelector("#sheet [role=status]")?.textContent,
})"""
TYPE = """([selector, numbers]) => {
  const boxes = [...document.querySelectorAll(selector)];
  boxes.forEach((box, index) => {
    box.value = numbers[index];
    box.dispatchEvent(new Event("input", { bubbles: true }));
  });
  const title = boxes[0].form.querySelector("h2")?.textContent;
  boxes[0].form.requestSubmit();
  return title;
}"""


class Hall:
    def __init__(self, site, new_page, dice):
        self.site, self.dice, self.is_bad, self.delayed = site, dice, False, []
        self.pk = site.start_tournament(entrants=names(4), matches_per_pair=3)
        self.ids = {
            (match["round"], match["table"]): match["id"] for match in site.matches(self.pk)
        }
        self.lines = defaultdict(list)  # By phone and match.
        self.sent, self.typed, self.acknowledged = [], [], set()
        self.desk, *phones = (self.equip(new_page()) for _device in range(4))
        sign_in(self.desk, site.sign_in_link)
        self.desk.goto(f"{site.url}/tournaments/{self.pk}/print/cards/")
        cards = self.desk.locator(".table-codes a").all_text_contents()
        self.tabs = [*phones, phones[0].context.new_page()]
        for tab, table in zip(self.tabs, (0, 0, 1, 0), strict=True):
            tab.goto(cards[table])
        self.desk.goto(f"{site.url}/tournaments/{self.pk}/desk/")
        self.is_bad = True

    def equip(self, page):
        page.context.add_init_script(COUNT_REQUESTS)
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        page.context.route(re.compile(r"/(sheet|scores)/$"), self.carry)
        return page

    def carry(self, route):
        fates = ["arrives"] * 3 + ["is lost", "is delayed", "loses its answer"]
        fate = self.dice.choice(fates) if self.is_bad else "arrives"
        if fate == "arrives":
            return route.continue_()
        if fate == "is delayed":
            self.delayed.append(route.request)
        if fate == "loses its answer":
            route.fetch()
        return route.abort()

    def settle(self):
        give_up_at = time.monotonic() + 60
        while True:
            busy = [page.evaluate("busy") for page in (self.desk, *self.tabs)]
            shared = [tab.evaluate("({ ...localStorage })") for tab in self.tabs[::3]]
            if not any(busy) and shared[0] == shared[1]:
                return
            assert time.monotonic() < give_up_at, "gave up waiting"

    def use_a_phone(self):
        tab = self.dice.choice(self.tabs)
        if not (match := tab.evaluate(SHEET)["match"]):
            return
        lines, action = self.lines[tab.context, match], self.dice.choice("aaauss")
        if action == "a":
            lines.append([self.dice.randrange(1, 70), self.dice.randrange(30)])
            tab.evaluate(TYPE, [".pads input", lines[-1]])
        elif action == "u":
            del lines[-1:]
            tab.locator("[data-undo]").evaluate("button => button.click()")
        else:
            self.sent.append((match, list(lines)))
            tab.locator("[data-send]").evaluate("button => button.click()")
        assert tab.evaluate(SHEET)["lines"] == lines

    def type_at_the_desk(self):
        # The last number tells every entry from every other, and from every sheet.
        table, scores = self.dice.choice((1, 2)), [100, 1000 + len(self.typed)]
        number = int(self.desk.evaluate(TYPE, ["#entry .field input", [table, *scores]]).split()[1])
        self.typed.append((self.ids[number, table], scores))

    def answer_at_the_desk(self):
        for item in self.desk.locator("[data-state=asked]").all()[:1]:
            if item.locator("input[required]").count():
                item.locator("input[required]").evaluate("box => (box.value = 'A slip')")
            button = self.dice.choice(item.locator("form .primary").all())
            if button.text_content().startswith("Correct"):
                number, table, _, last = map(
                    int, re.findall(r"\d+", item.locator("b").text_content())
                )
                self.typed[last - 1000] = (self.ids[number - 1, table], [100, last])
            button.evaluate("button => button.click()")

    def confirm_at_the_desk(self):
        for button in self.desk.locator("button[name=results]").all()[:1]:
            with self.desk.expect_navigation():
                button.evaluate("button => button.click()")

    def reload(self):
        self.dice.choice([self.desk, *self.tabs]).reload()

    def deliver_late(self):
        if self.delayed:
            request = self.delayed.pop(self.dice.randrange(len(self.delayed)))
            headers = {
                k: v for k, v in request.headers.items() if k in ("content-type", "x-csrftoken")
            }
            self.desk.request.post(request.url, data=request.post_data, headers=headers)

    def let_time_pass(self):
        for page in (self.desk, *self.tabs[:3]):
            page.clock.run_for(4100)

    def check(self):
        """The pages are read first, so whatever they claim has had time to be stored."""
        sheets = [tab.evaluate(SHEET) for tab in self.tabs]
        for line in self.desk.locator("#stored").all_text_contents():
            table, number, *_names, one, other = map(int, re.findall(r"\d+", line))
            self.acknowledged.add((self.ids[number, table], one, other))
        with closing(sqlite3.connect(self.site.database)) as database:
            rows = database.execute("SELECT match_id, state, scores, hands FROM tournaments_result")
            stored = [(pk, state, json.loads(a), json.loads(b)) for pk, state, a, b in rows]
        for pk, _state, scores, hands in stored:
            assert (pk, hands or scores) in (self.sent if hands else self.typed)
        assert self.acknowledged <= {(pk, *scores) for pk, _state, scores, _hands in stored}
        decided = {pk for pk, state, _scores, _hands in stored if state == "final"}
        for sheet in sheets:
            if sheet["status"] == "Sent to the desk." and sheet["match"] not in decided:
                assert (sheet["match"], sheet["lines"]) in [(row[0], row[3]) for row in stored]
        return stored


@pytest.mark.parametrize("seed", [1, 2])
def test_the_hall_stores_only_what_was_sent_and_keeps_what_it_acknowledged(
    new_site, new_page, seed
):
    dice = Random(seed)
    hall = Hall(new_site().serve("--workers", "0"), new_page, Random(-seed))
    weights = {
        hall.use_a_phone: 12,
        hall.let_time_pass: 4,
        hall.answer_at_the_desk: 4,
        hall.deliver_late: 2,
        hall.type_at_the_desk: 1,
        hall.confirm_at_the_desk: 1,
        hall.reload: 1,
    }
    for step in dice.choices(list(weights), list(weights.values()), k=STEPS):
        step()
        hall.settle()
        hall.check()

    # Which request is lost depends on timing, so go on until both kinds of result have been stored.
    for step in dice.choices(list(weights), list(weights.values()), k=MOST_EXTRA_STEPS):
        if {bool(hands) for *_rest, hands in hall.check()} == {True, False}:
            break
        for each in (step, hall.answer_at_the_desk):
            each()
            hall.settle()

    # Once the network is mended, nothing stays on its way.
    hall.is_bad = False
    for _turn in range(2):
        hall.let_time_pass()
        hall.settle()
    stored = hall.check()
    assert not hall.desk.locator("[data-state=sending], [data-state=retrying]").count()
    assert not any(
        '"due"' in tab.evaluate("Object.values(localStorage).join()") for tab in hall.tabs
    )
    assert {bool(hands) for *_rest, hands in stored} == {True, False}
    allow_network_errors(hall.desk)
