"""The kinds of game on offer, and each rule's usual value under each."""

from collections.abc import Mapping

from scoring.rules.ruleset import Preset, Rules
from scoring.words import rulebook

ABOUT = {
    "points": "Score for going out, cards left, kings and the Comet.",
    "chips": "Everyone antes. The winner takes the pot, and more for kings and the Comet.",
    "foster": "Chips change hands for every ace led, king and Comet.",
}


def choices_for(bases: Mapping[str, tuple[Preset, Rules]]) -> dict[str, object]:
    names = {"last": "As last time"} | {str(k): name for k, name in rulebook.PRESET_NAMES.items()}
    return {
        "kinds": [
            (
                base,
                rules.currency,
                names[base],
                ABOUT.get(base) or f"{rulebook.title(rules, preset)}.",
            )
            for base, (preset, rules) in bases.items()
        ],
        "usual": {
            name: [(base, rulebook.setting(rules, name)) for base, (_, rules) in bases.items()]
            for name in rulebook.SETTINGS
        },
    }
