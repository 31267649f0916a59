"""What the pages use, against MDN's data on the oldest browsers that docs/running.md names."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from selectolax.lexbor import LexborHTMLParser

from tests.browser.test_every_page import table_of
from tests.support.rounds import ANA_16
from tests.support.server import ROOT

STATIC = ROOT / "static"
TYPES = list(STATIC.glob("js/**/*.d.ts"))
IPHONE = {"browser": "safari_ios", "version": "16"}
# Samsung's of 2022. LG's has 87.
TELEVISION = {"browser": "chrome", "version": "85"}

# What each lacks, by the start of its name, and why the page is still whole.
HTMX_DOES_WITHOUT = {
    "api.Document.parseHTMLUnsafe": "it looks first, and falls back on DOMParser",
    "api.Document.startViewTransition": "it looks first, and no page asks for a transition",
    "api.Element.moveBefore": "it looks first, and no page asks it to preserve an element",
}
AN_IPHONE_DOES_WITHOUT = HTMX_DOES_WITHOUT | {
    "api.ElementInternals": "only the type that htmx gives to ordinary inputs",
    "api.Navigator.wakeLock": "the screen may sleep, as it does over plain HTTP",
    "api.WakeLock": "only reached through navigator.wakeLock",
    "api.Window.beforeunload_event": "no warning before a reload; the rounds are in storage",
    "css.at-rules.media.scripting": "with scripts turned off, Copy and Print show",
    "css.at-rules.page": "the printer's own margins",
    "css.properties.break-after.avoid": "a heading may end a printed page",
    "css.properties.cursor": "it has no pointer",
    "css.properties.field-sizing": "an import's columns are as wide as their longest choice",
    "css.properties.resize": "it has no pointer",
    "html.elements.details.name": "two players' folds can be open together",
    "html.elements.link.rel.icon": "it takes the apple-touch-icon",
}
A_TELEVISION_DOES_WITHOUT = HTMX_DOES_WITHOUT | {
    "api.WakeLockSentinel.released": "it keeps the first lock, and a TV's page is never hidden",
    "css.properties.text-size-adjust": "only phones enlarge text by themselves",
    "css.selectors.focus-visible": "the browser's own focus ring",
    "html.elements.meta.name.viewport": "only phones need it",
}


def lacking(oldest, elements, stylesheets, scripts):
    """Each feature that this browser lacks, with the first place that uses it."""
    if not (shutil.which("node") and (ROOT / "node_modules" / "@mdn").exists()):
        pytest.skip("These tests need Node on PATH, and then: npm install")
    asked = oldest | {"elements": elements, "stylesheets": stylesheets, "scripts": scripts}
    program = Path(__file__).parent / "features" / "lacking.js"
    found = subprocess.check_output(
        ["node", program], input=json.dumps(asked, default=str).encode()
    )
    return json.loads(found)


def elements_of(pages):
    return [
        {"place": place, "tag": node.tag, "attributes": node.attributes}
        for place, html in pages.items()
        for node in LexborHTMLParser(html).css("*")
    ]


def names_of(elements):
    """As selectors have them."""
    for element in elements:
        yield element["tag"]
        for attribute, sign in (("class", "."), ("id", "#")):
            names = element["attributes"].get(attribute) or ""
            yield from (sign + name for name in names.split())


def stylesheet(path, names=None):
    return {"file": path.name, "text": path.read_text(), "names": names}


def source_of(url):
    """Before it was minified, if it is htmx."""
    return Path(finders.find(re.sub(r"^/static/|(\.min)?\.[0-9a-f]{12}(?=\.)", "", url)))


def scripts_of(page):
    return [source_of(script.attrs["src"]) for script in page.dom.css("script[src]")]


def markup_of(template):
    return re.sub(r"{%.*?%}", " ", template.read_text(), flags=re.DOTALL)


def assert_only(found, done_without):
    excused = tuple(done_without)
    assert {name: place for name, place in found.items() if not name.startswith(excused)} == {}
    unused = [start for start in excused if not any(name.startswith(start) for name in found)]
    assert unused == []


@pytest.fixture(scope="module")
def table(server):
    return table_of(server, "Ana, Ben, Cal, Dee", ANA_16)


def test_a_keeper_s_pages_on_ios_16(table):
    game, urls = table
    # The templates too, for the branches that these pages did not take.
    pages = {path.name: markup_of(path) for path in (ROOT / "templates").rglob("*.html")}
    pages |= {url: game.keeper.get(url).content for url in urls}
    stylesheets = [stylesheet(path) for path in STATIC.glob("css/*")]
    scripts = sorted({*scripts_of(game.page()), *STATIC.glob("js/**/*.js"), *TYPES})
    found = lacking(IPHONE, elements_of(pages), stylesheets, scripts)
    assert_only(found, AN_IPHONE_DOES_WITHOUT)


def test_the_scoreboard_on_a_television_of_2022(table):
    game, _ = table
    page = game.keeper.get(game.links[0])
    template = markup_of(ROOT / "templates" / "watch.html")
    elements = elements_of({"the page": page.content, "watch.html": template})
    names = sorted(set(names_of(elements)))
    stylesheets = [
        stylesheet(path, None if path.name == "scoreboard.css" else names)
        for path in (source_of(link.attrs["href"]) for link in page.dom.css("[rel=stylesheet]"))
    ]
    found = lacking(TELEVISION, elements, stylesheets, [*scripts_of(page), *TYPES])
    assert_only(found, A_TELEVISION_DOES_WITHOUT)


def test_the_check_finds_what_is_too_new(tmp_path):
    (tmp_path / "page.js").write_text(
        """import "./imported.js";
        AbortSignal.timeout(1); structuredClone([1].at(0)); Object.hasOwn({}, "a");
        const { ariaBrailleLabel } = document.body;
        document.querySelector("p:has(b)")?.replaceChildren(document.createElement("search"));
        document.addEventListener("scrollend", () => document.body.focus({ focusVisible: true }));
        new Intl.Segmenter(); ({ findLast() {} }).findLast();"""
    )
    (tmp_path / "imported.js").write_text('"a".replaceAll("a", "b").isWellFormed(); /(?<=a)b/;')
    css = """p::before { content: "8+" / ""; height: 1dvh; color: color-mix(in srgb, red, tan) }
        p { text-wrap: balance; -webkit-user-select: none; user-select: none; & b { inset: 0 } }
        @media (width > 1px) { p:not(.a, .b) { backdrop-filter: none } }
        .elsewhere { field-sizing: content }"""
    sources = (
        elements_of({"page": "<nav popover></nav><details name=one></details>"}),
        [{"file": "page.css", "text": css, "names": ["p", "b"]}],
        [tmp_path / "page.js"],
    )
    on_both = {
        "api.Document.scrollend_event",
        "api.Element.ariaBrailleLabel",
        "api.HTMLElement.focus.options_focusVisible_parameter",
        "css.at-rules.media.range_syntax",
        "css.properties.text-wrap",
        "css.properties.text-wrap.balance",
        "css.selectors.nesting",
        "css.types.color.color-mix",
        "html.elements.details.name",
        "html.elements.search",
        "html.global_attributes.popover",
        "javascript.builtins.String.isWellFormed",
    }
    assert lacking(IPHONE, *sources).keys() == on_both | {
        "css.properties.backdrop-filter",
        "css.properties.content.alt_text",
        "syntax in page.js",
    }
    assert lacking(TELEVISION, *sources).keys() == on_both | {
        "api.AbortSignal.timeout_static",
        "api.Element.replaceChildren",
        "api.structuredClone",
        "css.properties.inset",
        "css.selectors.has",
        "css.selectors.not.selector_list",
        "css.types.length.viewport_percentage_units_dynamic",
        "javascript.builtins.Array.at",
        "javascript.builtins.Intl.Segmenter",
        "javascript.builtins.Intl.Segmenter.Segmenter",
        "javascript.builtins.Object.hasOwn",
    }
