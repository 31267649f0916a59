"""The only writer. Every write happens inside `tables.locked`, so a table's writes take turns."""
