"""A site in processes of its own, for benchmarks that go through HTTP."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from tests.programs import Site


@contextmanager
def served(workers: int) -> Iterator[Site]:
    """Run a new site on SQLite until the block ends."""
    with TemporaryDirectory() as folder:
        site = Site(folder).serve("--workers", str(workers))
        try:
            yield site
        finally:
            site.stop()
