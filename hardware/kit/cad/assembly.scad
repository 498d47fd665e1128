// The tray after each step of the build guide, with that step's parts in orange and drawn apart.
include <dimensions.scad>
use <console.scad>
use <mast.scad>
use <shapes.scad>
use <tray.scad>

step = 8;
clashes = false;  // true leaves only the places where parts overlap

module printed(when, apart = [0, 0, 0]) if (step >= when)
    color(step == when ? "darkorange" : "tan") translate(step == when ? apart : [0, 0, 0]) render() children();

module bought(when, apart = [0, 0, 0]) if (step >= when) translate(step == when ? apart : [0, 0, 0]) children();

module camera() translate([0, 0, felt_z + camera_height]) {
    color("forestgreen") block([25, 24, 1], -14.5, camera_drop - 5);
    color("black") block([11, 11, camera_drop - 5], -5.5);
}

module ribbon() color("white") {
    start = -outside.y / 2 - 10;
    block([16, mast_y - start, 0.5], start, -1);
    block([16, 0.5, arm_z], mast_y - 1.5, -1);
    block([16, mast_y - 10, 0.5], 9, arm_z - 2);
}

module dice() color("white") {
    for (d = [[-90, -30, 20], [20, 10, 50], [110, -55, 75]])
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
    bought(4) color("yellow") at_strip() block([light_length, light_width, 1], -light_width / 2, -1);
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
    overlaps() { translate([0, 0, rim_z + post_length]) post(); lamp(); arm(); camera(); }
    overlaps() { console_box(); console_lid(); pi_board(); breadboard(); display_board(); buttons(); }
    translate([0, 0, -50]) cube(1);  // OpenSCAD will not write an empty file
} else assembly();
