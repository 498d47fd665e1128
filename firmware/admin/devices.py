"""The owner's page: pairing and unpairing a tablet, or a phone as the camera."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import segno

from firmware.devices.invitations import check_wanted, invite
from firmware.errors import FormError
from firmware.messages import text_in
from firmware.store.pairings import ROLES, Pairings
from hardware.settings import Settings


def answer(data: Path, settings: Settings, form: Mapping[str, Any]) -> dict[str, Any]:
    """The form may name a kind of device to `pair` or to `forget`. Raises `UserError`."""
    pairings, said = Pairings(data), dict[str, Any]()
    pair, forget = text_in(form, "pair"), text_in(form, "forget")
    if not {pair, forget} <= {"", *ROLES}:
        raise FormError("The device is a phone or a tablet.")
    if forget:
        pairings.unpair(ROLES[forget])
    if pair:
        check_wanted(settings, ROLES[pair])
        offer = invite(data, settings, ROLES[pair])
        said = {"url": offer.url, "qr": _qr(offer.url)}
    return said | {"paired": {device: pairings.count(role) for device, role in ROLES.items()}}


def _qr(url: str) -> str:
    svg = io.BytesIO()
    segno.make_qr(url).save(svg, "svg", scale=6, light="white")
    return svg.getvalue().decode()
