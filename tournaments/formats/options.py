"""The options of all formats. The form's fields and the API's are built from these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from tournaments import limits

gettext_noop = _ = str  # Marks a text for the catalogue. It is translated when a page shows it.


@dataclass(frozen=True)
class FormatOption:
    """Describes a whole number within `bounds`, one of `choices`, or else a yes or no."""

    default: int | None
    label: str
    help: str = ""
    bounds: tuple[int, int] | None = None
    choices: Mapping[str, str] = field(default_factory=dict)  # Labels by value. "" is for None.


def _option(default: int | None, label: str, **more: Any) -> Any:
    return field(default=default, metadata={"option": FormatOption(default, label, **more)})


@dataclass(frozen=True)
class Options:
    """Holds what an organiser chose. None leaves the choice to the format."""

    groups: int = _option(1, _("How many groups"), bounds=(1, limits.ENTRANTS))
    qualifiers: int | None = _option(
        None,
        _("How many go on to a knockout"),
        help=_("With groups: from each group, and two if empty. A Swiss has no knockout if empty."),
        bounds=(1, limits.ENTRANTS),
    )
    rounds: int | None = _option(
        None,
        _("Rounds"),
        help=_("If you leave it empty, it depends on the number of entrants."),
        bounds=(1, limits.ROUNDS),
    )
    pairing: str | None = _option(
        None,
        _("Seating"),
        choices={
            "": _("Whichever suits the number of rounds"),
            "schedule": _("All rounds fixed ahead"),
            "standing": _("Each round by the standings"),
        },
    )
    matches_per_pair: int = _option(1, _("Matches with each opponent"), bounds=(1, limits.MATCHES))
    third_place: bool = _option(False, _("Match for third place"))
    draw: str | None = _option(
        None, _("The draw"), choices={"seeded": _("By seed"), "random": _("By lot")}
    )
    table_size: int | None = _option(
        None, _("Players at a table, if not in teams"), bounds=(2, limits.SIDES)
    )

    @property
    def from_each_group(self) -> int:
        return self.qualifiers or 2


OPTIONS: dict[str, FormatOption] = {each.name: each.metadata["option"] for each in fields(Options)}
