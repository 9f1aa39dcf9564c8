"""Run a command beside throw-away PostgreSQL and Redis: `python -m tools.with_servers [COMMAND]`.

The command finds them in HOKM_TEST_DATABASE_URL and HOKM_TEST_REDIS_URL, which the tests read.
With no command, it runs the tests.
"""

import os
import subprocess
import sys

from tools.servers import Postgres, Redis, clean_up_when_terminated


def main() -> int:
    if sys.argv[1:] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    command = sys.argv[1:] or [sys.executable, "-m", "pytest", "-n", "2", "--dist", "loadfile"]
    clean_up_when_terminated()
    with Postgres(durable=False) as postgres, Redis() as redis:
        addresses = {
            "HOKM_TEST_DATABASE_URL": postgres.new_database("hokm"),
            "HOKM_TEST_REDIS_URL": redis.url,
        }
        try:
            return subprocess.call(command, env=os.environ | addresses)
        except OSError as error:
            sys.exit(f"Cannot run {command[0]}: {error.strerror}.")
        except KeyboardInterrupt:
            return 130


if __name__ == "__main__":
    sys.exit(main())
