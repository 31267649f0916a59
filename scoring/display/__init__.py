"""Sheets and figures laid out for templates, which then only loop. It scores nothing."""
