"""What has moved to `scoring.released` is found where it was, and the product leaves it be."""

import ast
from importlib import import_module

import pytest

from tests.support.server import ROOT

PRODUCT = [
    path
    for package in ("scoring", "commit_site")
    for path in sorted((ROOT / package).rglob("*.py"))
    if "released" not in path.parts[-2:]
]
TREES = {path.relative_to(ROOT).with_suffix(""): ast.parse(path.read_bytes()) for path in PRODUCT}
MOVED = [
    (".".join(path.parts).removesuffix(".__init__"), node.args[0].value, name.value)
    for path, tree in TREES.items()
    for node in ast.walk(tree)
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "moved_to"
    for name in node.args[1:]
]


def test_each_moved_name_is_still_found_where_it_was():
    assert ("scoring.ledger.payments", "scoring.released.ledger", "mark_paid") in MOVED
    for old, new, name in MOVED:
        assert getattr(import_module(old), name) is getattr(import_module(new), name)
    with pytest.raises(AttributeError):
        import_module("scoring.ledger.payments").entry_row  # noqa: B018


def test_the_product_does_not_reach_one_by_its_old_address():
    """import-linter sees only the modules, and these are still in use."""
    used = set()
    for node in (node for tree in TREES.values() for node in ast.walk(tree)):
        if isinstance(node, ast.ImportFrom) and "released" not in node.module:
            used |= {(node.module.rpartition(".")[2], alias.name) for alias in node.names}
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            used.add((node.value.id, node.attr))
    assert ("payments", "pay_as_listed") in used
    assert used & {(old.rpartition(".")[2], name) for old, _, name in MOVED} == set()
