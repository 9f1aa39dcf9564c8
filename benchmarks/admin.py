"""Does the admin slow down as hands pile up? `python -m benchmarks.admin [--hands N]`.

It times every list, filter and search, the dashboard and the statistics with 100 hands stored and
with 100,000, on a throw-away database. It fails if a page takes more queries, or over three times
as long. Each figure is the least CPU time of several requests. Under `tools.with_servers` it
runs on PostgreSQL, and adds the server's own CPU time, which needs Linux.
"""

import argparse
import os
import sys

import django
from django.core.management import call_command
from django.test.utils import setup_databases, teardown_databases

FEW_HANDS = 100
MOST_SLOWDOWN = 3


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=100_000)
    parser.add_argument("--repeats", type=int, default=7)
    arguments = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from benchmarks import admin_pages, archive

    made = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        costs = []
        for hands in (FEW_HANDS, arguments.hands):
            print(f"Storing {hands:,} hands…", file=sys.stderr)
            call_command("flush", interactive=False, verbosity=0)
            archive.fill(hands)
            costs.append(admin_pages.measure(arguments.repeats))
    finally:
        teardown_databases(made, verbosity=0)

    misses = 0
    print(f"{'page':<44}{'queries':>10}{'ms':>16}{'ratio':>7}")
    for name, few in costs[0].items():
        many = costs[1][name]
        ratio = many.seconds / few.seconds
        missed = many.queries > few.queries or ratio > MOST_SLOWDOWN
        misses += missed
        print(
            f"{name:<44}{few.queries:>5}{many.queries:>5}"
            f"{few.seconds * 1000:>8.1f}{many.seconds * 1000:>8.1f}{ratio:>7.2f}"
            + "  MISSED"
            * missed
        )
    print(f"{len(costs[0])} pages, {misses} missed.")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
