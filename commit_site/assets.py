"""The scripts and styles that need more than a static address."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.views.decorators.http import require_safe
from whitenoise.storage import CompressedManifestStaticFilesStorage


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Gives a module's imports their hashed names too, so that all can be cached for good."""

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        # In the worst order a pass follows one import, and no chain has more than there are files.
        self.max_post_process_passes = len(paths)
        return super().post_process(paths, *args, **options)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker looks after only the addresses below its own."""
    script = (settings.ASSETS / "static" / "js" / "service-worker.js").read_bytes()
    headers = {"Cache-Control": "no-cache"}
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)


@require_safe
def moved(request: HttpRequest, to: str) -> HttpResponse:
    """The first release joined its files at addresses of their own."""
    return redirect(static(to))
