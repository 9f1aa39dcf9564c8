"""`make test-thorough` adds slow variations of what `make test` already tries."""

import os

import pytest

IS_THOROUGH = bool(os.environ.get("HOKM_TEST_THOROUGH"))


def thorough(*values, **options):
    """A case that only the thorough run has."""
    return pytest.param(*values, marks=pytest.mark.thorough, **options)
