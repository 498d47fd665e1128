"""Every setting, with its default, its limits and the comment that the starter file gives it."""

import socket
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

VERSION = 1
LONGEST_TABLE_NAME = 60
GPIO_NUMBERS = range(2, 28)  # 0 and 1 belong to the identity chips of add-on boards
SPI_PINS = {7: "CE1", 8: "CS", 9: "MISO", 10: "MOSI", 11: "SCLK"}
SPI_SPEEDS_MHZ = (1, 2, 4, 8, 16, 20, 24, 28, 32, 36, 40, 44, 48, 50, 52)  # all that luma.core accepts


def _setting(default: object, note: str, allowed: Sequence[object] = (), *, secret: bool = False) -> Any:
    return field(
        default=default, repr=not secret, metadata={"note": note, "allowed": allowed, "secret": secret}
    )


def _pin(default: int, note: str) -> Any:
    return _setting(default, note, GPIO_NUMBERS)


@dataclass(frozen=True)
class TableSettings:
    """The tray as a whole."""

    name: str = _setting("", "what scoreboards call this table; empty for the host name")
    keep_clips: bool = _setting(True, "false stores no video or picture of any throw")

    @property
    def title(self) -> str:
        return " ".join((self.name.strip() or socket.gethostname()).split())[:LONGEST_TABLE_NAME]


@dataclass(frozen=True)
class CameraSettings:
    """Calibrate again after changing any of these."""

    source: str = _setting(
        "pi", '"pi" for a camera module, a webcam\'s number, "phone", or a stream\'s address'
    )
    width: int = _setting(1152, "pixels", range(320, 2305))
    height: int = _setting(648, "pixels", range(240, 1297))
    fps: int = _setting(30, "frames a second", range(10, 57))
    mains_hz: int = _setting(50, "the room lights' flicker: 60 in the Americas", (50, 60))
    upside_down: bool = _setting(False, "true turns the picture half round")


@dataclass(frozen=True)
class ConsoleSettings:
    """Which parts the tray has. Restart it after changing its kind or the port."""

    kind: str = _setting(
        "wired",
        'on a Pi: "wired" for the kit, or "screen" for an HDMI screen or a tablet',
        ("wired", "screen"),
    )
    has_lamps: bool = _setting(True, "false if the kit was built without its five lamps")
    has_piezo: bool = _setting(True, "false if it was built without the piezo")
    port: int = _setting(8421, "the HTTPS port for a paired phone or tablet", range(1, 65536))


@dataclass(frozen=True)
class DisplaySettings:
    """The 320 x 240 display on the SPI bus."""

    driver: str = _setting("ili9341", 'its chip: "ili9341" or "st7789"', ("ili9341", "st7789"))
    speed_mhz: int = _setting(32, "try 16 or 8 if the picture is speckled or white", SPI_SPEEDS_MHZ)
    upside_down: bool = _setting(False, "true turns the picture half round")
    swap_red_blue: bool = _setting(False, "true if red shows as blue")
    invert: bool = _setting(False, "true if black shows as white")
    backlight_active_low: bool = _setting(False, "true if the backlight is on only while the tray is off")


@dataclass(frozen=True)
class Pins:
    """GPIO (BCM) numbers, not places on the header."""

    hold: int = _pin(5, "HOLD button")
    pass_: int = _pin(6, "PASS button")
    end_turn: int = _pin(16, "END TURN button")
    hold_lamp: int = _pin(17, "HOLD lamp")
    pass_lamp: int = _pin(27, "PASS lamp")
    end_turn_lamp: int = _pin(22, "END TURN lamp")
    green_lamp: int = _pin(23, "green lamp")
    amber_lamp: int = _pin(26, "amber lamp")
    light: int = _pin(12, "light over the tray")
    piezo: int = _pin(13, "piezo")
    display_dc: int = _pin(24, "display DC")
    display_reset: int = _pin(25, "display RESET")
    display_backlight: int = _pin(18, "display backlight")


@dataclass(frozen=True)
class ScoreboardSettings:
    """The pages for phones and a TV."""

    enabled: bool = _setting(False, "true serves it to the local network")
    port: int = _setting(8080, "the port that it is served on", range(65536))
    host: str = _setting("0.0.0.0", "the address that it listens on; this one means all")
    address: str = _setting("", "the URL in the QR code, if the one that the tray finds is wrong")
    pictures: bool = _setting(
        False, "true lets phones see the camera's picture of each throw, once calibrated"
    )
    origins: str = _setting(
        "", "other sites that may read the event stream, as https://HOST, with spaces between"
    )


@dataclass(frozen=True)
class RecordsSettings:
    """House records on the idle display."""

    enabled: bool = _setting(True, "false keeps none, unless the scoreboard or MQTT is on")
    night_ends: int = _setting(6, 'the hour at which "tonight" starts afresh', range(24))


@dataclass(frozen=True)
class MqttSettings:
    """Publishing to a broker, for a venue's board or home automation."""

    broker: str = _setting("", '"mqtt://HOST:1883", or "mqtts://HOST:8883" for TLS; empty for none')
    username: str = _setting("", "if the broker asks for one")
    password: str = _setting("", "always in quotes", secret=True)
    ca_file: str = _setting("", "the certificate that signed the broker's, if it is a private one")
    prefix: str = _setting("dicetray", "the first level of every topic")
    home_assistant: str = _setting("homeassistant", "its discovery prefix; empty not to announce the tray")


@dataclass(frozen=True)
class VenueSettings:
    """One board for several trays, with no other computer. Either way, it takes the place of [mqtt]."""

    host: bool = _setting(False, "true runs the venue board and its broker on this tray")
    port: int = _setting(8090, "the board's port, on the tray that hosts it", range(1, 65536))
    broker_port: int = _setting(1884, "the broker's port, on that tray", range(1, 65536))
    password: str = _setting("", "on that tray: any long text, from which its code is made", secret=True)
    join: str = _setting("", "on every other tray: the code that the host shows", secret=True)


@dataclass(frozen=True)
class Settings:
    table: TableSettings = field(default_factory=TableSettings)
    camera: CameraSettings = field(default_factory=CameraSettings)
    display: DisplaySettings = field(default_factory=DisplaySettings)
    pins: Pins = field(default_factory=Pins)
    scoreboard: ScoreboardSettings = field(default_factory=ScoreboardSettings)
    records: RecordsSettings = field(default_factory=RecordsSettings)
    mqtt: MqttSettings = field(default_factory=MqttSettings)
    venue: VenueSettings = field(default_factory=VenueSettings)
    console: ConsoleSettings = field(default_factory=ConsoleSettings)

    @property
    def publishes(self) -> bool:
        return bool(self.mqtt.broker or self.venue.host or self.venue.join)

    @property
    def needs_sidecar(self) -> bool:
        return self.scoreboard.enabled or self.records.enabled or self.publishes


def typed_name(attribute: str) -> str:
    """A setting's name in the file: `pass` cannot be a Python attribute."""
    return attribute.rstrip("_")
