from analytics.odds import Contender, State, simulate
from analytics.results import MatchResult, Side
from analytics.scoring import Scoring
from analytics.standings import standings
from analytics.tallies import RankedTallies, adds_up, tally
from analytics.tiebreaks import TIEBREAKS, Tiebreak
from tournaments.standings.web.forms import ScoringForm
from tournaments.web import standings_table

RESULTS = [
    MatchResult((Side((won,), 9), Side((lost,), 0))) for won, lost in ("AB", "AC", "BA", "CA")
]


def test_a_key_added_as_one_row_works_everywhere(monkeypatch):
    losses = Tiebreak(lambda: ("L", "Fewest losses"), lambda t: t.lost, lambda t: -t.lost)
    monkeypatch.setitem(TIEBREAKS, "losses", losses)
    scoring = Scoring(order=("losses",))

    rows = standings(RESULTS, scoring)
    assert [(row.name, row.as_dict()["losses"]) for row in rows] == [("B", 1), ("C", 1), ("A", 2)]

    rest = {"by": "player", "names": {}, "entrants": [], "adjustments": {}}
    assert list(RankedTallies(tally(RESULTS, scoring, "player"), scoring, **rest)) == rows

    # The first is certain to beat the second, who then has two losses.
    field = [Contender(9000 - 4000 * i, 0, r.totals) for i, r in enumerate(rows)]
    assert simulate(State(field, scoring, [((0,), (1,))])).chances[:, 0].tolist() == [1, 0, 0]

    assert ("losses", "Fewest losses") in ScoringForm(None, scoring).fields["order_0"].choices
    assert standings_table.columns(rows, scoring)[-1] == ("losses", "L", "Fewest losses", "decides")


def test_a_key_may_read_the_opponents_totals(monkeypatch):
    row = Tiebreak(lambda: ("OW", "Opponents' wins"), lambda t: t.won, reads="opponents")
    monkeypatch.setitem(TIEBREAKS, "opponents-wins", row)
    scoring = Scoring(order=("opponents-wins",))
    rows = standings(RESULTS[:3], scoring)
    assert [(r.name, r.as_dict()["opponents-wins"]) for r in rows] == [("B", 4), ("A", 2), ("C", 2)]
    assert not adds_up(scoring)
