"""The real settings, with a data folder of the tests' own."""

import atexit
import os
import shutil
import tempfile

os.environ["DOUBLESIX_DATA"] = tempfile.mkdtemp(prefix="doublesix-tests-")
atexit.register(shutil.rmtree, os.environ["DOUBLESIX_DATA"], ignore_errors=True)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["REDIS_URL"] = os.environ["DOUBLESIX_URL"] = ""
# As in the workers. On a busy machine, more threads make fitting ratings several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from doublesix.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
