"""The site's styles, pictures and scripts, as published pages use them."""

import posixpath
import re
from base64 import b64encode
from pathlib import Path

from django.contrib.staticfiles import finders
from django.templatetags.static import static

# The scripts that are published, each with the files that it loads. They import nothing.
_SCRIPTS = {
    "doublesix/charts.js": [
        "doublesix/vendor/plotly-cartesian.min.js",
        "doublesix/vendor/plotly.css",
        "doublesix/vendor/plotly.LICENSE",
    ],
    "doublesix/publishing/subscribe.js": [],
}
_PICTURE_IN_A_STYLE = re.compile(r'url\("([\w./-]+\.svg)"\)')


def files_for(url: str) -> dict[str, bytes]:
    """Return the static file at an address, and then those that it needs, by their new names."""
    name = url.removeprefix(static(""))
    if name == url or (name.endswith(".js") and name not in _SCRIPTS):
        return {}
    return {f"static/{each}": _content(each) for each in (name, *_SCRIPTS.get(name, ()))}


def _content(name: str) -> bytes:
    data = Path(str(finders.find(name))).read_bytes()
    if not name.endswith(".css"):
        return data

    def embedded(found: re.Match[str]) -> str:
        """A browser loads no mask from a disk."""
        picture = _content(posixpath.normpath(posixpath.join(posixpath.dirname(name), found[1])))
        return f'url("data:image/svg+xml;base64,{b64encode(picture).decode()}")'

    return _PICTURE_IN_A_STYLE.sub(embedded, data.decode()).encode()
