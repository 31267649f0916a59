"""The product's settings, kept away from the user's own data and environment."""

import atexit
import os
import shutil
import tempfile

_scratch = tempfile.mkdtemp(prefix="commit-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ["COMMIT_DATA_DIR"] = _scratch
for _name in ("DATABASE_URL", "COMMIT_PUBLIC_URL", "COMMIT_SECRET_KEY"):
    os.environ.pop(_name, None)

from commit_site.settings import *  # noqa: E402, F403
