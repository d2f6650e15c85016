"""The addresses: a page, its stream, its commands and its two files, all behind its token."""

import asyncio
import json
import time
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from urllib.parse import parse_qsl

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    RedirectResponse,
    Response,
    StreamingResponse,
)
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from tracker.engine.errors import Blocked, Refusal, Unreadable
from tracker.engine.seats import choices
from tracker.engine.text import UnitId, capitalised
from tracker.store.errors import Stale
from tracker.store.seats.links import TABLE
from tracker.store.seats.seated import LATE, Seated
from tracker.web import guard, pages
from tracker.web.stage import Stage

ASSETS = {"muster.css": "text/css", "muster.js": "text/javascript"}
PULSE_SECONDS = 4
"""A page that hears nothing for three of these says that it is out of touch."""
STREAM_SECONDS = 600
"""Then the page opens another, so the stream of a phone that vanished is not kept for ever."""
BOX = "box."


@cache
def _asset(name: str) -> bytes:
    return (files("tracker.web") / "static" / name).read_bytes()


def _chosen(request: Request) -> UnitId | None:
    typed = request.query_params.get("unit", "")
    return UnitId(int(typed)) if typed.isascii() and typed.isdigit() and len(typed) < 10 else None


async def _form(request: Request) -> dict[str, str]:
    body = b""
    try:
        async with asyncio.timeout(guard.SECONDS_TO_SEND):
            async for chunk in request.stream():
                if len(body := body + chunk) > guard.LARGEST_REQUEST:
                    raise HTTPException(413, headers={"connection": "close"})
        return dict(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    except (TimeoutError, ClientDisconnect, ValueError):
        raise HTTPException(400, headers={"connection": "close"}) from None


def _line(seated: Seated, form: Mapping[str, str], unit: UnitId | None) -> str:
    """A `command` with any `words` that were typed for it, or a `choice` with its boxes."""
    if not form.get("id", "").isalnum():
        raise Unreadable("a command must name the moment that it is for")
    if "choice" not in form:
        if "words" in form and not form["words"].strip():
            raise Unreadable("there is nothing to send yet")
        return f"@{form['id']} {form.get('command', '')} {form.get('words', '')}"
    offered = choices.choices(seated.view, unit)
    if not (choice := next((each for each in offered if each.command == form["choice"]), None)):
        raise Stale(LATE)
    texts = {name.removeprefix(BOX): text for name, text in form.items() if name.startswith(BOX)}
    boxes = choices.boxes(seated.view, choice)
    return f"@{form['id']} {choices.line(choice.action.verb, boxes, texts)}"


class Stream(StreamingResponse):
    """It is counted for just as long as it is open."""

    def __init__(self, events: AsyncIterator[str], open_: Counter[str], name: str) -> None:
        super().__init__(events, media_type="text/event-stream")
        self.open, self.name = open_, name

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.open[self.name] >= guard.STREAMS_TO_A_LINK or self.open.total() >= guard.STREAMS:
            raise HTTPException(429)
        self.open[self.name] += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(STREAM_SECONDS + 2 * PULSE_SECONDS):
                    await super().__call__(scope, receive, send)
        finally:
            self.open[self.name] -= 1


class Site:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._streams: Counter[str] = Counter()
        self._allowances: dict[str, guard.Allowance] = defaultdict(guard.Allowance)

    def _holder(self, request: Request) -> str:
        if (name := self.stage.holder(request.path_params["token"])) is None:
            raise HTTPException(404)
        self.stage.look()
        return name

    def _page(self, request: Request, name: str, refusal: str = "") -> str:
        sections = self.stage.sections(name, _chosen(request))
        token = request.path_params["token"]
        return pages.whole(sections, token, is_table=name == TABLE, refusal=refusal)

    async def page(self, request: Request) -> Response:
        name = self._holder(request)
        if request.method == "POST":
            return await self._command(request, name)
        return HTMLResponse(self._page(request, name))

    async def _command(self, request: Request, name: str) -> Response:
        if name == TABLE:
            raise HTTPException(403)
        if not self._allowances[name].take():
            raise HTTPException(429, headers={"retry-after": "1"})
        form = await _form(request)
        as_json = "application/json" in request.headers.get("accept", "")
        try:
            if (seated := self.stage.seated(self._holder(request))) is None:
                raise Blocked("you have no seat in this fight")
            reply = seated.run(_line(seated, form, _chosen(request)))
        except Refusal as refusal:
            said = capitalised(refusal.reason)
            if as_json:
                return JSONResponse({"ok": False, "message": said, "error": refusal.kind}, 409)
            self.stage.look()
            return HTMLResponse(self._page(request, name, said), 409)
        self.stage.look()
        if as_json:
            return JSONResponse({"ok": True, "message": reply.message})
        return RedirectResponse(request.url.path, 303)

    async def below(self, request: Request) -> Response:
        name, wanted = self._holder(request), request.path_params["name"]
        if request.method != "POST" and wanted in ASSETS:
            return Response(_asset(wanted), media_type=ASSETS[wanted])
        if request.method != "GET" or wanted != "events":
            raise HTTPException(404)
        events = self._events(request.path_params["token"], name, _chosen(request))
        return Stream(events, self._streams, name)

    async def _events(self, token: str, name: str, chosen: UnitId | None) -> AsyncIterator[str]:
        """The sections that differ from those last sent. A page that is slow to take them skips
        the steps in between, and a step that changes none of them gives no sign."""
        stage, sent = self.stage, pages.Sections()
        opened = spoke = time.monotonic()
        likeliest = stage.in_hand(name)
        while not stage.closing and stage.holder(token) == name and spoke < opened + STREAM_SECONDS:
            changed = stage.changed
            if likeliest != (likeliest := stage.in_hand(name)):
                chosen = None  # the unit in hand follows the turn
            sections = stage.sections(name, chosen)
            news = {key: html for key, html in sections.items() if sent.get(key) != html}
            if news or time.monotonic() >= spoke + PULSE_SECONDS:
                sent, spoke = sections, time.monotonic()
                yield f"data: {json.dumps(news)}\n\n"
            with suppress(TimeoutError):
                async with asyncio.timeout(spoke + PULSE_SECONDS - time.monotonic()):
                    await changed.wait()


def application(stage: Stage, *, lan: bool) -> ASGIApp:
    site, methods = Site(stage), ["GET", "POST"]
    routes = [
        Route("/{token}", site.page, methods=methods),
        Route("/{token}/{name}", site.below, methods=methods),
    ]
    app = Starlette(routes=routes)
    app.router.redirect_slashes = False
    return guard.Guard(app, lan=lan)
