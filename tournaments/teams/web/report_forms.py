"""The form for a fixture's result, which scorers and captains share."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from analytics.cards import Card, Leg
from analytics.results import Wins
from tournaments import limits
from tournaments.events import squads
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Match
from tournaments.results.entries import Entry
from tournaments.results.legs import LegEntry
from tournaments.standings.stored_results import as_called
from tournaments.standings.web.forms import score_field
from tournaments.teams import shown_reports
from tournaments.teams.shown_reports import ShownLeg, ShownReport
from tournaments.web.form_rendering import LongSelect

NEW = "new"
SIDES = (0, 1)
WINNERS = {"home": 0, "away": 1, "level": None}
FORFEITS = {"home-concedes": [0], "away-concedes": [1], "both-concede": [0, 1]}


@dataclass
class LegFields:
    """Holds one leg's fields. Each player has a menu, and a box for a new name."""

    number: int
    title: str
    wins: Wins
    players: list[list[tuple[forms.BoundField, forms.BoundField]]]
    scores: list[forms.BoundField]
    outcome: forms.BoundField
    error: str = ""


class ReportForm(forms.Form):
    """Takes a result leg by leg, as one score, or as a walkover. `like` is a report to copy."""

    way = forms.ChoiceField(widget=forms.RadioSelect)
    forfeit = forms.TypedMultipleChoiceField(
        label=gettext_lazy("Which team did not play?"),
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    winner = forms.TypedChoiceField(
        label=gettext_lazy("If the score is level, who won the decider?"),
        coerce=int,
        empty_value=None,
        widget=forms.RadioSelect,
        required=False,
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=gettext_lazy("Reason for the correction"),
        max_length=limits.REASON_LENGTH,
        required=False,
    )

    def __init__(
        self, match: Match, data: Any = None, like: ShownReport | None = None, *, may_void: bool
    ) -> None:
        if data is not None:
            data = data.copy()
            data.setdefault("way", "score")  # The short form on a tournament's page omits it.
        super().__init__(data, initial={"revision": match.revision, "way": "legs"})
        self.match, self.card = match, Card.from_dict(match.tournament.card)
        self.teams = match.side_names
        self._squads = [as_called(each, match.tournament) for each in squads.of_match(match)]
        ways = {"legs": _("Leg by leg"), "score": _("Just the score"), "walkover": _("Walkover")}
        self.fields["way"].choices = ways | ({"void": _("Void")} if may_void else {})  # type: ignore[attr-defined]
        self.fields["forfeit"].choices = list(enumerate(self.teams))  # type: ignore[attr-defined]
        self.fields["winner"].choices = [("", _("No decider")), *enumerate(self.teams)]  # type: ignore[attr-defined]
        self.score_fields = [self._add(f"score_{s}", score_field(self.teams[s])) for s in SIDES]
        titled = zip(self.card.legs, shown_reports.titles(match.tournament), strict=True)
        self.legs = [self._add_leg(number, *each) for number, each in enumerate(titled, 1)]
        if like:
            self._start_from(like)

    def clean(self) -> None:
        data, self._entry = self.cleaned_data, Entry(void=True)
        if data.get("way") == "legs":
            self._entry = Entry(legs=self._leg_entries(), winner=data.get("winner"))
        elif data.get("way") == "score":
            scores = [data.get(field.name) for field in self.score_fields]
            if None in scores:
                raise forms.ValidationError(_("Give both teams' scores."))
            self._entry = Entry(scores=[score or 0 for score in scores], winner=data.get("winner"))
        elif data.get("way") == "walkover":
            if not data.get("forfeit"):
                raise forms.ValidationError(_("Say which team did not play."))
            self._entry = Entry(forfeit=data["forfeit"])

    def full_clean(self) -> None:
        """Ignore mistakes in the parts of the form that are hidden."""
        way = self.data.get("way")
        for name, field in self.fields.items():
            is_unused = name.startswith("leg") and way != "legs"
            field.disabled = self.is_bound and (
                is_unused or (name.startswith("score") and way != "score")
            )
        super().full_clean()
        for field in self.fields.values():
            field.disabled = False

    def entry(self) -> Entry:
        data = self.cleaned_data
        return replace(self._entry, revision=data["revision"], reason=data["reason"])

    def _add(self, name: str, field: forms.Field, label: str = "") -> forms.BoundField:
        if label:
            field.widget.attrs["aria-label"] = label
        self.fields[name] = field
        return self[name]

    def _add_leg(self, number: int, leg: Leg, title: str) -> LegFields:
        players, scores = [], []
        for side in SIDES:
            place = {"number": number, "team": self.teams[side]}
            label = _("Leg %(number)d: player of %(team)s") % place
            names = (f"leg{number}_player_{side}_{seat}" for seat in range(leg.players))
            players.append([self._add_player(name, side, label) for name in names])
            score = score_field("")
            score.widget.attrs |= {
                "inputmode": "numeric",
                "placeholder": pgettext("a leg", "Score"),
            }
            label = _("Leg %(number)d: score of %(team)s") % place
            scores.append(self._add(f"leg{number}_score_{side}", score, label))
        choices = [(each, each) for each in (*WINNERS, *FORFEITS)]
        outcome = self._add(f"leg{number}", forms.ChoiceField(choices=choices, required=False))
        wins = Wins.named(self.match.tournament.rules_of(leg).get("wins"))
        return LegFields(number, title, wins, players, scores, outcome)

    def _add_player(
        self, name: str, side: int, label: str
    ) -> tuple[forms.BoundField, forms.BoundField]:
        squad = [(player.pk, str(player)) for player in self._squads[side]]
        choices = [("", _("Player…")), *squad, (NEW, _("New player…"))]
        chosen = forms.ChoiceField(choices=choices, required=False, widget=LongSelect)
        typed = forms.CharField(max_length=limits.NAME_LENGTH, required=False)
        typed.widget.attrs |= {"placeholder": _("Name"), "list": f"new-names-{side}"}
        return self._add(name, chosen, label), self._add(f"{name}_new", typed, label)

    def _start_from(self, like: ShownReport) -> None:
        result = like.result
        self.initial["winner"] = result.decided_for
        if result.forfeits:
            self.initial.update({"way": "walkover", "forfeit": result.forfeits})
        elif result.scores and not like.legs:
            self.initial.update({"way": "score", "score_0": result.scores[0]})
            self.initial["score_1"] = result.scores[1]
        for fields, leg in zip(self.legs, like.legs, strict=False):
            self._start_leg_from(fields, leg)

    def _start_leg_from(self, fields: LegFields, leg: ShownLeg) -> None:
        outcomes, given = (FORFEITS, leg.forfeit) if leg.forfeit else (WINNERS, leg.winner)
        self.initial[fields.outcome.name] = next(k for k, v in outcomes.items() if v == given)
        for side in SIDES:
            if leg.scores and not leg.forfeit:
                self.initial[fields.scores[side].name] = leg.scores[side]
            for (chosen, typed), player in zip(fields.players[side], leg.sides[side], strict=False):
                if player.pk and player in self._squads[side]:
                    self.initial[chosen.name] = player.pk
                else:
                    self.initial.update({chosen.name: NEW, typed.name: player.name})

    def _leg_entries(self) -> list[LegEntry]:
        entries = []
        for leg in self.legs:
            try:
                entries.append(self._leg_entry(leg))
            except forms.ValidationError as error:
                leg.error = error.messages[0]
        if wrong := next((leg for leg in self.legs if leg.error), None):
            place = {"number": wrong.number, "why": wrong.error}
            raise forms.ValidationError(_("Leg %(number)d: %(why)s") % place)
        return entries

    def _leg_entry(self, leg: LegFields) -> LegEntry:
        for name, errors in self.errors.items():
            if name.partition("_")[0] == leg.outcome.name:
                raise forms.ValidationError(str(errors[0]))
        outcome = self.cleaned_data[leg.outcome.name]
        if outcome in FORFEITS:
            return LegEntry(forfeit=FORFEITS[outcome])
        sides = [[self._player(side, *each) for each in leg.players[side]] for side in SIDES]
        return LegEntry(sides, self._scores(leg, outcome))

    def _player(self, side: int, chosen: forms.BoundField, typed: forms.BoundField) -> PlayerRef:
        choice, name = self.cleaned_data[chosen.name], self.cleaned_data[typed.name]
        if choice not in ("", NEW):
            return PlayerRef(id=int(choice))
        if choice != NEW or not name:
            raise forms.ValidationError(_("A player of %s is missing.") % self.teams[side])
        return PlayerRef(name)

    def _scores(self, leg: LegFields, outcome: str) -> list[int]:
        scores = [self.cleaned_data[field.name] for field in leg.scores]
        if None not in scores:
            if outcome and WINNERS[outcome] != leg.wins.leader(scores):
                raise forms.ValidationError(_("The scores do not match who won."))
            return scores
        if scores != [None, None] or self.card.score == "points":
            raise forms.ValidationError(_("Give both teams' scores."))
        if not outcome:
            raise forms.ValidationError(_("Give the two scores, or say who won."))
        if WINNERS[outcome] is None:
            return [0, 0]
        worse, better = sorted([0, 1], key=leg.wins.merit)
        return [better if side == WINNERS[outcome] else worse for side in SIDES]


class SeenReportForm(forms.Form):
    """Names the report that the page showed, so that nobody agrees a newer one by mistake."""

    card = forms.IntegerField(min_value=0, max_value=2**63 - 1)
    note = forms.CharField(required=False)
