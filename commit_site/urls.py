"""The site's own routes, around the scorekeeper's."""

from django.urls import include, path

from commit_site import assets, health

urlpatterns = [
    path("", include("scoring.views.urls")),
    path("health/", health.health, name="health"),
    *(
        path(f"{bundle}.{kind}", assets.joined, {"bundle": bundle}, name=bundle)
        for bundle, (kind, _) in assets.BUNDLES.items()
    ),
]

handler400 = "commit_site.errors.bad_request"
handler403 = "commit_site.errors.forbidden"
handler404 = "commit_site.errors.not_found"
handler500 = "commit_site.errors.server_error"
