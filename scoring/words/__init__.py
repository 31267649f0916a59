"""Sheets, rounds and rules put into the table's words. Pure, and it scores nothing."""
