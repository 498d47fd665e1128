// A box centred in x, from a given y and z.
module block(size, y = 0, z = 0) translate([-size.x / 2, y, z]) cube(size);

// A box centred in x and y, with its upright edges rounded.
module rounded(size, radius) linear_extrude(size.z)
    offset(radius) square([size.x, size.y] - 2 * [radius, radius], center = true);

module hole_along_y(x, y, z, diameter, length)
    translate([x, y, z]) rotate([-90, 0, 0]) cylinder(d = diameter, h = length);

module hole_along_x(y, z, diameter, length)
    translate([0, y, z]) rotate([0, 90, 0]) cylinder(d = diameter, h = length, center = true);
