"""What pages load. Our styles and scripts go out joined, which spares a phone a request for each
file and us a build step."""

import re
from functools import cache
from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

# In order: a script may use, as it loads, what an earlier one declares.
BUNDLES = {
    "scripts": ("js", "pocket failures taps drafts saving patching live focus awake buttons names"),
    "styles": ("css", "site forms scores table"),
    # Apart, because the table page can do without them.
    "more_styles": ("css", "scoreboard print"),
}
TYPES = {"css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8"}


@require_safe
def joined(request: HttpRequest, bundle: str) -> HttpResponse:
    response = HttpResponse(_text(bundle), TYPES[BUNDLES[bundle][0]])
    # Not in development, where the files may change between requests.
    if settings.COLLECTED_STATIC:
        response["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


def addresses(request: HttpRequest) -> dict[str, dict[str, str]]:
    """A context processor."""
    return {"assets": _addresses()}


def _text(bundle: str) -> str:
    kind, names = BUNDLES[bundle]
    folder = settings.ASSETS / "static" / kind
    files = ((folder / f"{name}.{kind}").read_text("utf-8") for name in names.split())
    lines = (line.strip() for text in files for line in text.splitlines())
    # Comments, each a line of its own, and spacing are for the reader of the source.
    text = "\n".join(line for line in lines if line and not line.startswith(("//", "/*")))
    return re.sub(r"\s*([{};])\s*|(:) ", r"\1\2", text) if kind == "css" else text


@cache
def _addresses() -> dict[str, str]:
    versions = {bundle: sha256(_text(bundle).encode()).hexdigest()[:12] for bundle in BUNDLES}
    return {
        "htmx": static("django_htmx/htmx-2.min.js"),
        "icon": static("icon.svg"),
        "touch_icon": static("icon-192.png"),
        "manifest": static("site.webmanifest"),
        **{bundle: f"{reverse(bundle)}?v={version}" for bundle, version in versions.items()},
    }
