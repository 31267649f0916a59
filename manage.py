#!/usr/bin/env python
"""The same commands as `commit-scorekeeper`, from a checkout."""

from commit_site.cli import main

if __name__ == "__main__":
    main()
