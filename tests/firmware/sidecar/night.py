"""What the pub night tests and benchmarks are made of: games, a tray's store, a broker, and waiting."""

import json
import random
import shutil
import socket
import subprocess
import threading
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import replace

from firmware.sidecar.ports import Ports
from firmware.sidecar.supervisor import Outbox, Supervisor
from firmware.stats.game_report import report_of
from firmware.store.games import new_uid
from firmware.store.model import Played, Source, Status, StoredGame, StoredMove
from firmware.store.records import to_record
from games import GAMES
from hardware.settings import MqttSettings, ScoreboardSettings, Settings, TableSettings
from tests.needs import need

TIMEOUT = 30  # seconds; only a failing test waits so long


def played(game, players, lines, rules=None, source=Source.CAMERA, **marks):
    moves = tuple(StoredMove(line, source if line.startswith("roll") else Source.BUTTON) for line in lines)
    game = Played(game, tuple(players), rules or {}, moves, **marks)
    return replace(game, status=Status.OVER) if to_record(game).end.over else game


def cargo(scores, rules=None, **marks):
    """One round of Cargo, in which each player stops on their score (2 to 12) at the first throw."""
    lines = []
    for score in scores.values():
        lines += [f"roll 4 5 6 {score // 2} {score - score // 2}", "stop"]
    return played("cargo", scores, lines, {"rounds": "1", **(rules or {})}, **marks)


def random_game(game, players, seed=0, rules=None, blunders=0.2):
    chance, state, lines = random.Random(seed), GAMES[game].start(players, rules), []
    while not state.over:
        option = chance.choice(state.options[-3:]) if chance.random() < blunders else state.usual
        move = (
            option.with_dice(chance.choices(range(1, 7), k=option.throws))
            if option.needs_dice
            else option.move
        )
        state = state.apply(move)
        lines.append(str(move))
    return played(game, players, lines, rules)


def first_moves(game, count):
    """The game as it stood after so many moves; a negative count undoes that many."""
    moves = game.moves[:count]
    return game if moves == game.moves else replace(game, moves=moves, status=Status.PLAYING)


def report(game, uid=None, revision=1, time=1000.0, table="Snug"):
    return report_of(StoredGame(1, uid or new_uid(), revision, 1, time, time, game), table)


def settings(name="Snug", scoreboard=False, **mqtt):
    board = ScoreboardSettings(enabled=scoreboard, host="127.0.0.1", port=0)
    return Settings(table=TableSettings(name), scoreboard=board, mqtt=MqttSettings(**mqtt))


class Inbox:
    """Collects what other threads send, and waits for what a test expects."""

    def __init__(self):
        self.items = []
        self._changed = threading.Condition()

    def put(self, item, *_):
        with self._changed:
            self.items.append(item)
            self._changed.notify_all()

    def wait_for(self, wanted=bool):
        """The first item that is wanted and comes after the last one that was waited for."""
        with self._changed:
            found = self._changed.wait_for(
                lambda: [i for i, item in enumerate(self.items) if wanted(item)], TIMEOUT
            )
            assert found, f"it never came; the last were {self.items[-2:]}"
            item = self.items[found[0]]
            del self.items[: found[0] + 1]
            return item


class Sidecar:
    """The real second process, wired as a tray wires it."""

    def __init__(self, settings, data, post=lambda event: None, answer_owner=None, strict=True):
        self.outbox, self.ports = Outbox(settings), Ports(data, post)
        self.show = self.outbox.show
        self.ports.open(settings, strict=strict)
        self.supervisor = Supervisor(data, self.outbox, self.ports, post, answer_owner, lambda: None)

    @property
    def url(self):
        return self.ports.url

    @property
    def process(self):
        return self.supervisor.process

    def close(self):
        self.supervisor.close()
        self.ports.close()


_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url, body=None, method=None, kind="application/json"):
    """The response, whatever its status."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        return _DIRECT.open(
            urllib.request.Request(url, data, {"Content-Type": kind}, method=method), timeout=TIMEOUT
        )
    except urllib.error.HTTPError as refusal:
        return refusal


def live(url, kind, wanted=bool):
    """The first wanted event of this kind. Like a page, it reconnects when new settings end the stream."""
    for _ in range(2):
        with suppress(ConnectionResetError), fetch(f"{url}api/live") as stream:
            beats = 0
            for line in stream:
                if line == f"event: {kind}\n".encode() and wanted(data := json.loads(next(stream)[6:])):
                    return data
                beats += line == b"event: beat\n"
                assert beats < 6, f"no such {kind} came"
    raise AssertionError("the stream ended twice")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Mosquitto:
    """A real broker on loopback that remembers nothing when it is restarted."""

    def __init__(self, folder, config="allow_anonymous true"):
        need("mosquitto")
        self.port = free_port()
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self._config = folder / "mosquitto.conf"
        self._config.write_text(f"user root\nlistener {self.port} 127.0.0.1\n{config}\n")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        program = shutil.which("mosquitto") or "/usr/sbin/mosquitto"
        self._process = subprocess.Popen([program, "-c", self._config], stderr=subprocess.PIPE, text=True)
        assert any(line.endswith(" running\n") for line in self._process.stderr), "mosquitto did not start"
        self._drain = threading.Thread(target=self._process.stderr.read, daemon=True)
        self._drain.start()

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._drain.join()
        self._process.stderr.close()
