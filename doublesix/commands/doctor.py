"""`doublesix doctor`: what works here."""

import argparse

from django.conf import settings
from django.db import DatabaseError, connection
from kombu.exceptions import OperationalError

from doublesix.celery import app
from engine.arena.guards import probe
from tournaments.backups import schema, upgrades
from tournaments.errors import Refusal
from tournaments.jobs import queue, workers
from tournaments.models import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It changes nothing. The status is 1 if the database or the broker fails."


def run(args: argparse.Namespace) -> int:
    works = [_database(), _broker()]
    guards = probe()
    if guards.hold:
        print("Confinement: holds, so uploaded bots can run here")
    elif settings.UNCONFINED_BOTS:
        print(f"Confinement: does not hold, and uploaded bots run anyway: {guards.why_not}")
    else:
        print(f"Confinement: does not hold, so no uploaded bot runs here: {guards.why_not}")
    for name, held in guards.checks:
        print(f"  {'ok    ' if held else 'FAILED'} {name}")
    return 0 if all(works) else 1


def _database() -> bool:
    try:
        upgrades.refuse_later_database()
        is_behind = schema.is_behind()
    except (DatabaseError, Refusal) as error:
        print(f"Database: FAILED: {str(error).strip()}")
        return False
    print(f"Database: ok, {connection.display_name}, {connection.settings_dict['NAME']}")
    if is_behind:
        print("Workers: none; `doublesix serve` has yet to set up or update this database")
    else:
        alive, aside = workers.alive().count(), Job.objects.filter(due_at=None).count()
        print(f"Workers: {alive} alive; jobs: {queue.due().count()} due, {aside} set aside")
    return True


def _broker() -> bool:
    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError as error:
        print(f"Broker: FAILED: {error}")
        return False
    print(f"Broker: ok, {'Redis' if settings.REDIS_URL else 'embedded in each worker'}")
    return True
