"""How Commit is scored. Pure: frozen values and functions over integers, with no Django."""
