"""Naming the cause when a hosted server's proxy does not say that a request came by HTTPS."""

import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger(__name__)

ADVICE = "The proxy in front of this server must send the header X-Forwarded-Proto: https."
GetResponse = Callable[[HttpRequest], HttpResponse]


def explain_missing_header(get_response: GetResponse) -> GetResponse:
    """Without the header, a browser would be sent on to HTTPS again and again."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 301 or "X-Forwarded-Proto" in request.headers:
            return response
        logger.warning(ADVICE)
        # Browsers leave this header out over plain HTTP, where the redirect is right.
        if "Sec-Fetch-Site" in request.headers:
            return HttpResponse(ADVICE, "text/plain", status=502)
        return response

    return middleware
