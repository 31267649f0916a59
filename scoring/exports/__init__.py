"""Games in and out of files. docs/data-formats.md describes them."""
