"""The field in which the owner names a folder on the computer that runs the site."""

import os
import re
from pathlib import Path
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

# Windows puts quotes round a path that is copied, and so does a terminal.
_QUOTED = re.compile(r"""["'“‘](.*)["'”’]""")


class FolderField(forms.CharField):
    """Gives a path, or None if it is left blank."""

    def __init__(self, **options: Any) -> None:
        super().__init__(label=_("Folder"), max_length=1000, **options)

    def clean(self, value: Any) -> Path | None:
        text = self.to_python(value) or ""
        text = super().clean(quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text)
        # `Path.expanduser` would raise an error for a "~name" that is nobody's.
        return Path(os.path.expanduser(text)) if text else None  # noqa: PTH111
