"""Unmarked text, looked for in the source: the made-up language meets only what it can reach."""

import ast
import re

import pytest
from django.template.base import Lexer, TokenType

from scoring.words import phone
from tests.pages.test_marked import unmarked
from tests.support.server import ROOT
from tests.support.visitors import Page
from tools.catalogues import KEYWORDS

SENTENCE = re.compile(r"\b[A-Z][a-z']*,? [a-z]+")
# A partial that is drawn inside a tag.
ONLY_ATTRIBUTES = re.compile(
    r'{% partialdef \w+ %}((?:\s|{%[^%]*%})*[\w-]+="[^<]*?){% endpartialdef %}'
)
# The rest speaks to programs and to whoever runs the server, in English.
SPEAKS_TO_PLAYERS = [
    *(f"scoring/{part}/*.py" for part in ("words", "display", "forms", "views", "templatetags")),
    *("scoring/exports/spreadsheets/*.py", "commit_site/errors.py"),
]


def in_template(source):
    """With the marked sentences and all other tags taken out."""
    kept, hidden_until = [], None
    without_settings = re.sub("{% block (kind|keeps_address) %}.*", "", source)
    for token in Lexer(ONLY_ATTRIBUTES.sub(r"<i \1>", without_settings)).tokenize():
        tag = token.contents.split()[0] if token.token_type == TokenType.BLOCK else None
        if hidden_until:
            hidden_until = None if tag == hidden_until else hidden_until
        elif tag in ("blocktranslate", "comment"):
            hidden_until = f"end{tag}"
        elif token.token_type == TokenType.TEXT:
            kept.append(token.contents)
    return unmarked([Page(200, {"Content-Type": "text/html"}, " ".join(kept).encode())])


def in_python(source):
    def sentences(node):
        is_marked = isinstance(node, ast.Call) and ast.unparse(node.func) in KEYWORDS
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.Constant) and SENTENCE.match(str(node.value)):
            yield node.value
        elif not (is_marked or is_docstring):
            for child in ast.iter_child_nodes(node):
                yield from sentences(child)

    return list(sentences(ast.parse(source)))


def in_script(source):
    code = re.sub(r"(?s:/\*.*?\*/)|//.*", "", source)
    texts = [quoted[1:-1] for quoted in re.findall(r'"[^"\n]*"|`[^`]*`', code)]
    unknown = set(re.findall(r'\bsay\("([^"]+)"', code)) - {*phone.EVERYWHERE, *phone.AT_THE_TABLE}
    return [*filter(SENTENCE.search, texts), *unknown]


@pytest.mark.parametrize(
    ("look", "files"),
    [
        (in_template, ["templates/**/*.html"]),
        (in_python, SPEAKS_TO_PLAYERS),
        (in_script, ["static/js/**/*.js"]),
    ],
)
def test_no_source_has_unmarked_text(look, files):
    paths = [path for pattern in files for path in ROOT.glob(pattern)]
    found = {path.name: texts for path in paths if (texts := look(path.read_text("utf-8")))}
    assert paths and found == {}


def test_each_search_finds_what_was_not_marked():
    template = '{% if rare %}<p title="Oh">Well</p>{% endif %}{% translate "Marked" %}'
    assert in_template(template) == ["Oh", "Well"]
    attributes = '{% partialdef a %} hx-swap="none" title="Oh" {% endpartialdef %}'
    assert in_template(attributes) == ["Oh"]
    assert in_python('a = gettext("It is marked"); b = f"Too many {n}"') == ["Too many "]
    script = 'say("close"); say("shut"); show(`Not saved: ${why}`); // A "Mere comment"'
    assert in_script(script) == ["Not saved: ${why}", "shut"]
