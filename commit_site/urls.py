"""The site's own routes, around the scorekeeper's."""

from django.urls import include, path

from commit_site import assets, health, welcome_page

urlpatterns = [
    path("", include("scoring.urls")),
    path("welcome/", welcome_page.show, name="welcome"),
    path("health/", health.health, name="health"),
    path("service-worker.js", assets.service_worker, name="service_worker"),
]

handler400 = "commit_site.errors.bad_request"
handler403 = "commit_site.errors.forbidden"
handler404 = "commit_site.errors.not_found"
handler500 = "commit_site.errors.server_error"
