"""What happened in a round. Every amount is worked out from this."""

from dataclasses import dataclass
from typing import Literal

from scoring.rules.ruleset import Rules

# Each fact that is counted in a hand, and the rule that pays for it.
COUNTED = {
    "cards_left": "card_left",
    "kings_held": "king_held",
    "kings_played": "king_played",
    "aces_led": "ace_led",
}
COUNTS = tuple(COUNTED)
# Those that score for whoever played the cards. The others are still in a hand.
PLAYED_COUNTS = tuple(count for count in COUNTS if count not in ("cards_left", "kings_held"))


@dataclass(frozen=True, slots=True)
class Hand:
    seat: int
    cards_left: int = 0
    kings_held: int = 0
    kings_played: int = 0
    aces_led: int = 0


@dataclass(frozen=True, slots=True)
class Facts:
    """A round as far as it is filled in. A player with nothing to report has no hand here."""

    winner: int | None = None
    hands: tuple[Hand, ...] = ()
    comet: Literal["played", "held", "none"] | None = None
    comet_seat: int | None = None

    def hand(self, seat: int) -> Hand:
        return next((hand for hand in self.hands if hand.seat == seat), None) or Hand(seat)

    @property
    def comet_player(self) -> int | None:
        return self.comet_seat if self.comet == "played" else None

    @property
    def comet_holder(self) -> int | None:
        return self.comet_seat if self.comet == "held" else None


def counts_asked(rules: Rules) -> list[str]:
    return [count for count, rule in COUNTED.items() if getattr(rules, rule)]


def as_asked(facts: Facts, rules: Rules) -> Facts:
    """The same round without the facts that these rules do not ask for."""
    asked = counts_asked(rules)
    hands = tuple(
        Hand(hand.seat, **{count: getattr(hand, count) for count in asked})
        for hand in sorted(facts.hands, key=lambda hand: hand.seat)
        if any(getattr(hand, count) for count in asked)
    )
    if rules.comet_played and facts.comet in (None, "none"):
        return Facts(facts.winner, hands, facts.comet)
    if rules.comet_played or (rules.comet_held and facts.comet == "held"):
        return Facts(facts.winner, hands, facts.comet, facts.comet_seat)
    return Facts(facts.winner, hands, "none")
