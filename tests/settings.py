"""The site's settings, on a throw-away data folder, with no pauses and a quick password hash."""

import atexit
import gc
import os
import shutil
import tempfile

import jinja2

if "HOKM_TEST_DATA_DIR" in os.environ:
    os.environ["HOKM_DATA_DIR"] = os.environ["HOKM_TEST_DATA_DIR"]
else:
    # A real site's address or mail server may be in the shell, and no test must be led there.
    for name in list(os.environ):
        if name == "EMAIL_URL" or (name.startswith("HOKM_") and not name.startswith("HOKM_TEST_")):
            del os.environ[name]
    os.environ["HOKM_DATA_DIR"] = tempfile.mkdtemp(prefix="hokm-tests-")
    atexit.register(shutil.rmtree, os.environ["HOKM_DATA_DIR"], ignore_errors=True)
    os.environ["HOKM_PACE"] = "0"
    # Test processes that run side by side share one Redis.
    os.environ["HOKM_REDIS_PREFIX"] = f"hokm-tests-{os.getpid()}"
    # Tests never touch a real site's servers, even when the shell names them.
    for name in ("DATABASE_URL", "REDIS_URL"):
        os.environ[name] = os.environ.get(f"HOKM_TEST_{name}", "")

from hokm_site.settings import *  # noqa: F403
from hokm_site.settings import DATA_DIR, DATABASES, TEMPLATES

# Short-lived processes spend a tenth of their time looking for garbage.
gc.set_threshold(50_000)
# Each module starts a server, which would compile every template again.
(DATA_DIR / "jinja").mkdir(parents=True, exist_ok=True)
TEMPLATES[0]["OPTIONS"]["bytecode_cache"] = jinja2.FileSystemBytecodeCache(str(DATA_DIR / "jinja"))
# Loading the searching bots takes longer than most modules' tests, so a module must ask for it.
WARM_UP_BOTS = "HOKM_TEST_SEARCHING_BOTS" in os.environ
# No test can reach a real push service. One that needs a service names its own mock.
PUSH_SERVICES = os.environ.get("HOKM_TEST_PUSH_SERVICE", "").split()
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, unlike a database in memory, is shared by threads as it is on a real site.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    # No test cuts the power, so none need wait for the disk.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # A server that the tests start opens their database as its own.
    DATABASES["default"]["NAME"] = os.environ.get("HOKM_TEST_SQLITE", DATABASES["default"]["NAME"])
