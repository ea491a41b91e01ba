"""The product's own settings, in a scratch home and with a quick password hash.

Whatever install the shell points at is ignored. TEST_DATABASE_URL moves the tests to PostgreSQL.
"""

import atexit
import os
import shutil
import tempfile

_PREFIXES = ("THROWDOWN_", "EMAIL_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "ALLOWED_HOSTS")
for _name in [name for name in os.environ if name.startswith(_PREFIXES)]:
    del os.environ[_name]

os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["THROWDOWN_HOME"] = _home = tempfile.mkdtemp(prefix="throwdown-test-")
atexit.register(shutil.rmtree, _home, ignore_errors=True)

from campaign.settings import *  # noqa: E402, F403
from campaign.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# With no origin nothing can be sent. The tests of delivery name their stand-in.
DISCORD_ORIGIN = ""

# Otherwise every test client lists all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
WHITENOISE_MAX_AGE = 3600

_database = DATABASES["default"]
_database["CONN_MAX_AGE"] = 0
if "sqlite" in _database["ENGINE"]:
    # In a file, threads get connections and locks of their own, as they do in the product.
    _database["TEST"] = {"NAME": f"{_home}/test.sqlite3"}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
