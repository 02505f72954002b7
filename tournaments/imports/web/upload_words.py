"""Puts the reader's roles, layouts and readings into words for the upload page."""

from django.utils.translation import gettext as _

from analytics.files import LAYOUTS, Columns


def role_menu(sides: int) -> dict[str, str | dict[str, str]]:
    numbers = range(1, sides + 1)
    return {
        "": _("Not used"),
        "date": _("Date"),
        "round": _("Round"),
        "division": _("Division"),
        _("A match in each row"): {
            **{f"side{number}": _("Side %d") % number for number in numbers},
            **{f"score{number}": _("Score %d") % number for number in numbers},
            "scores": _("All scores"),
            "winner": _("Winner"),
        },
        _("A column for each player"): {"player_score": _("This player's score")},
        _("A row for each player"): {
            "match": _("Match number"),
            "player": _("Player"),
            "team": _("Team"),
            "score": _("Score"),
        },
    }


def layouts() -> dict[str, str]:
    titles = {
        "match-rows": _("A match in each row"),
        "games": _("Several games in each match"),
        "winners": _("A winner and a loser, with no scores"),
        "blocks": _("Matches side by side"),
        "player-columns": _("A column for each player"),
        "player-rows": _("A row for each player"),
    }
    return {name: titles.get(name, name) for name in LAYOUTS}


def in_words(reading: Columns) -> str:
    words = [layouts()[reading.layout]] if reading.layout else []
    if reading.sides:
        words.append(_(" against ").join(reading.sides.replace("+", " + ").split(",")))
    for label, names in (
        (_("Scores under %s"), reading.scores),
        (_("The winner under %s"), reading.winner),
        (_("Dates under %s"), reading.date),
        (_("Rounds under %s"), reading.round),
        (_("Match numbers under %s"), reading.match),
        (_("Teams under %s"), reading.team),
        (_("Divisions under %s"), reading.division),
        (_("Count as players: %s"), reading.players),
        (_("Do not count as players: %s"), reading.not_players),
        (_("Leave out these sheets: %s"), reading.skip_sheets),
    ):
        if names:
            words.append(label % names.replace(",", ", ").replace("+", " + "))
    if reading.split:
        words.append(_("“%s” separates partners") % reading.split)
    if reading.year is not None:
        words.append(_("The first date is in %d") % reading.year)
    words += [text for (name, value), text in _choices().items() if vars(reading)[name] == value]
    if reading.winner == "":
        by_order = reading.layout == "winners"
        words.append(_("The first side wins") if by_order else _("The scores decide who won"))
    return ". ".join(words)


def _choices() -> dict[tuple[str, object], str]:
    return {
        ("row_is", "match"): _("Every row is a match of its own"),
        ("row_is", "hand"): _("The rows are hands, which add up to a match"),
        ("row_is", "game"): _("The rows are games, and games won decide a match"),
        ("row_is", "total"): _("The rows are running totals, and the last one counts"),
        ("row_is", "report"): _("A match that is listed for each side or sheet counts once"),
        ("row_is", "copy"): _("Equal rows are one match"),
        ("skip_sheets", ""): _("Count every sheet"),
        ("nil_nil", "draw"): _("0–0 is a draw"),
        ("nil_nil", "unplayed"): _("0–0 is a match that has not been played"),
        ("split", ""): _("Each cell is one name"),
        ("nearest_winner", True): _("A misspelt winner is the nearest name in the match"),
        ("day_first", True): _("The day comes first"),
        ("day_first", False): _("The month comes first"),
        ("lowest_wins", True): _("The lowest score wins"),
    }
