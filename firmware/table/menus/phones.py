"""The QR codes that lead a phone to the hotspot, the scoreboard and the owner's page."""

import re

from firmware.table.effects import OwnerCommand
from firmware.table.events import Hotspot, OwnerStatus
from firmware.table.menus.pages import BACK, GO_BACK, Confirmation, Item, open_page, request, show
from firmware.table.state import Action, Dialog, Page, Table
from firmware.table.view import TextScreen


class Phones(Page):
    """For players. While the hotspot is on, the way to join it comes first."""

    joined: bool = False

    def dialog(self, table: Table) -> Dialog:
        if not self.joined and table.owner and table.owner.hotspot:
            return Dialog(_joining(table.owner.hotspot), (None, Action("Next", show(Phones(True))), BACK))
        scan = "Scan this to follow the scores, and to name the players."
        screen = TextScreen("Phones", scan if table.url else "The scoreboard is off.", url=table.url)
        return Dialog(screen, (None, None, BACK))


class OwnersCode(Page):
    def dialog(self, table: Table) -> Dialog:
        status = table.owner or OwnerStatus()
        note = "The settings give the tray's address. This forgets it, and the tray finds its own."
        forget = Confirmation(
            "Forget the address?", "Forget it", GO_BACK + request(OwnerCommand.OWN_ADDRESS), note
        )
        stuck = Action("Won't open?", open_page(forget)) if status.address_is_set else None
        if status.page_url:
            lines = (" ".join(re.findall("..", half)) for half in re.findall(".{8}", status.fingerprint))
            text = "\n".join(["Scan this. The browser warns once: go on if its SHA-256 starts", *lines])
            return Dialog(TextScreen("Owner's page", text, url=status.page_url), (stuck, None, BACK))
        again = Action("New code", request(OwnerCommand.OWNERS_PAGE))
        return Dialog(TextScreen("Owner's page", status.page_note or "One moment…"), (stuck, again, BACK))


class HotspotCode(Page):
    def dialog(self, table: Table) -> Dialog:
        status = table.owner or OwnerStatus()
        if status.hotspot is None:
            start = Action("Start", request(OwnerCommand.HOTSPOT_ON))
            return Dialog(
                TextScreen("Hotspot", status.wifi_note or "The hotspot is off."), (None, start, BACK)
            )
        note = "The tray goes back to any Wi-Fi that it knows."
        stopping = GO_BACK + GO_BACK + request(OwnerCommand.HOTSPOT_OFF)
        stop = Action("Stop", open_page(Confirmation("Stop the hotspot?", "Stop it", stopping, note)))
        return Dialog(_joining(status.hotspot), (stop, Action("Owner's page", OWNERS_PAGE), BACK))


OWNERS_PAGE = open_page(OwnersCode()) + request(OwnerCommand.OWNERS_PAGE)


def phone_items(status: OwnerStatus, radio: bool) -> list[Item]:
    """For the owner's menu."""
    switch = request(OwnerCommand.PHONES_OFF if status.phones else OwnerCommand.PHONES_ON)
    code = open_page(HotspotCode())
    hotspot = code if status.hotspot else code + request(OwnerCommand.HOTSPOT_ON)
    own_wifi = "The tray's own Wi-Fi, in place of any other. Turns Phones on."
    return [
        Item("Owner's page", OWNERS_PAGE, note="Set the tray up from your phone. Turns Phones on."),
        Item("Phones", switch, _on(status.phones), "The scoreboard, for anyone on the network.", "Change"),
        *([Item("Hotspot", hotspot, _on(status.hotspot), own_wifi)] * radio),
    ]


def _on(thing: object) -> str:
    return "on" if thing else "off"


def _joining(hotspot: Hotspot) -> TextScreen:
    name, password = (re.sub(r'([\\;,:"])', r"\\\1", text) for text in hotspot)
    text = f"Scan to join\n{hotspot.name}\nPassword:\n{hotspot.password}"
    return TextScreen("The tray's Wi-Fi", text, url=f"WIFI:T:WPA;S:{name};P:{password};;")
