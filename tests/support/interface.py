"""`make interface`: whether a program written against a released commit still finds its names."""

import io
import subprocess
import sys
import tempfile
import zipfile

import griffe

from tests.support.server import ROOT

RELEASES = ["465ee8e", "62102a5"]
PUBLIC = ["rules", "words", "models", "reading", "ledger", "exports"]


def breakages(old_folder, new_folder):
    """A line for each way in which the `scoring` of one folder breaks a user of the other's."""
    old, new = (
        griffe.load("scoring", search_paths=[folder], try_relative_path=False)
        for folder in (old_folder, new_folder)
    )
    found = []
    for name in set(PUBLIC) & set(old.members):
        for breakage in griffe.find_breaking_changes(old[name], new[name]):
            # griffe compares a constant's source text, which changes with any rewording.
            if breakage.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE:
                found.append(_line(breakage))
        for record in _named_tuples(old[name]):
            if _is_reshaped(record, new):
                found.append(f"{record.path}: its fields changed, which breaks unpacking it")
    return sorted(found)


def _line(breakage):
    line = f"{breakage.obj.path}: {breakage.kind.value}"
    if isinstance(parameter := breakage.old_value or breakage.new_value, griffe.Parameter):
        return f"{line} ({parameter.name})"
    return line


def _named_tuples(module):
    for member in module.members.values():
        if member.is_alias or not member.is_public:
            continue
        if member.is_module:
            yield from _named_tuples(member)
        elif member.is_class and "NamedTuple" in map(str, member.bases):
            yield member


def _is_reshaped(record, new):
    try:
        return _fields(record) != _fields(new[record.path.removeprefix("scoring.")])
    except KeyError:
        # griffe has reported that it is gone.
        return False


def _fields(record):
    return [name for name, field in record.attributes.items() if "property" not in field.labels]


def check(release):
    command = ["git", "archive", "--format=zip", release, "scoring"]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if archive.returncode:
        sys.exit(f"This needs the commit {release}. In a shallow clone: git fetch --unshallow")
    with tempfile.TemporaryDirectory() as released:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(released)
        if found := breakages(released, ROOT):
            sys.exit("\n".join(found))
    print(f"Every public name and argument of {release} is still there.")


if __name__ == "__main__":
    for release in RELEASES:
        check(release)
