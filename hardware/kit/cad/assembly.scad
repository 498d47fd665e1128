// The tray after each step of the build guide, with that step's parts in orange and drawn apart.
include <dimensions.scad>
use <console.scad>
use <mast.scad>
use <measures.scad>
use <shapes.scad>
use <tray.scad>

step = 8;
clashes = false;  // true leaves only the places where parts, spades and plugs overlap

module printed(when, apart = [0, 0, 0]) if (step >= when)
    color(step == when ? "darkorange" : "tan") translate(step == when ? apart : [0, 0, 0]) render() children();

module bought(when, apart = [0, 0, 0]) if (step >= when) translate(step == when ? apart : [0, 0, 0]) children();

module camera() translate([0, 0, felt_z + camera_height]) {
    color("forestgreen") block([25, 24, 1], -14.5, camera_drop - 5);
    color("black") block([11, 11, camera_drop - 5], -5.5);
}

module ribbon() color("white") {
    route = ribbon_route();
    for (i = [1 : len(route) - 1]) hull() for (point = [route[i - 1], route[i]]) translate(point)
        cube(route[i].x == route[i - 1].x && point.x == 0 ? [16, 0.5, 0.5] : [0.5, 16, 0.5], center = true);
}

module lamp() { lamp_bracket(); lamp_bar(-1); lamp_bar(1); }

module dice() color("white") {
    for (d = [[-90, -30, 20], [20, 10, 50], [110, -55, 75], [-10, -80, 0]])
        translate([d.x, d.y, felt_z]) rotate(d[2]) rounded([die, die, die], 2);
    for (x = [-150, -128]) translate([x, (depth - rail_depth) / 2, felt_z + rail_height]) rounded([die, die, die], 2);
}

module assembly() {
    for (right = [-1, 1], back = [-1, 1]) printed(1, [12 * right, 12 * back, 0]) tray_quarter(right, back);
    bought(1, [0, 0, 45]) color("sienna") at_keys() key();
    bought(2, [0, 0, 60]) color("seagreen") felt();
    bought(2, [0, 0, 60]) color("darkred") rail_lining();
    printed(3, [0, 25, 0]) foot();
    printed(3, [0, 25, 25]) translate([0, 0, rim_z]) post();
    printed(3, [0, 25, 50]) translate([0, 0, rim_z + post_length]) post();
    printed(4) lamp();
    bought(4) color("yellow") at_strips() for (side = [-1, 1])
        translate([side * (light_span - light_length) / 2, 0, 0]) block([light_length, light_width, 1], -light_width / 2, -1);
    printed(4, [0, 0, 40]) arm();
    bought(4, [0, 0, 12]) camera();
    bought(5) ribbon();
    at_console() {
        printed(5, [0, -25, 0]) console_box();
        bought(6, [0, 0, 75]) { pi_board(); breadboard(); }
        printed(7, [0, 0, 100]) console_lid();
        bought(7, [0, 0, 45]) display_board();
        bought(7, [0, 0, 130]) buttons();
    }
    bought(8) dice();
}

module overlaps() for (a = [0 : $children - 2], b = [a + 1 : $children - 1])
    intersection() { children(a); children(b); }

if (clashes) {
    overlaps() { foot(); translate([0, 0, rim_z]) post(); tray(); at_keys() key(); }
    overlaps() { translate([0, 0, rim_z + post_length]) post(); lamp_bracket(); lamp_bar(-1); lamp_bar(1); arm(); camera(); }
    overlaps() { console_box(); console_lid(); pi_board(); breadboard(); display_board(); buttons(); spades(); plugs(); }
    translate([0, 0, -50]) cube(1);  // OpenSCAD will not write an empty file
} else assembly();
