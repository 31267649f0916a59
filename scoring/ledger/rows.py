"""Inserting plain tuples. Building a model for each entry would hold the write lock far longer."""

from collections.abc import Iterable, Sequence
from itertools import islice

from django.db import connection
from django.db.models import Model

# Django's SQLite cursor keeps every row that it is handed, even from a generator.
ROWS_AT_ONCE = 2_000


def insert(
    model: type[Model],
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    replacing_by: Sequence[str] = (),
) -> None:
    """A row replaces any that has the same values in the unique columns `replacing_by`."""
    quoted = connection.ops.quote_name
    names = [quoted(column) for column in columns]
    statement = (
        f"INSERT INTO {quoted(model._meta.db_table)} ({', '.join(names)}) "
        f"VALUES ({', '.join(['%s'] * len(names))})"
    )
    if replacing_by:
        key = ", ".join(map(quoted, replacing_by))
        updates = ", ".join(f"{name} = excluded.{name}" for name in names)
        statement += f" ON CONFLICT ({key}) DO UPDATE SET {updates}"
    remaining = iter(rows)
    with connection.cursor() as cursor:
        while batch := list(islice(remaining, ROWS_AT_ONCE)):
            cursor.executemany(statement, batch)  # type: ignore[arg-type]


def analyze(*models: type[Model]) -> None:
    """After many rows. PostgreSQL's plan for a table that it believes empty can take minutes."""
    if connection.vendor == "postgresql":
        names = (connection.ops.quote_name(model._meta.db_table) for model in models)
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE (SKIP_LOCKED) {', '.join(names)}")
