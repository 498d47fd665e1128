"""A connection to the broker that waits for it, and comes back by itself."""

import logging
import sys
import time
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from paho.mqtt.client import MQTT_ERR_SUCCESS, Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from firmware.errors import UserError
from firmware.mqtt.address import Address
from firmware.mqtt.protocol import Malformed
from firmware.network import RateLimiter
from firmware.store.certificate import WrongCertificate, pinned_context

log = logging.getLogger(__name__)

KEEPALIVE = 15  # seconds; the broker gives the last will after one and a half of these
LONGEST_RETRY = 10
CONNECT_TIMEOUT = 5.0  # seconds
COMPLAINTS_A_MINUTE = 20
STALE_CODE = "That code is no longer good. Look at the other tray's page again."


class BrokerConnection:
    """The callbacks run on the connection's own thread. `on_message` may raise `Malformed`."""

    def __init__(
        self,
        address: Address,
        subscriptions: Sequence[str],
        on_change: Callable[[bool], None],
        on_message: Callable[[MQTTMessage], None],
        session: str | None = None,
    ) -> None:
        """Under a `session` of the same name, the broker keeps messages while this is away."""
        self.connected = False
        name = uuid.uuid5(uuid.NAMESPACE_URL, session) if session else uuid.uuid4()
        self.client = Client(
            CallbackAPIVersion.VERSION2, f"dicetray{name.hex[:12]}", clean_session=not session
        )
        self._address = address
        self._subscriptions = subscriptions
        self._on_change, self._on_message = on_change, on_message
        self._trouble: str | None = None
        self._closing = False
        self._complaints = RateLimiter(COMPLAINTS_A_MINUTE, COMPLAINTS_A_MINUTE / 60)
        _set_credentials(self.client, address)
        self.client.reconnect_delay_set(1, LONGEST_RETRY)
        self.client.on_connect = self._connected
        self.client.on_connect_fail = self._unreachable
        self.client.on_disconnect = self._disconnected
        self.client.on_message = self._received

    def start(self) -> None:
        self.client.connect_async(self._address.host, self._address.port, KEEPALIVE)
        self.client.loop_start()

    def close(self) -> None:
        self._closing = True
        self.client.disconnect()
        if self.connected:  # else the thread is between tries, and ends by itself
            self.client.loop_stop()

    def _connected(self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, *_: Any) -> None:
        if reason.is_failure:
            self._report(f"it answers: {str(reason).lower()}; check the username and password")
            return
        if self._trouble:
            log.warning("Connected to the broker at %s.", self._address)
        self._trouble = None
        client.subscribe([(topic, 1) for topic in self._subscriptions])
        self.connected = True
        self._on_change(True)

    def _unreachable(self, *_: Any) -> None:
        error = sys.exc_info()[1]  # paho calls this while it handles the error, but does not pass it
        self._report(getattr(error, "verify_message", None) or getattr(error, "strerror", None) or str(error))

    def _disconnected(self, *_: Any) -> None:
        self.connected = False
        self._on_change(False)
        if not self._closing and not self._trouble:
            self._report("the connection was lost")

    def _report(self, trouble: str) -> None:
        if trouble != self._trouble:
            log.warning("Waiting for the broker at %s (%s).", self._address, trouble)
        self._trouble = trouble

    def _received(self, _client: Client, _data: Any, message: MQTTMessage) -> None:
        try:
            self._on_message(message)
        except Malformed as error:
            self.complain(message.topic, error)

    def complain(self, topic: str, error: Malformed) -> None:
        if self._complaints.take(""):
            log.warning("Dropped a message on %.100r: %.200s", topic, error)


def _set_credentials(client: Client, address: Address) -> None:
    if address.username:
        client.username_pw_set(address.username, address.password or None)
    if address.fingerprint:
        client.tls_set_context(pinned_context(address.fingerprint))
    elif address.tls:
        client.tls_set(ca_certs=address.ca_file)


def try_connecting(address: Address) -> None:
    """Connects once. Raises `UserError` unless the broker lets the tray in."""
    answers: list[ReasonCode] = []
    client = Client(CallbackAPIVersion.VERSION2)
    _set_credentials(client, address)
    client.on_connect = lambda _client, _data, _flags, reason, _properties: answers.append(reason)
    deadline = time.monotonic() + CONNECT_TIMEOUT
    try:
        client.connect(address.host, address.port, round(CONNECT_TIMEOUT))
        while not answers and time.monotonic() < deadline and client.loop() == MQTT_ERR_SUCCESS:
            pass  # TLS has messages of its own before the answer
        client.disconnect()
    except WrongCertificate:
        raise UserError(STALE_CODE) from None
    except OSError:
        pass
    if not answers:
        raise UserError(f"No tray answers at {address.host}. Both must be on, and on the same network.")
    if answers[0].is_failure:
        raise UserError(STALE_CODE)
