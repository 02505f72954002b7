"""How a view says that its page keeps itself up to date. `stream.js` is the other end."""

from django.http import HttpRequest, HttpResponse

from tournaments.models import League
from tournaments.web import topics

TOPIC_HEADER, VERSION_HEADER = "Live-Topic", "Live-Version"
LISTENER_HEADER = "Live-Listener"
ANY_VERSION = "*"  # The stream sends this, to learn the version without having the page rendered.


class UpToDate(Exception):
    """The reader already shows this version, so the answer is 204."""


def follow(request: HttpRequest, what: League | topics.State) -> None:
    """Make the page follow a league or another topic. Check access first, and read the rest after.

    Raises `UpToDate` if nothing needs to be rendered.
    """
    state = topics.of_league(what) if isinstance(what, League) else what
    vars(request)["followed"] = state
    if has_seen(request, state.version):
        raise UpToDate


def has_seen(request: HttpRequest, version: str) -> bool:
    return request.headers.get("Seen-Revision") in (version, ANY_VERSION)


def name_the_topic(request: HttpRequest, response: HttpResponse) -> None:
    """Tell the stream what the page follows."""
    if (state := vars(request).get("followed")) and response.status_code == 204:
        response[TOPIC_HEADER], response[VERSION_HEADER] = str(state.topic), state.version
        if state.listener:
            response[LISTENER_HEADER] = state.listener
