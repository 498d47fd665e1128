"""The owner's page, over HTTPS. The tray checks each token; slow work on stored files is done here."""

import asyncio
import contextlib
import socket
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from aiohttp import web

from firmware.errors import FormError, UserError
from firmware.messages import REPORT_FILE, Channel, OwnerRequest, text_in
from firmware.mqtt.join_code import has_joined
from firmware.network import RateLimiter, moved_to
from firmware.stats.league.organiser import Organiser
from firmware.stats.regulars import Regulars
from firmware.store.backup import write_backup
from firmware.store.backup_file import MOST_BYTES, check_backup, time_made
from firmware.store.certificate import load_certificate
from firmware.store.files import BEFORE_RESTORE, DAILY
from firmware.store.restore import restore_backup
from firmware.web import server
from firmware.web.owner_league import LeaguePage
from firmware.web.server import (
    TOO_MANY_REQUESTS,
    UNREADABLE,
    Server,
    download,
    names_of_this_host,
    read_form,
    refuse_other_sites,
    throttle,
)
from hardware.settings import Settings

REQUESTS_AT_ONCE, REQUESTS_A_SECOND = 60, 5  # from one address: each costs the tray's own process a little
TIMEOUT = 120.0  # seconds
STAYS = "The tray stays on its board."

Action = Callable[[web.Request], Awaitable[Any]]


class Updater(Protocol):
    """Keeps the house records up to date, and knows whether the broker is connected."""

    @property
    def connected(self) -> bool | None: ...
    def wake(self) -> None: ...


class OwnerRoutes:
    def __init__(
        self,
        listener: socket.socket,
        scoreboard: Server,
        settings: Settings,
        data: Path,
        channel: Channel,
        updater: Updater,
        organiser: Organiser,
    ) -> None:
        self._data, self._ask, self._updater = data, channel.ask, updater
        self._regulars_list = Regulars(data, settings.table.title)
        self._league_page = LeaguePage(organiser, self._regulars_list, data, joined=has_joined(settings))
        self._requests = RateLimiter(REQUESTS_AT_ONCE, REQUESTS_A_SECOND)
        self._working = asyncio.Lock()
        self._names = names_of_this_host(settings.scoreboard.address)
        self._here: dict[str, Action] = {
            "regulars": self._regulars,
            "league": self._league,
            "backup": self._backup,
            "check-backup": self._check_backup,
            "restore": self._restore,
            "stored-backups": self._stored_backups,
            "restore-stored": self._restore_stored,
            "report": self._report,
        }
        tls = load_certificate(data).server_context()
        self.server = Server(listener, {"/owner": "owner.html"}, tls=tls, own_names=self._names)
        self.server.routes.add_post("/api/owner/{action}", self._act)
        self.server.routes.add_get("/", partial(self._redirect, "http", scoreboard.port, ""))
        scoreboard.routes.add_get("/owner", partial(self._redirect, "https", self.server.port, "owner"))

    async def _redirect(self, scheme: str, port: int, path: str, request: web.Request) -> web.StreamResponse:
        refuse_other_sites(request, self._names)
        raise web.HTTPFound(moved_to(f"//{request.host}", scheme, port) + path)

    async def _act(self, request: web.Request) -> web.StreamResponse:
        throttle(self._requests, request, TOO_MANY_REQUESTS)
        answer = await self._answer(request, request.match_info["action"])
        return answer if isinstance(answer, web.Response) else web.json_response(answer)

    async def _answer(self, request: web.Request, action: str) -> Any:
        if action in self._here:
            await self._tray(request, "check")  # before any of an upload is read
            async with self._working:
                return await self._here[action](request)
        answer = await self._tray(request, action, await read_form(request))
        if isinstance(answer, bytes):
            return web.Response(body=answer, content_type="image/jpeg")
        return {**answer, "broker": self._updater.connected} if action == "state" else answer

    async def _tray(self, request: web.Request, action: str, form: dict[str, Any] | None = None) -> Any:
        token = request.headers.get("Authorization", "").removeprefix("Bearer").strip()
        async with asyncio.timeout(TIMEOUT):
            return await asyncio.wrap_future(self._ask(OwnerRequest(action, token, form or {})))

    async def _regulars(self, request: web.Request) -> Any:
        form, said = await read_form(request), ""
        if "change" in form:
            words = (text_in(form, name) for name in ("change", "name", "other"))
            said = await asyncio.to_thread(self._regulars_list.change, *words)
            self._updater.wake()
        return {
            "said": said,
            "regulars": [each._asdict() for each in await asyncio.to_thread(self._regulars_list.all)],
        }

    async def _league(self, request: web.Request) -> Any:
        form = await read_form(request)
        answer = await asyncio.to_thread(self._league_page.answer, form)
        if "do" in form:  # a night lasts longer than a session
            await self._tray(request, "renew")
            self._updater.wake()
        return answer

    async def _backup(self, _: web.Request) -> web.Response:
        with _scratch("backup.zip") as file:
            await asyncio.to_thread(write_backup, self._data, file)
            return await _download("backup", file)

    async def _report(self, request: web.Request) -> web.Response:
        await self._tray(request, "report", await read_form(request))
        return await _download("report", self._data / REPORT_FILE)

    async def _check_backup(self, request: web.Request) -> Any:
        with _scratch("That file") as file:
            await _receive(request, file)
            backup = await asyncio.to_thread(check_backup, file)
        return {"games": backup.games, "made": backup.made}

    async def _restore(self, request: web.Request) -> Any:
        async def restore() -> Any:
            with _scratch("That file") as file:
                await _receive(request, file)
                return await self._restore_from(request, file)

        return await asyncio.shield(restore())  # it is seen through, even if the phone goes

    async def _stored_backups(self, _: web.Request) -> Any:
        return {"backups": await asyncio.to_thread(lambda: [*_described(_stored_files(self._data))])}

    async def _restore_stored(self, request: web.Request) -> Any:
        name = text_in(await read_form(request), "name")
        if (file := _stored_files(self._data).get(name)) is None:
            raise FormError("The tray no longer has that backup.", "name")
        return await asyncio.shield(self._restore_from(request, file))

    async def _restore_from(self, request: web.Request, file: Path) -> Any:
        restored = await asyncio.to_thread(restore_backup, self._data, file)
        notes = (STAYS * restored.kept_board, (await self._tray(request, "reload"))["note"])
        self._updater.wake()
        return {"games": restored.backup.games, "note": " ".join(filter(None, notes))}


def _stored_files(data: Path) -> dict[str, Path]:
    return {file.stem: file for series in (BEFORE_RESTORE, DAILY) for file in series.newest_first(data)}


def _described(files: dict[str, Path]) -> Iterator[dict[str, Any]]:
    for name, file in files.items():
        with contextlib.suppress(UserError):  # a damaged one is not offered
            yield {"name": name, "made": time_made(file), "daily": file.parent.name == DAILY.folder}


async def _download(kind: str, file: Path) -> web.Response:
    body = await asyncio.to_thread(file.read_bytes)
    file.unlink()
    return download(f"dicetray-{kind}-{date.today()}.zip", body, "application/zip")


@contextlib.contextmanager
def _scratch(name: str) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, name)
    except OSError as error:
        raise UserError(f"The tray cannot use its disk: {error.strerror}.") from error


async def _receive(request: web.Request, file: Path) -> None:
    if request.content_length is None or request.content_length > MOST_BYTES:
        raise FormError(f"That file is too large for a backup: the limit is {MOST_BYTES // 10**6} MB.")
    with file.open("wb") as upload:
        try:
            while piece := await asyncio.wait_for(request.content.readany(), server.STALLED):
                upload.write(piece)
        except UNREADABLE:
            raise FormError("The file did not arrive whole. Try again.") from None
