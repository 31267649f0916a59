"""The scripts and styles that need more than a static address."""

import hashlib
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Of all that django-htmx ships, the pages load only the minified htmx 2.
UNUSED = ["*.d.ts", "ext", "htm*-4*", "htmx-2.js", "django-htmx.js"]


class ModuleStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Gives a module's imports their hashed names too, so that all can be cached for good."""

    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], *args: Any, **options: Any) -> Any:
        # In the worst order a pass follows one import, and no chain has more than there are files.
        self.max_post_process_passes = len(paths)
        return super().post_process(paths, *args, **options)


def collect() -> None:
    """Hash and compress the files, unless that is done already: it is a third of a start."""
    stamp = Path(settings.STATIC_ROOT) / "collected.sha256"
    if not (stamp.exists() and stamp.read_bytes() == _digest(stamp)):
        call_command("collectstatic", interactive=False, verbosity=0, ignore=UNUSED)
        stamp.write_bytes(_digest(stamp))


def _digest(stamp: Path) -> bytes:
    """Of the sources, and of what was made from them, which a power cut may have spoiled."""
    found = (pair for finder in get_finders() for pair in finder.list(UNUSED))
    sources = [(Path(name), Path(storage.path(name))) for name, storage in found]
    files = (path for path in stamp.parent.rglob("*") if path.is_file() and path != stamp)
    made = [(path.relative_to(stamp.parent), path) for path in files]
    digest = hashlib.sha256()
    # By relative names, so that it holds for a data folder that was moved or copied.
    for name, path in sorted(sources) + sorted(made):
        digest.update(bytes(name) + path.read_bytes())
    return digest.hexdigest().encode()


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker looks after only the addresses below its own."""
    script = (settings.ASSETS / "static" / "js" / "service-worker.js").read_bytes()
    headers = {"Cache-Control": "no-cache"}
    return HttpResponse(script, "text/javascript; charset=utf-8", headers=headers)
