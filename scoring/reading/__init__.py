"""Reading what is stored. Nothing here writes."""
