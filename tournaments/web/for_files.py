"""How a view or a template knows that its page is being published as a file."""

from django.http import HttpRequest


class FileRequest(HttpRequest):
    """A visitor's request. Templates test `request.is_for_a_file`, and views test the class."""

    is_for_a_file = True
    is_brief = False  # A large league's less active players get no charts or matches.
    stamp = ""  # When the files were made. Only the front page is told.
