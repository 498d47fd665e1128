// The lid's skirt sheds a spilt drink clear of the vents, and the Pi stands above a floor that drains.
// The origin here is the middle of its underside.
include <dimensions.scad>
use <shapes.scad>

skirt = 10;
back = console_depth / 2;
lid_size = [console_width, console_depth] + 2 * (shell + fit) * [1, 1];
// The corner of the Pi by its power socket. Its camera socket lies on x = 0, in line with the cable.
pi_corner = [-11.5, back - 22];
pi_z = shell + 6;
display_y = back - 36;
buttons_y = 30 - back;
lamps_x = 62;

module at_console() translate([0, -outside.y / 2 - back, 0]) children();

module at_pi_holes() for (x = [3.5, 52.5], y = [3.5, 61.5]) translate(pi_corner + [x, -y]) children();

module at_buttons() for (i = [-1 : 1]) translate([i * button_pitch, buttons_y, console_height]) children();

module at_lamps() for (side = [-1, 1]) translate([side * lamps_x, display_y, console_height]) children();

module lid_screws(diameter) for (y = [-back / 2, back / 2])
    hole_along_x(y, console_height - skirt / 2, diameter, lid_size.x + 2);

module console_box() difference() {
    union() {
        difference() {
            rounded([console_width, console_depth, console_height], 6);
            translate([0, 0, shell])
                rounded([console_width - 2 * shell, console_depth - 2 * shell, console_height], 6 - shell);
        }
        at_pi_holes() cylinder(d = 6, h = pi_z);
        block([90, 4.5, rim_z], back - 4.5);
    }
    at_pi_holes() translate([0, 0, 1]) cylinder(d = 2.1, h = pi_z);
    for (s = wall_screws) hole_along_y(s[0], back - 5, s[1], through, 6);
    lid_screws(pilot);
    // Cables to the mast leave through the floor, and the power plug enters on the left.
    block([ribbon_width + 4, 8, shell + 2], back - 14, -1);
    translate([-console_width / 2 - 1, pi_corner.y - 19, shell + 2]) cube([shell + 2, 16, 11]);
    // Vents, which also drain.
    for (x = [-90 : 10 : 40], y = [-52, -10]) translate([x, y, -1]) cube([3, 32, shell + 2]);
    for (side = [-1, 1], y = [-45 : 9 : 10])
        translate([side * console_width / 2, y, 35]) cube([3 * shell, 2.5, 24], center = true);
}

module at_display_holes() for (x = [-1, 1], y = [-1, 1])
    translate([display_offset + x * display_holes.x / 2, display_y + y * display_holes.y / 2]) children();

module console_lid() difference() {
    union() {
        difference() {
            translate([0, 0, console_height - skirt]) rounded([lid_size.x, lid_size.y, skirt + shell], 6 + shell);
            rounded([console_width + 2 * fit, console_depth + 2 * fit, console_height], 6);
        }
        at_display_holes() translate([0, 0, console_height - display_standoff])
            cylinder(d = 6, h = display_standoff + 1);
    }
    at_display_holes() translate([0, 0, console_height - display_standoff - 1])
        cylinder(d = 2.1, h = display_standoff + shell);
    translate([0, display_y, console_height]) cube([display_window.x, display_window.y, 3 * shell], center = true);
    at_buttons() cylinder(d = button_hole + 2 * fit, h = 3 * shell, center = true);
    at_lamps() cylinder(d = lamp_hole, h = 3 * shell, center = true);
    lid_screws(through);
    for (i = [-1 : 1]) translate([i * button_pitch, buttons_y + button_hole / 2 + 6, console_height + shell - 0.6])
        linear_extrude(1) text(["HOLD", "PASS", "END TURN"][i + 1], size = 5.5, halign = "center", $fn = 8);
}

// The bought parts, as blocks, for the pictures and to check that they have room.

module pi_board() translate([pi_corner.x, pi_corner.y - 85, pi_z]) {
    color("forestgreen") cube([56, 85, 1.6]);
    color("silver") for (x = [2, 20, 38]) translate([x, -2, 1.6]) cube([15, 20, 15]);
    color("dimgray") translate([50, 27, 1.6]) cube([5, 51, 24]);  // the header, with its jumper wires
    color("silver") translate([-1, 69, 1.6]) cube([7, 9, 3]);
}

module breadboard() translate([pi_corner.x + 58, back - 93, shell]) {
    color("ivory") cube([55, 83, 9]);
    color("black") translate([24, 40, 9]) cube([7, 20, 4]);
}

module display_board() translate([0, display_y, console_height - display_standoff]) {
    color("firebrick") block([86, 50, 1.6], -25, -1.6);
    color("midnightblue") block([display_window.x + 2, display_window.y, display_standoff], -display_window.y / 2);
    color("dimgray") translate([-42, -18, -22]) cube([3, 36, 20.4]);  // its pins, with their jumper wires
}

module buttons() {
    for (i = [-1 : 1]) color(["gold", "dodgerblue", "crimson"][i + 1])
        translate([i * button_pitch, buttons_y, console_height + shell]) {
            cylinder(d = button_hole + 4, h = 4);
            cylinder(d = button_hole - 6, h = 8);
            translate([0, 0, -40]) cylinder(d = button_hole - 1, h = 40);
        }
    for (side = [-1, 1]) color(side < 0 ? "limegreen" : "orange")
        translate([side * lamps_x, display_y, console_height - 3]) cylinder(d = 4.9, h = 9);
}
