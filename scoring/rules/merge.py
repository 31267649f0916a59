"""Two keepers have both gone on from one entry of a game: what differs, and how to join them.

"Theirs" is the game as it is stored. "Mine" is the game as the keeper who writes now has it.
"""

from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

from scoring.rules import entries
from scoring.rules.deal import Deal
from scoring.rules.facts import as_asked
from scoring.rules.faults import Names
from scoring.rules.refusals import faults_of
from scoring.rules.replay import advance
from scoring.rules.sheet import Round, Sheet

Keep = Literal["theirs", "mine", "both"]
KEEPS: tuple[Keep, ...] = get_args(Keep)
# A change that is refused for one of these has been made by the other keeper too.
DONE_ALREADY = {"playing_already", "not_at_table", "over_already", "not_ended_by_hand"}
Rewrite = entries.Corrected | entries.Struck


def scoring_of(deal: Deal) -> object:
    """Equal for two deals in which the same facts score the same."""
    return set(deal.seats), deal.hand_size, replace(deal.rules, target=0, rounds=0, hand_size=0)


def are_alike(one: Round | None, other: Round | None) -> bool:
    if one is None or other is None:
        return False
    if one is other:
        return True
    same_deal = scoring_of(one.deal) == scoring_of(other.deal)
    return same_deal and (one.facts, one.struck) == (other.facts, other.struck)


class Impossible(Exception):
    """The rules refuse an entry that joining the two would need."""


@dataclass
class MergePlan:
    """Entries to add to theirs. Each comes with the number of my entry that it stands for, or 0."""

    sheet: Sheet
    length: int
    names: Names
    steps: list[tuple[entries.Entry, int]] = field(default_factory=list)

    def add(self, entry: entries.Entry, mine: int = 0) -> None:
        number = self.length + len(self.steps) + 1
        if faults := faults_of(self.sheet, entry, number, self.names):
            if faults[0].code not in DONE_ALREADY:
                raise Impossible
            return
        self.sheet = advance(self.sheet, entry, number)
        self.steps.append((entry, mine))

    def make_it(self, wanted: Round) -> None:
        """Correct or strike the round of this number, as far as it differs."""
        now, deal = self.sheet.round(wanted.number), wanted.deal
        if are_alike(now, wanted):
            return
        if not (wanted.struck and are_alike(now, replace(wanted, struck=False))):
            self.add(entries.Corrected(wanted.number, wanted.facts, deal.seats, deal.rules.ante))
        if wanted.struck:
            self.add(entries.Struck(wanted.number))


@dataclass
class Merge:
    # The sheet after each entry. The first `base` of them are the same on both sides.
    theirs: list[Sheet]
    mine: list[Sheet]
    base: int
    names: Names
    # Their rounds, by entry, that can't be hands that I have entered too.
    other_hands: frozenset[int] = frozenset()
    # Their last entry only ended the game with its evening, after all of mine were made.
    ends_after_mine: bool = False

    def __post_init__(self) -> None:
        their_steps, my_steps = self.theirs[-1].steps(), self.mine[-1].steps()
        shared = sum(one is other for one, other in zip(their_steps, my_steps, strict=False))
        # The last round that neither side has taken back, and the last on which they agree.
        self.forked = self.agreed = their_steps[shared - 1].rounds_dealt
        while self._is_the_same_hand(self.agreed + 1):
            self.agreed += 1
        self.their_agreed, self.their_rest = self._split(their_steps[shared:])
        self.my_agreed, self.my_rest = self._split(my_steps[shared:])

    def _is_the_same_hand(self, number: int) -> bool:
        theirs = self.theirs[-1].round(number)
        if theirs is None or theirs.entry_number in self.other_hands:
            return False
        return are_alike(theirs, self.mine[-1].round(number))

    def _split(self, steps: list[Sheet]) -> tuple[list[Sheet], list[Sheet]]:
        """Those up to the last of the same hands, and those after it."""
        agreed = [
            place
            for place, step in enumerate(steps, 1)
            if isinstance(step.entry, entries.Recorded) and step.rounds_dealt <= self.agreed
        ]
        cut = max(agreed, default=0)
        return steps[:cut], steps[cut:]

    @cached_property
    def i_played_on(self) -> bool:
        """Whether I have entered or rewritten a round after the agreed ones."""
        own = (step for step in self.my_rest if step.entry_number > self.base)
        return any(_round_of(step) > self.agreed for step in own)

    @cached_property
    def clashes(self) -> list[int]:
        """The earlier rounds that both have rewritten, each in their own way."""
        return [
            number
            for number in range(1, self.forked + 1)
            if self._changed(self.mine, number)
            and self._changed(self.theirs, number)
            and not are_alike(self.mine[-1].round(number), self.theirs[-1].round(number))
        ]

    def _changed(self, side: list[Sheet], number: int) -> bool:
        return not are_alike(side[-1].round(number), side[self.base - 1].round(number))

    def unasked(self) -> MergePlan | None:
        """How to join them with no question, if nothing differs."""
        i_took_back = any(
            step.entry_number <= self.base and not isinstance(step.entry, Rewrite)
            for step in self.their_rest
        )
        both_played_on = self.i_played_on and self.theirs[-1].rounds_dealt > self.agreed
        if self.clashes or i_took_back or both_played_on or self._they_took_back_mine():
            return None
        return self._plan(None)

    def _they_took_back_mine(self) -> bool:
        if not self.i_played_on:
            return False
        if any(mine.entry_number <= self.base for mine in self.mine[-1].rounds[self.agreed :]):
            return True
        return any(
            are_alike(sheet.last_round, self.mine[-1].round(sheet.rounds_dealt))
            for sheet in self.theirs[self.base :]
            if sheet.rounds_dealt > self.agreed
        )

    def plan(self, keep: Keep) -> MergePlan | None:
        """None if the rules don't allow it."""
        plan = self._plan(keep)
        if plan is None and keep == "mine":
            # My own entries hold together, from where the two sides parted.
            every_entry = frozenset(range(1, len(self.theirs) + 1))
            plan = replace(self, other_hands=every_entry)._plan(keep)
        return plan

    def choices(self) -> list[Keep]:
        """Those that can be stored. Keeping both is offered only if it is a third outcome."""
        sheets = {keep: plan.sheet for keep in KEEPS if (plan := self.plan(keep))}
        both = sheets.pop("both", None)
        is_a_third = both and self.i_played_on and both not in sheets.values()
        return [*sheets, "both"] if is_a_third else list(sheets)

    def _plan(self, keep: Keep | None) -> MergePlan | None:
        plan = MergePlan(self.theirs[-1], len(self.theirs), self.names)
        standing = [step.entry for step in self.their_agreed]
        try:
            their_rest = self.their_rest
            if self.ends_after_mine:
                plan.add(entries.Undone())
                their_rest = their_rest[:-1]
            for step in their_rest:
                if keep == "mine":
                    plan.add(entries.Undone())
                else:
                    standing.append(step.entry)
            later_by = plan.sheet.rounds_dealt - self.agreed
            for step in self.my_agreed + ([] if keep == "theirs" else self.my_rest):
                self._carry_over(step, plan, keep, later_by, standing)
            for number in range(1, self.agreed + 1):
                plan.make_it(self._agreed_round(number, keep))
            if self.ends_after_mine:
                plan.add(entries.Ended())
        except Impossible:
            return None
        return plan

    def _carry_over(
        self,
        step: Sheet,
        plan: MergePlan,
        keep: Keep | None,
        later_by: int,
        standing: list[entries.Entry | None],
    ) -> None:
        entry, own, number = step.entry, step.entry_number, _round_of(step)
        assert entry is not None and step.before is not None
        if number > self.agreed and not self.i_played_on and keep != "mine":
            return
        if isinstance(entry, entries.Recorded):
            if number <= self.agreed:
                return
            if keep == "both":
                plan.add(entries.Reopened())
            elif scoring_of(step.before.next_deal) != scoring_of(plan.sheet.next_deal):
                raise Impossible
            plan.add(entries.Recorded(as_asked(entry.facts, plan.sheet.rules)), own)
        elif isinstance(entry, Rewrite):
            if number <= self.agreed:
                plan.make_it(self._agreed_round(number, keep))
            else:
                plan.add(replace(entry, number=number + later_by), own)
        elif entry in standing:
            standing.remove(entry)
        elif own > self.base or keep == "mine":
            if isinstance(entry, entries.RulesChanged):
                entry = _only_my_changes(entry, step.before, plan.sheet)
            plan.add(entry, own)

    def _agreed_round(self, number: int, keep: Keep | None) -> Round:
        """As it is to stand. A rewrite by either keeper holds, whichever side is kept."""
        i_rewrote = number <= self.forked and self._changed(self.mine, number)
        mine_holds = i_rewrote and not (keep == "theirs" and number in self.clashes)
        played = (self.mine if mine_holds else self.theirs)[-1].round(number)
        assert played is not None
        return played

    def is_left_out(self, step: Sheet) -> bool:
        """Whether keeping theirs loses this step of mine."""
        if isinstance(step.entry, Rewrite) and step.entry.number <= self.agreed:
            return step.entry.number in self.clashes
        return any(step is one for one in self.my_rest)

    def differences(self, side: list[Sheet], rest: list[Sheet]) -> list[Round | Sheet]:
        """What one side has and the other has not: its rounds, and its other changes."""
        found: list[Round | Sheet | None] = [side[-1].round(number) for number in self.clashes]
        for step in rest:
            if isinstance(step.entry, entries.Recorded):
                found.append(side[-1].round(step.rounds_dealt))
            elif not isinstance(step.entry, Rewrite):
                found.append(step)
        return [difference for difference in found if difference]


def _round_of(step: Sheet) -> int:
    """The number of the round that this step's entry is about, or 0."""
    if isinstance(step.entry, entries.Recorded):
        return step.rounds_dealt
    return step.entry.number if isinstance(step.entry, Rewrite) else 0


def _only_my_changes(entry: entries.RulesChanged, was: Sheet, now: Sheet) -> entries.RulesChanged:
    old = asdict(was.rules)
    changed = {rule: value for rule, value in asdict(entry.rules).items() if value != old[rule]}
    return entries.RulesChanged(replace(now.rules, **changed))
