"""What the owner's page says of publishing."""

from django import template

from tournaments.publishing import kept_folders

register = template.Library()
register.simple_tag(kept_folders.every, name="kept_folders")
