"""The product's command, taking the date from the file `today` and looking at it often."""

from datetime import date

from commit_site import cli, daily_backup, data_folder

daily_backup.today = lambda: date.fromisoformat((data_folder.location() / "today").read_text())
daily_backup.LOOK_EVERY_SECONDS = 0.05
cli.main()
