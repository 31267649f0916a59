"""Keeps links' secrets out of the logs."""

import logging
import re


class SecretlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return re.sub(r"key=\S+", "key=…", super().format(record))
