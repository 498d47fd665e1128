// The lid tilts the display towards the player, then falls away to the tray's rim, so that it hides no felt.
// Its skirt sheds a spilt drink clear of the openings, and the Pi stands above a floor that drains.
// The origin here is the middle of the console's underside.
include <dimensions.scad>
use <shapes.scad>

skirt = 10;
back = console_depth / 2;
left = -console_width / 2;
buttons_y = 25 - back;
// Up the lid from the buttons.
display_at = 53;
ridge_at = display_at + 30;
lamps_x = 62;
// The Pi lies with its Ethernet and USB sockets at the left wall, and its power socket facing the tray.
pi_corner = [left + shell + 2.5, back - 48];  // between those two edges
pi_z = shell + 6;
ports = [55, 17];

function on_deck(point) = [
    point.x,
    buttons_y + point.y * cos(console_tilt) - point.z * sin(console_tilt),
    deck_height + point.y * sin(console_tilt) + point.z * cos(console_tilt)];
function in_tray(point) = point + [0, -outside.y / 2 - back, 0];
function camera_socket() = [pi_corner.x + 40, pi_corner.y - 11.5, pi_z + 7];
function ribbon_slot() = [0, back - 8, 0];
function header_pins() = [for (x = [27, 78]) [pi_corner.x + x, pi_corner.y - 52.5, pi_z + 24]];
function display_pins() = [for (y = [-18, 18]) on_deck([-41, display_at + y, -shell - display_standoff - 22])];
function display_middle() = on_deck([0, display_at, 0]);
// The top of the lid, from front to back, as y and z.
function roof_line() = [
    for (point = [on_deck([0, -(25 + shell + fit) / cos(console_tilt), 0]), on_deck([0, ridge_at, 0])]) [point.y, point.z],
    [back, rim_z + shell / cos(45)]];

module at_console() translate(in_tray([0, 0, 0])) children();

// The lid's own frame: its face is z = 0, and the buttons are on y = 0.
module at_deck() translate([0, buttons_y, deck_height]) rotate([console_tilt, 0, 0]) children();

module off_deck() rotate([-console_tilt, 0, 0]) translate([0, -buttons_y, -deck_height]) children();

// All that lies at least `below` under the top of the lid.
module under_roof(below) rotate([90, 0, 90]) linear_extrude(2 * console_width, center = true) {
    line = roof_line();
    ends = [2 * line[0] - line[1], 2 * line[2] - line[1]];
    offset(delta = -below) polygon([ends[0], line[1], ends[1], [ends[1].x, -100], [ends[0].x, -100]]);
}

module upright(grown) rounded([console_width + 2 * grown, console_depth + 2 * grown, 200], 6 + grown);

module at_pi_holes() for (x = [23.5, 81.5], y = [3.5, 52.5]) translate(pi_corner + [x, -y]) children();

module at_buttons() at_deck() for (i = [-1 : 1]) translate([i * button_pitch, 0, 0]) children();

module at_lamp(side) at_deck() translate([side * lamps_x, display_at, 0]) children();

module lid_screws(diameter) for (along = [0, ridge_at - 8]) {
    place = on_deck([0, along, -shell - skirt / 2]);
    hole_along_x(place.y, place.z, diameter, console_width + 20);
}

module console_box() difference() {
    union() {
        intersection() {
            difference() { upright(0); translate([0, 0, shell]) upright(-shell); }
            under_roof(shell);
        }
        at_pi_holes() cylinder(d = 6, h = pi_z);
        block([90, 4.5, rim_z - 2], back - 4.5);
    }
    at_pi_holes() translate([0, 0, 1]) cylinder(d = 2.1, h = pi_z);
    for (s = wall_screws) hole_along_y(s[0], back - 5, s[1], through, 6);
    lid_screws(pilot);
    // Cables to the mast leave through the floor. Ethernet, USB and power are on the left.
    block([ribbon_width + 4, 6, shell + 2], ribbon_slot().y - 3, -1);
    translate([left - 1, pi_corner.y - 55.5, pi_z + 1]) cube([shell + 2, ports.x, ports.y + 1]);
    translate([left - 1, back - 26, shell + 2]) cube([shell + 2, 16, 11]);
    // Vents, which also drain.
    for (x = [-70 : 10 : 20]) translate([x, -66, -1]) cube([3, 32, shell + 2]);
    for (x = [-54 : 10 : -14]) translate([x, -14, -1]) cube([3, 36, shell + 2]);
    for (y = [-36 : 9 : 27]) translate([-left, y, 26]) cube([3 * shell, 2.5, 24], center = true);
}

module at_display_holes() at_deck() for (x = [-1, 1], y = [-1, 1])
    translate([display_offset + x * display_holes.x / 2, display_at + y * display_holes.y / 2, -shell - display_standoff])
        children();

module console_lid() difference() {
    union() {
        difference() {
            intersection() { upright(shell + fit); under_roof(0); }
            intersection() { upright(fit); under_roof(shell); }
            under_roof(shell + skirt);
            block([2 * console_width, 20, 200], back);
        }
        at_display_holes() cylinder(d = 6, h = display_standoff + 1);
    }
    at_display_holes() translate([0, 0, -1]) cylinder(d = 2.1, h = display_standoff + shell);
    at_deck() translate([0, display_at, 0]) cube([display_window.x, display_window.y, 2 * shell + 0.2], center = true);
    at_buttons() cylinder(d = button_hole + 2 * fit, h = 3 * shell, center = true);
    for (side = [-1, 1]) at_lamp(side) cylinder(d = lamp_hole, h = 3 * shell, center = true);
    lid_screws(through);
    at_deck() for (i = [-1 : 1]) translate([i * button_pitch, button_hole / 2 + 6, -0.6])
        linear_extrude(1) text(["HOLD", "PASS", "END TURN"][i + 1], size = 5.5, halign = "center", $fn = 8);
}

// The bought parts, as blocks, for the pictures and to check that they have room.

module pi_board() translate([pi_corner.x, pi_corner.y - 56, pi_z]) {
    color("forestgreen") cube([85, 56, 1.6]);
    color("silver") for (y = [2, 20, 38]) translate([-2, y, 1.6]) cube([20, 16, 15]);
    color("dimgray") translate([27, 1, 1.6]) cube([51, 5, 24]);  // the header, with its jumper wires
    color("silver") translate([69, 50, 1.6]) cube([9, 7, 3]);
}

module breadboard() translate([-left - shell - 57, pi_corner.y - 56, shell]) {
    color("ivory") cube([55, 83, 9]);
    color("black") translate([24, 40, 9]) cube([7, 20, 4]);
}

module display_board() at_deck() translate([0, display_at, -shell - display_standoff]) {
    color("firebrick") translate([display_offset, 0, 0]) block([86, 50, 1.6], -25, -1.6);
    color("midnightblue") block([display_window.x + 2, display_window.y, display_standoff], -display_window.y / 2);
    color("dimgray") translate([-45, -18, -22]) cube([3, 36, 20.4]);  // its pins, with their jumper wires
}

module buttons() {
    at_deck() for (i = [-1 : 1]) color(["gold", "dodgerblue", "crimson"][i + 1]) translate([i * button_pitch, 0, 0]) {
        cylinder(d = button_hole + 4, h = 4);
        cylinder(d = button_hole - 6, h = 8);
        translate([0, 0, -button_depth]) cylinder(d = button_hole - 1, h = button_depth);
        translate([0, 0, -shell - 8]) cylinder(d = button_hole + 7, h = 7.9);  // its nut
    }
    for (side = [-1, 1]) color(side < 0 ? "limegreen" : "orange") at_lamp(side) translate([0, 0, -5]) cylinder(d = 4.9, h = 9);
}

// Room that must stay empty.

module spades() at_buttons() translate([0, 0, -button_depth - spade_room]) cylinder(d = 22, h = spade_room);

module plugs() {
    // An Ethernet plug, in either corner: the Pi 4 and the Pi 5 differ.
    for (y = [2, 38]) translate([left - 30, pi_corner.y - 56 + y, pi_z + 1.6]) cube([30 + shell + 0.5, 16, 15]);
    // The power plug with the bend of its cable, and its way in through the wall.
    translate([pi_corner.x + 67, pi_corner.y + 1, pi_z - 1]) cube([13, 35, 8]);
    translate([left - 10, back - 25, shell + 3]) cube([pi_corner.x + 80 - left + 10, 13, 8]);
    // The card, pulled out.
    translate([pi_corner.x + 85, pi_corner.y - 35, pi_z - 3]) cube([22, 14, 3]);
}
