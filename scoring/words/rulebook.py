"""A rule set in words: its name, what scores under it, and each rule as a setting."""

from dataclasses import fields, replace

from scoring.rules.deal import Deal
from scoring.rules.entries import Stakes
from scoring.rules.faults import Names, plural
from scoring.rules.ruleset import PRESETS, WRITTEN_FOR, Preset, Rules
from scoring.rules.sheet import Sheet
from scoring.words.amounts import in_currency, money
from scoring.words.text import listed

PRESET_NAMES: dict[Preset, str] = {
    "points": "Points to 100",
    "chips": "Chips",
    "foster": "Foster's 1914 chips",
}

# Each rule's sentence on a form, and its short name in the log.
SETTINGS = {
    "ante": ("Before each deal, everyone antes", "ante"),
    "target": ("The game is won at this total (0 for no target)", "target"),
    "rounds": ("The game ends after this many rounds (0 for no limit)", "number of rounds"),
    "going_out": ("Going out scores", "going out"),
    "card_left": ("Each card left in another hand earns the winner", "each card left"),
    "king_played": ("Playing a king earns", "a king played"),
    "comet_played": ("Playing the Comet earns", "the Comet played"),
    "ace_led": ("Leading an ace earns", "an ace led"),
    "king_held": ("Being caught with a king gives away", "a king held"),
    "king_held_per": ("Kings caught in hand count", "held kings count"),
    "king_held_to": ("What a caught king gives away goes", "held kings go"),
    "comet_held": ("Being caught with the Comet gives away", "the Comet held"),
    "comet_held_to": ("What a caught Comet gives away goes", "the held Comet goes"),
    "hand_size": ("Everyone is dealt this many cards (0 for as many as go round)", "hand size"),
}
CHOICES = {
    "king": "for each king",
    "holder": "once for each holder",
    "round": "once a round",
    "winner": "to the winner",
    "others": "to everyone else",
}


def title(rules: Rules, preset: Preset) -> str:
    if rules.for_chips:
        name = f"{PRESET_NAMES['foster' if preset == 'foster' else 'chips']}, ante {rules.ante}"
        name += f", to {rules.target}" if rules.target else ""
    else:
        name = f"Points to {rules.target}" if rules.target else "Points"
    name += f", {plural(rules.rounds, 'round')}" if rules.rounds else ""
    named = replace(PRESETS[preset], ante=rules.ante, target=rules.target, rounds=rules.rounds)
    return name if rules == named else f"{name}, house rules"


def stakes_in_brief(sheet: Sheet) -> str:
    """What the header has room for."""
    rules, stakes = sheet.rules, sheet.stakes
    if rules.for_chips:
        chip = f" · chip {money(stakes.chip_cents, stakes.sign)}" if stakes.chip_cents else ""
        return f"ante {rules.ante}{chip}" + (f" · to {rules.target}" if rules.target else "")
    return f"points to {rules.target}" if rules.target else "points"


def stakes_in_full(stakes: Stakes) -> str:
    stack = f"a starting stack of {stakes.stack}" * bool(stakes.stack)
    chip = f"chips worth {money(stakes.chip_cents, stakes.sign)}" * bool(stakes.chip_cents)
    return listed(filter(None, [stack, chip])) or "no stack or chip value"


def what_scores(rules: Rules) -> list[str]:
    def worth(amount: int) -> str:
        return in_currency(amount, rules)

    def held(amount: int, to: str) -> str:
        verb = "pays" if rules.for_chips else "gives"
        return (
            f"{verb} {worth(amount)} to {'the winner' if to == 'winner' else 'each other player'}"
        )

    collects = " from each other player" if rules.for_chips else ""
    kings = {
        "king": "Each king still in hand",
        "holder": "A hand with any kings left in it",
        "round": "Once a round, any king still in hand",
    }[rules.king_held_per]
    sentences = [
        (rules.ante, f"Everyone antes {worth(rules.ante)}, and the winner takes the pot."),
        (rules.going_out, f"Going out earns {worth(rules.going_out)}."),
        (rules.card_left, f"Each card left in a hand {held(rules.card_left, 'winner')}."),
        (rules.king_played, f"Each king played earns {worth(rules.king_played)}{collects}."),
        (rules.comet_played, f"Playing the Comet earns {worth(rules.comet_played)}{collects}."),
        (rules.ace_led, f"Each ace that begins a run earns {worth(rules.ace_led)}{collects}."),
        (rules.king_held, f"{kings} {held(rules.king_held, rules.king_held_to)}."),
        (
            rules.comet_held,
            f"The Comet still in hand {held(rules.comet_held, rules.comet_held_to)}.",
        ),
        (rules.hand_size, f"Hands are of {plural(rules.hand_size, 'card')} at most."),
        (rules.target, f"The highest total wins once it is {rules.target} or more."),
        (rules.rounds, f"The game ends after {plural(rules.rounds, 'round')}."),
    ]
    return [sentence for amount, sentence in sentences if amount]


def readings(rules: Rules) -> list[tuple[str, str]]:
    """The questions that published rules leave open, and this game's answers."""
    kings = {
        "king": "Yes. Each king counts.",
        "holder": "No. A hand with two kings counts the same as a hand with one.",
        "round": "No. Held kings count once in a round, however many there are.",
    }[rules.king_held_per]
    both = f"Yes, so it is worth {rules.king_held + rules.card_left} in all."
    counts_twice = rules.card_left and rules.counts_kings_held and rules.king_held_per == "king"
    questions = [
        (rules.king_held, "Do two held kings count twice?", kings),
        (counts_twice, "Is a held king also a card left?", both),
        (
            rules.target,
            "What if someone reaches the target in mid-hand?",
            "The hand is played out.",
        ),
        (rules.target, "What if the highest total is shared?", "Play goes on until it is not."),
        (
            not rules.for_chips,
            "Which cards come out for an even deal?",
            "Sevens, then sixes, so that every card that scores is dealt.",
        ),
        (True, "What if the Comet was not dealt?", "Nobody scores or pays for it."),
        (
            rules.king_played,
            "What if the Comet stands in for a king?",
            "It scores as the Comet only.",
        ),
    ]
    return [(question, answer) for applies, question, answer in questions if applies]


def differences(old: Rules, new: Rules) -> list[str]:
    return [
        f"{SETTINGS[field.name][1]}: {setting(new, field.name)} (was {setting(old, field.name)})"
        for field in fields(Rules)
        if field.name in SETTINGS and getattr(old, field.name) != getattr(new, field.name)
    ]


def changes_during(sheet: Sheet) -> list[str]:
    """How the rules differed from round to round, so that a printed sheet can be checked."""
    deals = [played.deal for played in sheet.counted_rounds]
    return [
        f"From round {deal.number}, {'; '.join(changed)}."
        for earlier, deal in zip(deals, [*deals[1:], sheet.next_deal], strict=False)
        if (changed := differences(earlier.rules, deal.rules))
    ]


def setting(rules: Rules, name: str) -> str:
    value = getattr(rules, name)
    return CHOICES.get(value, str(value))


def table_size_note(rules: Rules, players: int) -> str:
    if players in WRITTEN_FOR[rules.currency]:
        return ""
    written = "4 or more" if rules.for_chips else "2 to 8"
    return f"These rules were written for {written} players, but they work for {players}."


def how_deals_differ(old: Deal, new: Deal, names: Names) -> str:
    """In their players and rules. Empty if the same facts would score the same in both."""
    told = []
    if set(old.seats) != set(new.seats):
        told.append(f"Its players are {listed(names[seat] for seat in new.seats)}.")
    if old.rules != new.rules:
        told.append(f"It has other rules, {'; '.join(differences(old.rules, new.rules))}.")
    return " ".join(told)
