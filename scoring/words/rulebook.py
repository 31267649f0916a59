"""A rule set in words: its name, what scores under it, and each rule as a setting.

The tables hold English, and are translated where they are read.
"""

from collections.abc import Iterator
from dataclasses import fields, replace
from typing import TYPE_CHECKING

from scoring.moved import moved_to
from scoring.rules.entries import Recorded, Stakes
from scoring.rules.result import result_of
from scoring.rules.ruleset import PRESETS, WRITTEN_FOR, Preset, Rules
from scoring.rules.sheet import Sheet
from scoring.words import amounts
from scoring.words.amounts import in_currency, worth
from scoring.words.language import Phrase, gettext, gettext_noop, ngettext, say
from scoring.words.text import comma_joined

PRESET_NAMES: dict[Preset, str] = {
    "points": gettext_noop("Points to 100"),
    "chips": gettext_noop("Chips"),
    "foster": gettext_noop("Foster's 1914 chips"),
}

IN_BRIEF: dict[str, Phrase] = {
    "points": gettext_noop("points"),
    "points_to": gettext_noop("points to %(target)s"),
    "ante": gettext_noop("ante %(ante)s"),
    # Translators: what one chip is worth, as in "chip $0.25".
    "chip": gettext_noop("chip %(value)s"),
    # Translators: the total that wins a game, as in "Chips, ante 1, to 50".
    "to_target": gettext_noop("to %(target)s"),
}

# Each rule's sentence on a form, and its short name in the log.
SETTINGS = {
    "ante": (gettext_noop("Ante: everyone puts in the pot"), gettext_noop("ante")),
    "target": (gettext_noop("We play to"), gettext_noop("target")),
    "rounds": (gettext_noop("We stop after this many rounds"), gettext_noop("number of rounds")),
    "going_out": (gettext_noop("Going out is worth"), gettext_noop("going out")),
    "card_left": (
        gettext_noop("Each card the others still hold is worth"),
        gettext_noop("each card left"),
    ),
    "king_played": (gettext_noop("Playing a king is worth"), gettext_noop("a king played")),
    "comet_played": (gettext_noop("Playing the Comet is worth"), gettext_noop("the Comet played")),
    "ace_led": (
        gettext_noop("Leading an ace (starting a run with it) is worth"),
        gettext_noop("an ace led"),
    ),
    "king_held": (gettext_noop("Caught with a king, you give"), gettext_noop("a king held")),
    "king_held_per": (gettext_noop("Kings still in hand count"), gettext_noop("held kings count")),
    "king_held_to": (gettext_noop("What you give for a king goes"), gettext_noop("held kings go")),
    "comet_held": (gettext_noop("Caught with the Comet, you give"), gettext_noop("the Comet held")),
    "comet_held_to": (
        gettext_noop("What you give for the Comet goes"),
        gettext_noop("the held Comet goes"),
    ),
    "hand_size": (gettext_noop("We deal this many cards each"), gettext_noop("hand size")),
}
GROUPS = {
    gettext_noop("The game"): ("ante", "target", "rounds", "hand_size"),
    gettext_noop("When you go out"): ("going_out", "card_left"),
    gettext_noop("Cards you play"): ("king_played", "comet_played", "ace_led"),
    gettext_noop("Cards you are caught with"): (
        "king_held",
        "king_held_per",
        "king_held_to",
        "comet_held",
        "comet_held_to",
    ),
}
# Where 0 is no amount: how to ask for that, and how to say that it is usual.
ZERO_MEANS = {
    "target": (gettext_noop("0 for no target"), gettext_noop("Usually no target")),
    "rounds": (gettext_noop("0 for no limit"), gettext_noop("Usually no limit")),
    "hand_size": (
        gettext_noop("0 for as many as possible"),
        gettext_noop("Usually as many as possible"),
    ),
}
_NONE = {
    "target": gettext_noop("no target"),
    "rounds": gettext_noop("no limit"),
    "hand_size": gettext_noop("as many as possible"),
}
CHOICES = {
    "king": gettext_noop("for each king"),
    "holder": gettext_noop("once for each holder"),
    "round": gettext_noop("once a round"),
    "winner": gettext_noop("to the winner"),
    "others": gettext_noop("to everyone else"),
}

# By currency, how held kings count, and who gains. %(worth)s is "1 point" or "2 chips".
_KING_HELD = {
    ("points", "king", "winner"): gettext_noop(
        "Each king still in hand gives %(worth)s to the winner."
    ),
    ("points", "king", "others"): gettext_noop(
        "Each king still in hand gives %(worth)s to each other player."
    ),
    ("points", "holder", "winner"): gettext_noop(
        "A hand with any kings left in it gives %(worth)s to the winner."
    ),
    ("points", "holder", "others"): gettext_noop(
        "A hand with any kings left in it gives %(worth)s to each other player."
    ),
    ("points", "round", "winner"): gettext_noop(
        "Once a round, any king still in hand gives %(worth)s to the winner."
    ),
    ("points", "round", "others"): gettext_noop(
        "Once a round, any king still in hand gives %(worth)s to each other player."
    ),
    ("chips", "king", "winner"): gettext_noop(
        "Each king still in hand pays %(worth)s to the winner."
    ),
    ("chips", "king", "others"): gettext_noop(
        "Each king still in hand pays %(worth)s to each other player."
    ),
    ("chips", "holder", "winner"): gettext_noop(
        "A hand with any kings left in it pays %(worth)s to the winner."
    ),
    ("chips", "holder", "others"): gettext_noop(
        "A hand with any kings left in it pays %(worth)s to each other player."
    ),
    ("chips", "round", "winner"): gettext_noop(
        "Once a round, any king still in hand pays %(worth)s to the winner."
    ),
    ("chips", "round", "others"): gettext_noop(
        "Once a round, any king still in hand pays %(worth)s to each other player."
    ),
}
_COMET_HELD = {
    ("points", "winner"): gettext_noop("The Comet still in hand gives %(worth)s to the winner."),
    ("points", "others"): gettext_noop(
        "The Comet still in hand gives %(worth)s to each other player."
    ),
    ("chips", "winner"): gettext_noop("The Comet still in hand pays %(worth)s to the winner."),
    ("chips", "others"): gettext_noop(
        "The Comet still in hand pays %(worth)s to each other player."
    ),
}
_TWO_KINGS = {
    "king": gettext_noop("Yes. Each king counts."),
    "holder": gettext_noop("No. A hand with two kings counts the same as a hand with one."),
    "round": gettext_noop("No. Held kings count once in a round, however many there are."),
}


def past_title(currency: str, *, for_money: bool = False) -> str:
    if for_money:
        return gettext("Past game, for money")
    if currency == "chips":
        return gettext("Past game, for chips")
    return gettext("Past game, for points")


def title(rules: Rules, preset: Preset) -> str:
    if rules.for_chips:
        kind: Preset = "foster" if preset == "foster" else "chips"
        labels = [gettext(PRESET_NAMES[kind]), _ante(rules.ante)]
        if rules.target:
            labels.append(_to_target(rules.target))
    elif rules.target:
        labels = [gettext("Points to %(target)s") % {"target": rules.target}]
    else:
        labels = [gettext("Points")]
    if rules.rounds:
        labels.append(amounts.rounds(rules.rounds))
    named = replace(PRESETS[preset], ante=rules.ante, target=rules.target, rounds=rules.rounds)
    if rules != named:
        labels.append(gettext("house rules"))
    return comma_joined(labels)


def stakes_in_brief(sheet: Sheet) -> str:
    """What the header has room for."""
    rules, stakes = sheet.rules, sheet.stakes
    if not rules.for_chips:
        return say(IN_BRIEF["points_to" if rules.target else "points"], target=rules.target)
    labels = [_ante(rules.ante)]
    if stakes.chip_cents:
        labels.append(say(IN_BRIEF["chip"], value=worth(1, stakes)))
    if rules.target:
        labels.append(_to_target(rules.target))
    return " · ".join(labels)


def _ante(ante: int) -> str:
    return say(IN_BRIEF["ante"], ante=ante)


def _to_target(target: int) -> str:
    return say(IN_BRIEF["to_target"], target=target)


def stakes_in_full(stakes: Stakes) -> str:
    values = {"stack": stakes.stack, "value": worth(1, stakes)}
    if stakes.stack and stakes.chip_cents:
        return gettext("a starting stack of %(stack)s and chips worth %(value)s") % values
    if stakes.stack:
        return gettext("a starting stack of %(stack)s") % values
    if stakes.chip_cents:
        return gettext("chips worth %(value)s") % values
    return gettext("no stack or chip value")


def what_scores(rules: Rules) -> list[str]:
    payouts = [
        sentence % {"worth": in_currency(amount, rules)}
        for amount, sentence in _payouts(rules)
        if amount
    ]
    return [*payouts, *_bounds(rules)]


def _payouts(rules: Rules) -> list[tuple[int, str]]:
    if rules.for_chips:
        card = gettext("Each card left in a hand pays %(worth)s to the winner.")
        king = gettext("Each king played earns %(worth)s from each other player.")
        comet = gettext("Playing the Comet earns %(worth)s from each other player.")
        ace = gettext("Each ace that begins a run earns %(worth)s from each other player.")
    else:
        card = gettext("Each card left in a hand gives %(worth)s to the winner.")
        king = gettext("Each king played earns %(worth)s.")
        comet = gettext("Playing the Comet earns %(worth)s.")
        ace = gettext("Each ace that begins a run earns %(worth)s.")
    king_held = _KING_HELD[rules.currency, rules.king_held_per, rules.king_held_to]
    return [
        (
            rules.ante,
            gettext("Everyone puts an ante of %(worth)s in the pot, and the winner takes it."),
        ),
        (rules.going_out, gettext("Going out earns %(worth)s.")),
        (rules.card_left, card),
        (rules.king_played, king),
        (rules.comet_played, comet),
        (rules.ace_led, ace),
        (rules.king_held, gettext(king_held)),
        (rules.comet_held, gettext(_COMET_HELD[rules.currency, rules.comet_held_to])),
    ]


def _bounds(rules: Rules) -> Iterator[str]:
    if rules.hand_size:
        yield ngettext(
            "Hands are of %(count)s card at most.",
            "Hands are of %(count)s cards at most.",
            rules.hand_size,
        ) % {"count": rules.hand_size}
    if rules.target:
        sentence = gettext("The highest total wins once it is %(target)s or more.")
        yield sentence % {"target": rules.target}
    if rules.rounds:
        yield ngettext(
            "The game ends after %(count)s round.",
            "The game ends after %(count)s rounds.",
            rules.rounds,
        ) % {"count": amounts.grouped(rules.rounds)}


def readings(rules: Rules, *, sets_cards_aside: bool = False) -> list[tuple[str, str]]:
    """The questions that published rules leave open, and this game's answers."""
    counts_twice = rules.card_left and rules.counts_kings_held and rules.king_held_per == "king"
    in_all = rules.king_held + rules.card_left
    questions = [
        (
            rules.king_held,
            gettext("Do two kings in one hand count twice?"),
            gettext(_TWO_KINGS[rules.king_held_per]),
        ),
        (
            counts_twice,
            gettext("Does a king still in hand also count as a card left?"),
            gettext("Yes. It counts as both, which adds up to %(amount)s.") % {"amount": in_all},
        ),
        (
            rules.target,
            gettext("What if someone reaches the target during a round?"),
            gettext("The round is played to its end."),
        ),
        (
            rules.target,
            gettext("What if the highest total is shared?"),
            gettext("Play more rounds, until one player is ahead."),
        ),
        (
            not (rules.for_chips or sets_cards_aside),
            gettext("Which cards come out for an even deal?"),
            gettext("Sevens, then sixes, so that every card that scores is dealt."),
        ),
        (
            True,
            gettext("What if the Comet was not dealt?"),
            gettext("Nobody scores or pays for it."),
        ),
        (
            rules.king_played,
            gettext("What if the Comet stands in for a king?"),
            gettext("It scores as the Comet only."),
        ),
    ]
    return [(question, answer) for applies, question, answer in questions if applies]


def differences(old: Rules, new: Rules) -> list[str]:
    names = [field.name for field in fields(Rules) if field.name in SETTINGS]
    return [_difference(old, new, n) for n in names if getattr(old, n) != getattr(new, n)]


def _difference(old: Rules, new: Rules, name: str) -> str:
    _, short_name = SETTINGS[name]
    values = {"rule": gettext(short_name), "new": setting(new, name), "old": setting(old, name)}
    # Translators: a changed rule, as in "ante: 2 (was 1)".
    return gettext("%(rule)s: %(new)s (was %(old)s)") % values


def changes_during(sheet: Sheet) -> list[str]:
    """How the rules differed from round to round, so that a printed sheet can be checked."""
    # As each round was saved: a correction of its ante changes that round, and no rule.
    saved_under = {
        step.rounds_dealt: step.rules for step in sheet.steps() if isinstance(step.entry, Recorded)
    }
    deals = [played.deal for played in sheet.counted_rounds]
    if not result_of(sheet):
        deals.append(sheet.next_deal)
    sentences, earlier = [], None
    for deal in deals:
        rules = saved_under.get(deal.number, deal.rules)
        if changes := differences(earlier or rules, rules):
            values = {"number": deal.number, "changes": "; ".join(changes)}
            sentences.append(gettext("From round %(number)s, %(changes)s.") % values)
        if deal.rules.ante != rules.ante:
            values = {"number": deal.number, "ante": deal.rules.ante}
            sentences.append(gettext("Round %(number)s had an ante of %(ante)s.") % values)
        earlier = rules
    return sentences


def setting(rules: Rules, name: str) -> str:
    value = getattr(rules, name)
    if not value and name in _NONE:
        return gettext(_NONE[name])
    return gettext(CHOICES[value]) if value in CHOICES else str(value)


def usually(rules: Rules, name: str) -> str:
    """What a setting that is left empty will be, where `rules` are the usual ones."""
    sentence = gettext("Usually %(value)s") % {"value": setting(rules, name)}
    if name not in ZERO_MEANS:
        return sentence
    to_ask_for_none, usually_none = ZERO_MEANS[name]
    if not getattr(rules, name):
        return gettext(usually_none)
    return f"{sentence} · {gettext(to_ask_for_none)}"


def table_size_note(rules: Rules, players: int) -> str:
    if players in WRITTEN_FOR[rules.currency]:
        return ""
    if rules.for_chips:
        note = gettext(
            "These rules were written for 4 or more players, but they work for %(count)s."
        )
    else:
        note = gettext("These rules were written for 2 to 8 players, but they work for %(count)s.")
    return note % {"count": players}


if TYPE_CHECKING:
    from scoring.released.words import how_deals_differ  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.words", "how_deals_differ")
