"""Names of `scoring.exports` that the product no longer needs, and the old form of a preview."""

import msgspec
from django.core import signing

from scoring import models
from scoring.exports.spreadsheets.grids import Grid, refusal
from scoring.exports.to_json import table_parts
from scoring.rules import limits
from scoring.words import files
from scoring.words.amounts import grouped

CUT_OFF = files.FAULTS["cut_off"]


def table_files(table: models.Table) -> list[bytes]:
    """All the parts at once. `table_parts` needs memory for only one."""
    with table_parts(table) as (_, parts):
        return list(parts)


def packed(grids: list[Grid]) -> str:
    """As the preview of an earlier release carried them in its form."""
    text = signing.dumps(msgspec.to_builtins(grids), salt=Grid.__module__, compress=True)
    if len(text) > limits.PASTED_BYTES:
        raise refusal("too_many_cells", most=grouped(limits.CELLS))
    return text


def unpacked(text: str) -> list[Grid]:
    try:
        return msgspec.convert(signing.loads(text, salt=Grid.__module__), list[Grid], str_keys=True)
    except signing.BadSignature:
        raise refusal("preview_lost") from None
