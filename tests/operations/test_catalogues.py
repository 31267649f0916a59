"""Every language has every sentence, whole and compiled."""

import re
from collections import defaultdict
from gettext import GNUTranslations

import pytest
from babel.messages import Catalog

from tools import catalogues

CHIPS = ("%(name)s has %(n)d chip", "%(name)s has %(n)d chips")


@pytest.fixture(scope="module")
def marked():
    return catalogues.sentences()


def french(*sentence, **more):
    catalogue = Catalog("fr")
    catalogue.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n > 1);")]
    catalogue.add(*sentence, **more)
    return catalogue


def translate(folder, english, translated):
    path = catalogues.path_of("fr", folder)
    blank = f'msgid "{english}"\nmsgstr ""'
    text = path.read_text("utf-8")
    assert blank in text
    path.write_text(text.replace(blank, f'msgid "{english}"\nmsgstr "{translated}"'), "utf-8")


def test_every_catalogue_is_compiled_as_it_stands():
    assert catalogues.uncompiled() == [], "Run make catalogues."


@pytest.mark.parametrize("language", catalogues.languages())
def test_no_translation_is_missing_or_mismatched(marked, language):
    catalogue = catalogues.read(language)
    assert catalogues.mismatched(catalogue) == []
    assert catalogues.untranslated(catalogue, marked) == [], "See docs/translating.md."


def test_no_sentence_was_copied_from_one_language_into_another():
    languages_of = defaultdict(set)
    for language in catalogues.languages():
        for message in catalogues.read(language):
            text = message.string[0] if message.pluralizable else message.string
            if message.id and len(re.findall(r"\b(?<!%\()[^\W\d]{3,}", text)) >= 3:
                languages_of[text].add(language)
    assert len(languages_of) > 1000
    assert [text for text, languages in languages_of.items() if len(languages) > 1] == []


def test_a_new_blank_guessed_or_reworded_sentence_counts_as_missing():
    marked, both = french(CHIPS), ("%(name)s a %(n)d jeton", "%(name)s a %(n)d jetons")
    assert catalogues.untranslated(french(CHIPS, both), marked) == []
    for catalogue in (
        french("Close", "Fermer"),
        french(CHIPS, ("", "")),
        french(CHIPS, both, flags=["fuzzy"]),
        french((CHIPS[0], "%(name)s has many"), both),
    ):
        assert catalogues.untranslated(catalogue, marked) == [CHIPS[0]]


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("%(name)s wins", "Victoire", "lacks %(name)s"),
        ("Close", "Fermer %(name)s", "must not have %(name)s"),
        ("%(name)s wins", "%(name)d gagne", "must not have %(name)d"),
        ("%(name)s wins", "%(name)s gagne à 100 %", "must not have %"),
        ("<b>Run</b> on", "<b>Continuez", "lacks </b>"),
        ("Close", '"Fermer"', 'must not have "'),
        (CHIPS, ("%(name)s a %(n)d jeton", ""), "needs 2 plural forms"),
        # In French that form is for 0 too.
        (CHIPS, ("%(name)s a un jeton", "%(name)s a %(n)d jetons"), "lacks %(n)d"),
    ],
)
def test_a_mismatch_is_named(english, translated, fault):
    assert catalogues.mismatched(french(english, translated))[-1].endswith(fault)


def test_a_word_in_a_date_pattern_needs_its_quotes():
    assert catalogues.mismatched(french("d MMMM", "'le' d MMMM", context="date pattern")) == []
    assert catalogues.mismatched(french("d MMMM", "le d MMMM", context="date pattern"))


def test_a_language_is_started_translated_and_compiled(tmp_path, marked, monkeypatch):
    monkeypatch.setattr(catalogues, "sentences", lambda: marked)
    catalogues.update(["fr"], tmp_path)
    translate(tmp_path, "Start game", "Commencer")
    assert catalogues.uncompiled(tmp_path) == ["fr"]
    catalogues.update([], tmp_path)
    assert catalogues.uncompiled(tmp_path) == []
    with catalogues.path_of("fr", tmp_path).with_suffix(".mo").open("rb") as file:
        compiled = GNUTranslations(file)
    assert compiled.gettext("Start game") == "Commencer"
    assert compiled.ngettext("%(count)s chip", "%(count)s chips", 2) == "%(count)s chips"

    translate(tmp_path, "Usually %(value)s", "En général %(valeur)s")
    with pytest.raises(SystemExit, match="valeur"):
        catalogues.update([], tmp_path)
