"""Seeded property tests, the PostgreSQL switch, and the rule that CI skips nothing."""

import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Postgres

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=20)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL, not SQLite")


def pytest_collection_finish():
    # Or the collector would keep walking all that has been imported.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def django_test_environment():
    """In place of pytest-django's, which copies the context of every template that is drawn."""


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.programs():
        pytest.skip("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if request.config.getoption("--postgres"):
        import dj_database_url
        from django.db import connections

        url = request.getfixturevalue("postgres").new_database()
        connections.settings["default"].update(dj_database_url.parse(url), OPTIONS={})
        del connections["default"]
        assert connections["default"].vendor == "postgresql"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI skips nothing. {report.longrepr[-1]}"
    return report
