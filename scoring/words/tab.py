"""What is said of debts and payments."""

from typing import TYPE_CHECKING

from scoring.moved import moved_to
from scoring.words.language import gettext


def pays(payer: str, receiver: str, amount: str) -> str:
    values = {"payer": payer, "receiver": receiver, "amount": amount}
    # Translators: %(amount)s is as in "3 chips" or "$0.75".
    return gettext("%(payer)s pays %(receiver)s %(amount)s") % values


def paid(payer: str, receiver: str, amount: str) -> str:
    values = {"payer": payer, "receiver": receiver, "amount": amount}
    return gettext("%(payer)s paid %(receiver)s %(amount)s") % values


def who_pays(payer: str, receiver: str) -> str:
    # Translators: the amount stands in the next column.
    return gettext("%(payer)s pays %(receiver)s") % {"payer": payer, "receiver": receiver}


def heading(in_money: bool, sign: str) -> str:
    if not in_money:
        return gettext("In chips")
    if not sign:
        return gettext("In money")
    # Translators: above the payments in one currency, as in "In €".
    return gettext("In %(sign)s") % {"sign": sign}


def standing(name: str, balance: int, amount: str) -> str:
    """`amount` is the balance without its sign."""
    if not balance:
        return gettext("%(name)s has nothing to pay or collect") % {"name": name}
    if balance < 0:
        return gettext("%(name)s owes %(amount)s") % {"name": name, "amount": amount}
    return gettext("%(name)s is owed %(amount)s") % {"name": name, "amount": amount}


def owes(payer: str, receiver: str, amount: str) -> str:
    values = {"payer": payer, "receiver": receiver, "amount": amount}
    return gettext("%(payer)s owes %(receiver)s %(amount)s") % values


def who_owes(payer: str, receiver: str) -> str:
    # Translators: the amount stands in the next column.
    return gettext("%(payer)s owes %(receiver)s") % {"payer": payer, "receiver": receiver}


def made(kind: str, payer: str, receiver: str, amount: str) -> str:
    """A payment, or what counts as one."""
    values = {"payer": payer, "receiver": receiver, "amount": amount}
    if kind == "write_off":
        return gettext("%(receiver)s wrote off %(amount)s that %(payer)s owed") % values
    if kind == "debt":
        return gettext("%(receiver)s owed %(payer)s %(amount)s from before") % values
    return paid(payer, receiver, amount)


if TYPE_CHECKING:
    from scoring.released.words import title, who_paid  # noqa: F401
else:
    __getattr__ = moved_to("scoring.released.words", "who_paid", "title")
