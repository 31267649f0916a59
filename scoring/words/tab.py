"""What is said of debts and payments."""

from scoring.words.language import gettext, ngettext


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


def who_paid(payer: str, receiver: str) -> str:
    # Translators: the amount stands in the next column.
    return gettext("%(payer)s paid %(receiver)s") % {"payer": payer, "receiver": receiver}


def heading(in_money: bool, sign: str) -> str:
    if not in_money:
        return gettext("In chips")
    if not sign:
        return gettext("In money")
    # Translators: above the payments in one currency, as in "In €".
    return gettext("In %(sign)s") % {"sign": sign}


def title(payments: int, *, in_money: bool) -> str:
    if not payments:
        return gettext("Nobody owes anything")
    if in_money:
        # Translators: the tab is what a table's players owe each other, over all its evenings.
        phrase = ngettext("%(n)s payment clears the tab", "%(n)s payments clear the tab", payments)
    else:
        phrase = ngettext("%(n)s payment settles it", "%(n)s payments settle it", payments)
    return phrase % {"n": payments}


def standing(name: str, balance: int, amount: str) -> str:
    """`amount` is the balance without its sign."""
    if not balance:
        return gettext("%(name)s is settled") % {"name": name}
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
        return gettext("%(receiver)s let %(payer)s off %(amount)s") % values
    if kind == "debt":
        return gettext("%(receiver)s owed %(payer)s %(amount)s from before") % values
    return paid(payer, receiver, amount)
