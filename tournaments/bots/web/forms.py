from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from tournaments import labels, limits
from tournaments.web.waiting_forms import KeptFileField, is_file_meant

TEMPLATE = '''def play(view):
    """Return one of view["legal"]. This lays the tile with the most pips."""
    def pips(move):
        return sum(move.get("tile", [-1]))
    return max(view["legal"], key=pips)
'''


class BotForm(forms.Form):
    name = forms.CharField(
        label=_("Name"),
        help_text=_("To upload a new version of your bot, use the same name."),
        max_length=limits.NAME_LENGTH,
    )
    game = forms.ChoiceField(
        label=_("Game"), choices=lambda: [(game, labels.games()[game]) for game in GAMES]
    )
    file = KeptFileField(
        label=_("A file"),
        help_text=_("A .py file, or a .zip that holds bot.py or an executable called bot."),
        required=False,
    )
    source = forms.CharField(
        label=_("Or paste its Python code"),
        widget=forms.Textarea(attrs={"rows": 12, "class": "code", "spellcheck": "false"}),
        initial=TEMPLATE,
        strip=False,
        required=False,
    )

    def clean(self) -> None:
        if not self["file"].value() and not self.cleaned_data.get("source", "").strip():
            raise forms.ValidationError(_("Choose a file, or paste the bot's Python."))

    def upload(self) -> tuple[str, bytes]:
        file, source = self.cleaned_data["file"], self.cleaned_data["source"]
        if is_file_meant(file, source, offered=self["source"].initial):
            return file.name, file.read(settings.BOT_UPLOAD_BYTES + 1)
        return "bot.py", source.replace("\r\n", "\n").encode()


class HouseBotForm(forms.Form):
    house_bot = forms.ChoiceField(
        label=_("A house bot, as a yardstick"), choices=[(name, name) for name in HOUSE_BOTS]
    )
