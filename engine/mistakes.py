"""The kinds of mistake that a review tells apart."""

from enum import StrEnum

from analytics.translation import _


class Kind(StrEnum):
    POINTS = "points"
    GIFTS = "gifts"
    IDLING = "idling"
    BLOCKING = "blocking"
    PARTNER = "partner"
    TRAIN = "train"
    FOLLOWING = "following"
    DOUBLES = "doubles"
    PIPS = "pips"
    VARIETY = "variety"
    OTHER = "other"
    """No reason has this kind. It holds the costs that have none."""

    @property
    def heading(self) -> str:
        return {
            Kind.POINTS: _("Missing a score"),
            Kind.GIFTS: _("Leaving a rival a score"),
            Kind.IDLING: _("Laying no tile"),
            Kind.BLOCKING: _("Not blocking a rival"),
            Kind.PARTNER: _("Blocking a partner"),
            Kind.TRAIN: _("Neglecting their own train"),
            Kind.FOLLOWING: _("Keeping too few tiles that fit"),
            Kind.DOUBLES: _("Keeping a double"),
            Kind.PIPS: _("Keeping heavy tiles"),
            Kind.VARIETY: _("Giving up a number"),
            Kind.OTHER: _("No plain reason"),
        }[self]
