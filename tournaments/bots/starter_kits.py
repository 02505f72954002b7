"""A bot to start from, with the command that tries it under a tournament's rules."""

import io
import shlex
import textwrap
import zipfile

from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.games import without_wins
from tournaments.models import Tournament

_BOT = """{about}


{play}
def play(view):
    return max(view["legal"], key=lambda move: worth(move, view))


{worth}
def worth(move, view):
    if move["move"] != "play":
        return -1
    near, far = move["tile"]
{idea}
    return near + far
"""


def command(tournament: Tournament) -> str:
    words = ["doublesix", "play", "bot.py", "tidy", "--game", tournament.game]
    for option, value in without_wins(tournament.rules).items():
        word = ("yes" if value else "no") if isinstance(value, bool) else value
        words += ["--rule", f"{option}={word}"]
    return shlex.join(words)


def kit(tournament: Tournament) -> bytes:
    """Return a zip of `bot.py` and `README.txt`, which is itself a bot that the site accepts."""
    if not tournament.is_for_bots:
        raise Conflict(_("Only a tournament of bots has a starter kit."))
    about = _("Try your bot against a house bot. In the folder of bot.py, run:")
    then = _(
        "Change worth() in bot.py and run that again. Then submit bot.py on the contest's page."
    )
    play = _(
        'play() is called whenever you have a choice, and returns one of view["legal"]. A move '
        'looks like {"move": "play", "tile": [6, 3], "end": "L"}, with the touching half first. '
        'The view also has your tiles in "hand", the open "ends", the "scores" and the "history" '
        "of this hand. print(view) shows it all: add --log log.txt to the command to read it."
    )
    worth = _("The move that is worth most is played. Drawing, passing and stopping come last.")
    idea = _("This sheds the most pips. Try doubles first, or keeping many different numbers.")
    bot = _BOT.format(
        about=f"{_comment(about)}\n#     {command(tournament)}",
        play=_comment(play),
        worth=_comment(worth),
        idea=_comment(idea, "    "),
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bot.py", bot)
        archive.writestr("README.txt", f"{about}\n\n    {command(tournament)}\n\n{then}\n")
    return packed.getvalue()


def _comment(text: str, indent: str = "") -> str:
    return textwrap.indent(textwrap.fill(text, 80), f"{indent}# ")
