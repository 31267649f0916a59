"""Collecting the scripts, which `serve` does when they have changed."""

from itertools import pairwise

import pytest
from django.core.files.storage import FileSystemStorage

from commit_site.assets import ModuleStorage

DEPTH = 12


@pytest.mark.parametrize("order", [sorted, lambda names: sorted(names, reverse=True)])
def test_imports_of_any_depth_are_followed_in_whatever_order_the_disk_lists_them(tmp_path, order):
    names = [f"{number:02}.js" for number in range(DEPTH)]
    for name, imported in zip(names, [*names[1:], None], strict=True):
        (tmp_path / name).write_text(f'import "./{imported}";' if imported else "export {};")
    source, storage = FileSystemStorage(tmp_path), ModuleStorage(tmp_path, "/static/")
    done = list(storage.post_process({name: (source, name) for name in order(names)}))
    assert [outcome for *_, outcome in done if isinstance(outcome, Exception)] == []
    for name, imported in pairwise(names):
        assert storage.stored_name(imported) in (tmp_path / storage.stored_name(name)).read_text()
