import pytest


def slow(*cases):
    """Those of a test's cases that `make quick` leaves to `make test`."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]
