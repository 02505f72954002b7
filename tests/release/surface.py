"""Describes what programs may rely on: routes, pages, commands and Python names.

Each thing maps its parts to a list of facts: types, choices, "=DEFAULT" and "required".
A part of a part is named `outer.inner`. Run as a script, this prints the current folder's surface.
"""

import argparse
import inspect
import json
import os
import pkgutil
import re
import runpy
import sys
from unittest import mock

from django.test import Client
from django.urls import get_resolver

PYTHON_NAMES = [
    "analytics.files:Columns",
    "analytics.files:read_results",
    "engine.errors:RecordError",
    "engine.records:Record",
    "engine.records:decode",
    "engine.records:read_records",
    "engine.review:review",
]
CORES = 3  # Some defaults follow the machine, so every machine pretends to have this many.


def describe():
    return {**dict(routes()), "pages": pages(), **dict(commands()), **dict(python_names())}


def breaks(pinned, current):
    """Yield each way in which `current` breaks a program that was written for `pinned`."""
    for thing, parts in pinned.items():
        if thing not in current:
            yield f"{thing} is gone"
            continue
        for part, facts in parts.items():
            if part not in current[thing]:
                yield f"{thing}: {part} is gone"
            elif lost := set(facts) - set(current[thing][part]) - {"required"}:
                yield f"{thing}: {part} has lost {', '.join(sorted(lost))}"
        for part, facts in current[thing].items():
            outer = part.rpartition(".")[0]
            is_reached = not outer or outer in parts
            if is_reached and "required" in facts and "required" not in parts.get(part, []):
                yield f"{thing}: {part} is now required"


def routes():
    document = Client().get("/api/v1/openapi.json").json()
    schemas = document["components"]["schemas"]

    def add(parts, name, schema, *, is_sent, is_required=False):
        facts = parts.setdefault(name, [])
        schema = schemas.get(schema.get("$ref", "").rpartition("/")[2], {}) | schema
        found = [schema.get("type")]
        if is_sent:
            found += map(repr, schema.get("enum", []))
        if is_sent and schema.get("default") is not None:
            found.append(f"={schema['default']!r}")
        if is_sent and is_required:
            found.append("required")
        facts += [fact for fact in found if fact and fact not in facts]
        for choice in schema.get("anyOf", []) + schema.get("allOf", []):
            add(parts, name, choice, is_sent=is_sent)
        for item in filter(None, [schema.get("items"), *schema.get("prefixItems", [])]):
            add(parts, f"{name}[]", item, is_sent=is_sent)
        for key, field in schema.get("properties", {}).items():
            is_needed = key in schema.get("required", [])
            add(parts, f"{name}.{key}", field, is_sent=is_sent, is_required=is_needed)

    for path, methods in document["paths"].items():
        for method, route in methods.items():
            parts = {}
            for each in route["parameters"]:
                if each["in"] != "path":
                    name = f"?{each['name']}"
                    add(parts, name, each["schema"], is_sent=True, is_required=each["required"])
            body = route.get("requestBody", {})
            for kind, content in body.get("content", {}).items():
                name = kind.partition("/")[2]
                add(parts, name, content["schema"], is_sent=True, is_required=body["required"])
            for status, response in route["responses"].items():
                parts[status] = []
                for content in response.get("content", {}).values():
                    add(parts, status, content.get("schema", {}), is_sent=False)
            yield f"{method.upper()} {re.sub('{[^}]*}', '{}', path)}", parts


def pages():
    def walk(prefix, patterns):
        for each in patterns:
            address = prefix + re.sub("<[^>]*>", "{}", str(each.pattern))
            if hasattr(each, "url_patterns"):
                yield from walk(address, each.url_patterns)
            elif not re.match("/(admin|api)/.", address) or address == "/api/v1/docs":
                yield address

    return {address: [] for address in walk("/", get_resolver().url_patterns)}


def commands():
    (names,) = (action.choices for action in _parser()._actions if action.choices)
    for name in names:
        parts, position = {}, 0
        for action in _parser(name)._actions:
            facts = [f"takes {1 if action.nargs is None else action.nargs}"]
            facts += map(repr, action.choices or [])
            if action.default not in (None, argparse.SUPPRESS):
                facts.append(f"={action.default!r}")
            if action.required:
                facts.append("required")
            if not action.option_strings:
                position += 1
            parts |= dict.fromkeys(action.option_strings or [f"argument {position}"], facts)
        yield f"doublesix {name}", parts


class _Parsing(BaseException):
    """Stops a command, and carries its parser."""


def _parser(*words):
    def stop(parser, *args):
        raise _Parsing(parser)

    with (
        mock.patch.multiple(argparse.ArgumentParser, parse_args=stop, parse_intermixed_args=stop),
        mock.patch("os.sched_getaffinity", return_value=range(CORES), create=True),
        mock.patch("os.cpu_count", return_value=CORES),
        mock.patch("sys.argv", ["doublesix", *words]),
    ):
        try:
            runpy.run_module("doublesix", run_name="__main__")
        except _Parsing as parsing:
            return parsing.args[0]


def python_names(names=PYTHON_NAMES):
    for name in names:
        parts = {}
        parameters = inspect.signature(pkgutil.resolve_name(name)).parameters.values()
        for position, each in enumerate(parameters, 1):
            facts = [each.kind.description, f"position {position}"]
            if each.default is each.empty:
                facts.append("required")
            elif isinstance(each.default, str | int | None):
                facts.append(f"={each.default!r}")
            parts[each.name] = facts
        yield name, parts


if __name__ == "__main__":
    import django

    sys.path.insert(0, os.curdir)
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    lines = (
        f"{json.dumps(thing)}:{json.dumps(parts, separators=(',', ':'))}"
        for thing, parts in describe().items()
    )
    print("{", ",\n".join(lines), "}", sep="\n")
