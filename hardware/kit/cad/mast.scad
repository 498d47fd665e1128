include <dimensions.scad>
use <shapes.scad>

mast_middle = mast_y + mast_depth / 2;
collar = 3;

module tenon_at(z) difference() {
    block(tenon, mast_middle - tenon.y / 2, z);
    hole_along_x(mast_middle, z + tenon.z / 2, pilot, mast_width);
}

module mortise_at(z) {
    block(tenon + [2 * fit, 2 * fit, 1], mast_middle - tenon.y / 2 - fit, z - 0.5);
    hole_along_x(mast_middle, z + tenon.z / 2, through, mast_width + 2);
}

module foot() {
    wall = outside.y / 2;
    difference() {
        union() {
            block([90, 5, rim_z], wall);
            block([mast_width, mast_y + mast_depth - wall, rim_z], wall);
            hull() {
                block([90, 5, 5], wall);
                block([mast_width + 20, 5, 5], mast_y + mast_depth - 5);
            }
        }
        block([ribbon_width, 6, rim_z + 2], mast_y - 6, -1);
        for (s = wall_screws) hole_along_y(s[0], wall - 1, s[1], through, 7);
    }
    tenon_at(rim_z);
}

// Two of these, the same, make the mast.
module post() {
    difference() {
        block([mast_width, mast_depth, post_length], mast_y);
        mortise_at(0);
    }
    tenon_at(post_length);
}

// Camera Module 3 has its lens between the two holes nearer to its cable.
module at_camera_holes() for (x = [-10.5, 10.5], y = [0, -12.5]) translate([x, y, 0]) children();

module arm() difference() {
    union() {
        block([mast_width, mast_y + mast_depth + 18, tenon.z], -18, arm_z);
        at_camera_holes() translate([0, 0, arm_z - 4]) cylinder(d = 4.4, h = 5);
    }
    mortise_at(arm_z);
    at_camera_holes() translate([0, 0, arm_z - 5]) cylinder(d = 1.7, h = 10);
}

// The strip's own frame: it lies in the plane z = 0, and shines down.
module at_strip() translate([0, light_setback, felt_z + light_height]) rotate([-light_tilt, 0, 0]) children();

// A bar on a collar that slides over the mast. Its roof keeps the light out of the players' eyes.
module lamp() {
    z = felt_z + light_height;
    rise = (light_width / 2 + 1) * sin(light_tilt);
    reach = (light_width / 2 + 1) * cos(light_tilt);
    top = lamp_top();
    length = light_length + 6;
    difference() {
        union() {
            translate([-length / 2, light_setback, z]) rotate([90, 0, 90]) linear_extrude(length)
                polygon([[-20, rise + 3], [-20, rise], [-reach, rise], [reach, -rise],
                         [reach + 4, -rise], [reach + 4, rise + 3]]);
            block([mast_width + 2 * collar, mast_y + mast_depth + collar - light_setback - reach, 24],
                  light_setback + reach, top - 24);
        }
        block([mast_width + 2 * fit, mast_depth + 2 * fit, 30], mast_y - fit, top - 27);
        block([ribbon_width, 4, 30], mast_y - 3, top - 27);
        hole_along_x(mast_middle, z - 5, pilot, mast_width + 10);
    }
}

function lamp_top() = felt_z + light_height + (light_width / 2 + 1) * sin(light_tilt) + 3;
