"""The site's own settings, on a clock set back, so that a release's logins never expire."""

import os
import time

import time_machine

from hokm_site.settings import *  # noqa: F403

time_machine.travel(time.time() - float(os.environ["HOKM_TEST_SECONDS_BACK"])).start()
