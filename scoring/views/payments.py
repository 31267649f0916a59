"""Payments that Settle up did not ask for, debts from before the app, and the list of them all."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from scoring import access
from scoring.display import settling
from scoring.forms.payments import DebtForm, PaymentForm, UnitForm
from scoring.ledger import payments
from scoring.ledger.tables import Refused
from scoring.ledger.tickets import token_of
from scoring.models import Session, new_id
from scoring.reading import tab
from scoring.reading.tab import Account
from scoring.views.pages import Context, page, shows_and_writes
from scoring.views.settling import not_a_payment, then
from scoring.words.amounts import as_typed
from scoring.words.language import gettext
from scoring.words.numbers import whole_number
from scoring.words.text import isolated

PAYMENTS_ON_A_PAGE = 50


@shows_and_writes
def pay(request: HttpRequest, session_id: str) -> HttpResponse:
    session = access.session_to_keep(request, session_id)
    asked = UnitForm(request.POST or request.GET)
    account = tab.account_of(session, asked.unit()) if asked.is_valid() else None
    if not account:
        return not_a_payment(request, session) if request.POST else redirect("settle", session_id)
    is_as_shown = asked.state() == account.payments_state
    account = _as_of_tonight(session, account)
    context: Context = {"settlement": settling.Settlement(account), "then": then(request, session)}
    form, status = PaymentForm(None, account, initial=_filled_in(request, account)), 200
    if request.method == "POST":
        form, status, token = PaymentForm(request.POST, account), 422, token_of(request)
        kind = "write_off" if "write_off" in request.POST else "payment"
        if form.is_valid() and is_as_shown and _must_ask(request, form):
            context["question"], status = _question(form, account), 409
        elif form.is_valid() and token:
            state = account.payments_state if is_as_shown else ""
            try:
                payments.record(account.evening, account.unit, form.payment(), state, token, kind)
            except Refused as refused:
                form.refuse(refused.faults)
                status = 409
            else:
                said = gettext("The debt is written off.") if kind == "write_off" else ""
                messages.success(request, said or gettext("The payment is recorded."))
                return redirect(then(request, session))
    return page(request, "sessions/pay.html", session.table, context | {"form": form}, status)


@shows_and_writes
def old_debt(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_keep(request, table_id)
    form = DebtForm(request.POST if request.method == "POST" else None, table)
    if form.is_valid():
        values = form.cleaned_data
        names, cents = (values["debtor"], values["creditor"]), values["amount"].cents
        try:
            payments.add_debt(table, values["sign"], *names, cents, token_of(request) or new_id())
        except Refused as refused:
            form.refuse(refused.faults)
        else:
            messages.success(request, gettext("The debt is on the tab."))
            return redirect("tab", table_id)
    context = {"form": form, "players": table.players.filter(merged=False).order_by("sort_key")}
    return page(request, "sessions/debt.html", table, context, 422 if form.errors else 200)


@require_safe
def listed(request: HttpRequest, table_id: str) -> HttpResponse:
    table = access.table_to_read(request, table_id)
    number = max(1, whole_number(request.GET.get("page", "")) or 1)
    found, has_more = tab.payments_page(table, number, PAYMENTS_ON_A_PAGE)
    context = {
        "rows": settling.paid_rows(table, found),
        "older": number + 1 if has_more else None,
        "here": f"{request.path}?page={number}",
    }
    return page(request, "payments.html", table, context)


def _as_of_tonight(session: Session, account: Account) -> Account:
    """A payment in money belongs to the latest evening, whichever page it was typed on."""
    latest = tab.latest_evening(session.table)
    if latest and latest != session and account.unit.in_money:
        return tab.account_of(latest, account.unit) or account
    return account


def _filled_in(request: HttpRequest, account: Account) -> dict[str, str]:
    """A link gives the debt in cents or chips, so that it is the same in every language."""
    values = {name: str(value) for name, value in request.GET.items()}
    if owed := whole_number(values.get("owed", "")):
        values["amount"] = as_typed(owed) if account.unit.in_money else str(owed)
    return values


def _must_ask(request: HttpRequest, form: PaymentForm) -> bool:
    """Only our own page can be asked. `sure` is the payment that it was asked about last."""
    return (
        request.POST.get("sure", str(form.payment())) != str(form.payment())
        and form.is_far_above_the_debt()
    )


def _question(form: PaymentForm, account: Account) -> dict[str, str]:
    payment = form.payment()
    values = {
        "name": isolated(account.players[payment.payer].name),
        "debt": settling.in_unit(form.debt_of(payment.payer), account.unit, account.whole),
        "amount": settling.in_unit(payment.amount, account.unit, account.whole),
    }
    text = gettext("%(name)s owes %(debt)s. Is %(amount)s right? If so, tap the button again.")
    return {"text": text % values, "sure": str(payment)}
