"""Reading what a page sends."""

import asyncio
import json
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError

from firmware.pubnight.web import server

UNREADABLE = (web.RequestPayloadError, HttpProcessingError, ConnectionError, TimeoutError)


def http_error(kind: type[web.HTTPClientError], reason: str) -> web.HTTPClientError:
    return kind(text=json.dumps({"error": reason}), content_type="application/json")


async def read_form(request: web.Request) -> dict[str, Any]:
    """Raises the response that refuses it."""
    if request.content_type != "application/json":  # which another site's page cannot send unasked
        raise http_error(web.HTTPUnsupportedMediaType, "Send JSON.")
    try:
        async with asyncio.timeout(server.STALLED):
            form = json.loads(await request.read())
    except (*UNREADABLE, ValueError, RecursionError):
        form = None
    if not isinstance(form, dict):
        raise http_error(web.HTTPBadRequest, "Send a JSON object, not compressed.")
    return form
