"""The routes that only pages and programs of earlier releases ask for."""

from django.urls import path

from scoring.released import views
from scoring.released.forms import NotPaidForm, PaidForm
from scoring.released.old_forms import reloading

game = [
    path("poll/", views.poll, name="poll"),
    path("state/", views.state, name="state"),
    path("outbox/", views.receive, name="outbox"),
    path("preview/", reloading(views.preview), name="preview"),
    path("chips/paid/", views.game_payment, {"form": PaidForm}, name="paid"),
    path("chips/not-paid/", views.game_payment, {"form": NotPaidForm}, name="not_paid"),
]
session = [path("settle/all-paid/", views.all_paid, name="all_paid")]
site = [
    path("scripts.js", views.moved_file, {"to": "js/site.js"}, name="scripts"),
    path("styles.css", views.moved_file, {"to": "css/site.css"}, name="styles"),
    path("more_styles.css", views.moved_file, {"to": "css/print.css"}, name="more_styles"),
]
