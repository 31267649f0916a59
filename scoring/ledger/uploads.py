"""Keeping a spreadsheet while its preview is open, so that no change sends it again."""

import zlib
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from scoring.models import Upload
from scoring.rules import limits

KEPT = timedelta(days=1)
# Anyone can upload, so the room that they take is bounded.
MOST_KEPT = 20


def keep(name: str, cells: bytes, content: bytes) -> Upload:
    packed = {"cells": zlib.compress(cells, 1), "content": content and zlib.compress(content, 1)}
    with transaction.atomic():
        upload = Upload.objects.create(name=name[: limits.NOTE], at=timezone.now(), **packed)
        forget_old()
    return upload


def forget_old() -> None:
    recent = Upload.objects.filter(at__gt=timezone.now() - KEPT).order_by("-pk")[:MOST_KEPT]
    Upload.objects.exclude(pk__in=list(recent.values_list("pk", flat=True))).delete()


def forget(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).delete()
