"""The cutting templates, at full size, and the picture of the Pi's header. Each is SVG, in millimetres."""

from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

import yaml

from hardware.kit.design import KIT, cad_dimensions, cad_pair

_GAP = 10  # between pieces
_CUT = 'fill="none" stroke="black" stroke-width="0.3"'
_POWER = {"5V": "#c62828", "3V3": "#b85c00", "GND": "#222222"}
_PARTS = {"Display": "#1565c0", "Driver": "#2e7d32"}
_SWITCH = "#7b1fa2"


def _svg(width: float, height: float, shapes: Iterable[str]) -> str:
    size = f'width="{width:g}mm" height="{height:g}mm" viewBox="0 0 {width:g} {height:g}"'
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif">', *shapes, "</svg>"]
    return "\n".join(lines) + "\n"


def _text(
    x: float, y: float, words: str, size: float = 4, anchor: str = "start", fill: str = "#1565c0"
) -> str:
    style = f'font-size="{size:g}" text-anchor="{anchor}" fill="{fill}"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(words)}</text>'


def _box(x: float, y: float, width: float, height: float, style: str = _CUT) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" {style}/>'


def _circle(x: float, y: float, diameter: float, style: str = _CUT) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{diameter / 2:g}" {style}/>'


def _hole(x: float, y: float, diameter: float) -> Iterator[str]:
    yield _circle(x, y, diameter)
    yield f'<path d="M{x - 2:g} {y:g}h4m-2 -2v4" stroke="#1565c0" stroke-width="0.15"/>'
    yield _text(x, y + diameter / 2 + 4, f"Ø {diameter:g}", 3, "middle")


def _ruler(x: float, y: float) -> Iterator[str]:
    yield f'<path d="M{x:g} {y - 2:g}v2h100v-2" fill="none" stroke="#1565c0" stroke-width="0.3"/>'
    yield _text(x, y + 5, "Print at 100%: this line is 100 mm. Cut only the black lines.", 3.5)


def tray_template() -> str:
    kit = cad_dimensions()
    width, depth, wall, rail = (kit[name] for name in ("width", "depth", "wall_thickness", "rail_depth"))
    height = kit["wall_height"] + kit["felt_thickness"]
    pieces = [
        ("floor", width + 2 * wall, depth + 2 * wall, kit["floor_thickness"]),
        *[("long wall", width + 2 * wall, height, wall)] * 2,
        *[("short wall", depth, height, wall)] * 2,
        ("rail", width, rail, kit["rail_height"]),
        ("felt", width, depth - rail, kit["felt_thickness"]),
        ("rail lining", width, rail, kit["felt_thickness"]),
    ]
    shapes, y = [*_ruler(_GAP, _GAP)], 2.0 * _GAP
    for name, length, breadth, thickness in pieces:
        label = _text(_GAP + 5, y + 12, f"{name}: {length:g} × {breadth:g}, {thickness:g} thick", 9)
        shapes += [_box(_GAP, y, length, breadth), label]
        y += breadth + _GAP
    return _svg(width + 2 * wall + 2 * _GAP, y, shapes)


def console_template() -> str:
    """The front slope from outside, on A4 or Letter. The origin of the lid's sizes is the middle button."""
    kit = cad_dimensions() | cad_dimensions("console.scad")
    (window_x, window_y), (holes_x, holes_y) = cad_pair("display_window"), cad_pair("display_holes")
    middle, top, front = 105, 20, 28
    buttons = top + kit["display_at"] + 30
    display = buttons - kit["display_at"]
    shapes = [
        _box(middle - kit["console_width"] / 2, top, kit["console_width"], buttons + front - top),
        _box(middle - window_x / 2, display - window_y / 2, window_x, window_y),
        _text(middle, display, f"window, {window_x:g} × {window_y:g}", 4, "middle"),
        _text(middle, top - 4, "The console's front slope, from outside", 5, "middle"),
        _text(middle, buttons + front + 5, "the players' side", 4, "middle"),
        *_ruler(15, buttons + front + 15),
    ]
    for at, name in enumerate(("HOLD", "PASS", "END TURN"), -1):
        x = middle + at * kit["button_pitch"]
        shapes += [*_hole(x, buttons, kit["button_hole"]), _text(x, buttons - 5, name, 4, "middle")]
    for side, name in ((-1, "green"), (1, "amber")):
        x = middle + side * kit["lamps_x"]
        shapes += [*_hole(x, display, kit["lamp_hole"]), _text(x, display - 5, name, 4, "middle")]
        for way in (-1, 1):
            shapes += _hole(
                middle + kit["display_offset"] + side * holes_x / 2, display + way * holes_y / 2, 2.5
            )
    return _svg(210, 160, shapes)


def header_wires() -> dict[int, tuple[str, str, str]]:
    """By header pin: its signal, and the part and the terminal that it goes to."""
    source = yaml.safe_load((KIT / "wiring.yml").read_text(encoding="utf-8"))
    pi = source["connectors"]["Pi"]
    signals = dict(zip(pi["pins"], pi["pinlabels"], strict=True))
    return {
        pin: (signals[pin], part, terminal)
        for start, _, end in source["connections"]
        if "Pi" in start
        for part, terminals in end.items()
        for pin, terminal in zip(start["Pi"], terminals, strict=True)
    }


def header_picture() -> str:
    wires, middle, top, pitch = header_wires(), 80, 26, 8
    shapes = [
        _box(0, 0, 2 * middle, 200, 'fill="white"'),
        _text(middle, 8, "The Pi's header from above, with the card's end at the top", 4.5, "middle", "#222"),
        _text(middle - 10, 17, "inner row", 4, "end", "#666"),
        _text(middle + 10, 17, "the board's edge", 4, "start", "#666"),
        _box(middle - 9, top - 5, 18, 20 * pitch + 2, 'rx="2" fill="#ddd"'),
        _text(
            middle, 195, "USB and Ethernet are at this end. Leave the white pins free.", 4, "middle", "#666"
        ),
    ]
    for pin in range(1, 41):
        side = -1 if pin % 2 else 1
        x, y = middle + side * 4.2, top + (pin - 1) // 2 * pitch
        fill, ink = "white", "#666"
        if pin in wires:
            signal, part, terminal = wires[pin]
            fill, ink = _POWER.get(signal) or _PARTS.get(part, _SWITCH), "white"
            words = f"{part} {terminal} ← {signal}" if side < 0 else f"{signal} → {part} {terminal}"
            shapes.append(_text(middle + side * 11, y + 1.4, words, 4, "end" if side < 0 else "start", fill))
        shapes += [_circle(x, y, 7, f'fill="{fill}"'), _text(x, y + 1.3, str(pin), 3.6, "middle", ink)]
    return _svg(2 * middle, 200, shapes)


DRAWINGS = {
    KIT / "tray-template.svg": tray_template,
    KIT / "console-template.svg": console_template,
    KIT.parents[1] / "docs/images/header.svg": header_picture,
}
