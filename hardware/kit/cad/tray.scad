include <dimensions.scad>
use <shapes.scad>

key_depth = 4;
// Where each key crosses a seam: x, y and its angle.
keys = [[0, -depth / 4, 0], [0, depth / 5, 0], for (x = [-3, -1, 1, 3]) [x * width / 8, 0, 90]];

module key_outline() polygon([[-16, -10], [0, -5], [16, -10], [16, 10], [0, 5], [-16, 10]]);

module key() linear_extrude(key_depth) key_outline();

module at_keys() for (k = keys) translate([k.x, k.y, floor_thickness - key_depth]) rotate(k[2]) children();

module tray() difference() {
    rounded([outside.x, outside.y, rim_z], wall_thickness);
    block([width, depth - rail_depth, rim_z], -depth / 2, floor_thickness);
    block([width, depth, rim_z], -depth / 2, floor_thickness + rail_height);
    at_keys() linear_extrude(key_depth + 1) offset(delta = fit / 2) key_outline();
    // The console and the mast screw on across the seam, which also holds the walls together.
    for (turn = [0, 180], s = wall_screws) rotate(turn)
        hole_along_y(s[0], depth / 2 + 1, s[1], pilot, wall_thickness);
}

// `right` and `back` are 1 or -1.
module tray_quarter(right, back) intersection() {
    tray();
    scale([right, back, 1]) cube([outside.x, outside.y, rim_z]);
}

module felt() block([width, depth - rail_depth, felt_thickness], -depth / 2, floor_thickness);

module rail_lining()
    block([width, rail_depth, felt_thickness], depth / 2 - rail_depth, floor_thickness + rail_height);
