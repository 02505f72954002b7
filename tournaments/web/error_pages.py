"""Answers to requests that cannot be served as they are."""

from pathlib import PurePosixPath

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path

from tournaments.errors import Refusal


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)


def to_the_page_above(request: HttpRequest) -> HttpResponse:
    """Lead from an address that only takes a form to the page that holds the form."""
    above = (f"{folder}/" for folder in PurePosixPath(request.path).parents)
    return redirect(next(filter(is_valid_path, above), "/"))
