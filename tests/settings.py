"""The product's own settings, in a scratch home and with a quick password hash."""

import atexit
import os
import shutil
import tempfile

os.environ["THROWDOWN_HOME"] = _home = tempfile.mkdtemp(prefix="throwdown-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from campaign.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
