"""The form for a match's result, and the score pad's choices of game and of where to save."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from engine.errors import RecordError
from engine.games import GAMES
from engine.records import decode
from tournaments import games, labels, limits
from tournaments.errors import Invalid
from tournaments.models import League, Match, Tournament
from tournaments.results.entries import Entry
from tournaments.results.score_pads import ScorePad, chosen_rules, ends_by
from tournaments.results.scoring_rules import keeping_of, rules_for_script
from tournaments.standings.web.forms import score_field
from tournaments.web.waiting_forms import KeptFileField, is_file_meant

_LINE = re.compile(r"[0-9]{1,9}(?:(?:\s*[-–,;:/x]\s*|\s+)[0-9]{1,9})*")
# A dash is a minus sign if a digit follows it and none precedes it: "0 -4", but not "1-0".
_MINUS = re.compile(r"(?<![0-9])[-–−](?=[0-9])")


class ScoreLines(forms.CharField):
    """Reads a line of numbers for each hand or game."""

    widget = forms.Textarea(attrs={"rows": 6})

    may_be_negative = False

    def clean(self, value: Any) -> list[list[int]] | None:
        rows = []
        for number, line in enumerate(super().clean(value).splitlines(), 1):
            if line := line.strip():
                signed = _MINUS.sub("−", line) if self.may_be_negative else line.replace("−", "?")
                if not _LINE.fullmatch(signed.replace("−", "")):
                    message = _("Line %d should be one number for each side, such as “35 0”.")
                    raise forms.ValidationError(message % number)
                rows.append([int(n.replace("−", "-")) for n in re.findall(r"−?\d+", signed)])
        return rows or None


class ResultForm(forms.Form):
    """Offers every way to give a result, and uses the one that is filled in."""

    hands = ScoreLines(
        label=_("Points of each hand"),
        help_text=_("A line for each hand, with a number for each side: “35 0”."),
        required=False,
    )
    games = ScoreLines(
        label=_("Score of each game"),
        help_text=_("A line for each game, with a number for each side: “200 143”."),
        required=False,
    )
    record_file = KeptFileField(label=_("A record file (.dom)"), required=False)
    record = forms.CharField(
        label=_("Or paste the record"),
        widget=forms.Textarea(attrs={"rows": 6}),
        strip=False,
        required=False,
    )
    forfeit = forms.TypedMultipleChoiceField(
        label=_("Who forfeits"), coerce=int, widget=forms.CheckboxSelectMultiple, required=False
    )
    void = forms.BooleanField(
        label=_("Void: it was abandoned, and counts for nothing"), required=False
    )
    revision = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=_("Reason for the correction"), max_length=limits.REASON_LENGTH, required=False
    )

    def __init__(self, match: Match, data: Any = None, files: Any = None) -> None:
        self.stored: dict[str, list[list[int]]] = {}
        if match.result and not match.result.forfeits:
            name = "games" if match.tournament.best_of > 1 else "hands"
            self.stored[name] = getattr(match.result, name)
        shown = {
            name: "\n".join(" ".join(map(str, row)) for row in rows)
            for name, rows in self.stored.items()
        }
        super().__init__(data, files, initial={"revision": match.revision, **shown})
        self.sides = match.side_names
        if keeping_of(match).wipes:
            self.fields["hands"] = hands = ScoreLines(
                label=self.fields["hands"].label,
                help_text=_("A line for each hand: “1 0”. A wipe from 4–0 is “-4 0”."),
                required=False,
            )
            hands.may_be_negative = True
        self.fields["forfeit"].choices = list(enumerate(self.sides))  # type: ignore[attr-defined]
        for index, name in enumerate(self.sides):
            self.fields[f"score_{index}"] = score_field(name)

    def score_fields(self) -> list[forms.BoundField]:
        return [self[f"score_{index}"] for index in range(len(self.sides))]

    def clean_record_file(self) -> str | None:
        if (file := self.cleaned_data["record_file"]) is None:
            return None
        if file.size > limits.RECORD_BYTES:
            raise forms.ValidationError(_("A record may be up to %d bytes.") % limits.RECORD_BYTES)
        try:
            return decode(file.read())
        except RecordError as error:
            raise forms.ValidationError(str(error)) from error

    def entry(self) -> Entry:
        data = self.cleaned_data
        scores = [data[field.name] for field in self.score_fields()]
        pasted = data["record"] if data["record"].strip() else None
        is_file = is_file_meant(self["record_file"].value(), data["record"])
        entry = Entry(
            scores=[score for score in scores if score is not None] or None,
            hands=data["hands"],
            games=data["games"],
            record=data["record_file"] if is_file else pasted,
            forfeit=data["forfeit"] or None,
            void=data["void"],
            revision=data["revision"],
            reason=data["reason"],
        )
        # The stored lines are shown for editing. If unchanged, they must not hide a new result.
        if entry.scores or entry.record or entry.forfeit or entry.void:
            same: dict[str, Any] = {n: None for n, rows in self.stored.items() if data[n] == rows}
            return replace(entry, **same)
        return entry


def games_for_script() -> dict[str, dict[str, Any]]:
    return {game: _described(game) | {"title": title} for game, title in labels.games().items()}


def _described(game: str) -> dict[str, Any]:
    option, seatings = ends_by(game), _seatings(game)
    return {
        "rules": rules_for_script(game, {}),
        "ends_by": option,
        "longest": GAMES[game].options[option].values[-1] if game in GAMES else limits.SCORE,
        "is_other": game == games.OTHER,
        "seatings": seatings,
        "usual_seating": "pairs" if games.is_played_in_pairs(game, {}) else next(iter(seatings)),
    }


def _seatings(game: str) -> dict[str, dict[str, Any]]:
    """Return the game's ways to seat players, each with its usual target or number of hands."""
    offered = {str(n): (n, gettext("%d players") % n) for n in range(2, limits.SIDES + 1)}
    found = {}
    for key, (sides, label) in (offered | {"pairs": (2, gettext("Two pairs"))}).items():
        chosen = chosen_rules(game, in_pairs=key == "pairs")
        if games.is_played_in_pairs(game, chosen) == (key == "pairs"):
            with suppress(Invalid):  # The game does not allow that many players.
                end = games.rules_in_force(game, chosen, sides).get(ends_by(game))
                found[key] = {"label": label, "end": end}
    return found


@dataclass(frozen=True)
class Place:
    league: League
    ladder: Tournament | None  # If it is None, saving makes a new ladder.

    def __str__(self) -> str:
        return f"{self.league} · {self.ladder or gettext('a new ladder')}"


class SaveForm(forms.Form):
    place = forms.ChoiceField(label=_("League and ladder"), widget=forms.RadioSelect)
    pad = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, places: Mapping[str, Place], data: Any) -> None:
        super().__init__(data, initial={"place": next(iter(places)) if len(places) == 1 else None})
        self.places = places
        self.fields["place"].choices = [(key, str(place)) for key, place in places.items()]  # type: ignore[attr-defined]

    def clean(self) -> None:
        try:
            self.cleaned_data["pad"] = ScorePad.model_validate_json(
                self.cleaned_data.get("pad", "")
            )
        except ValidationError as error:
            message = _("That pad cannot be read. Go back to it, and try again.")
            raise forms.ValidationError(message) from error
