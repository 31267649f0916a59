"""A view loads, validates, calls and responds."""
