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
                block([mast_width + 20, 5, 5], mast_y + mast_depth + 30);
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

// The strips' own frame: they lie in the plane z = 0, and shine down.
module at_strips() translate([0, light_setback, felt_z + light_height]) rotate([-light_tilt, 0, 0]) children();

rise = (light_width / 2 + 1) * sin(light_tilt);
reach = (light_width / 2 + 1) * cos(light_tilt);
roof = 2;
lip = 22;  // in front of the strips
bar_back = 8;
bar_length = light_span / 2 + 2;
bracket_width = 110;
function bar_top() = felt_z + light_height + rise + roof;
function bracket_top() = bar_top() + 6;
// The lower edge of the lip, as y and z.
function lip_edge() = [light_setback - lip, felt_z + light_height - rise];

module at_bar_screws() for (side = [-1, 1], x = [15, bracket_width / 2 - 8])
    translate([side * x, light_setback + bar_back / 2, bar_top()]) children();

// Half of the lamp. Its roof and lip keep the light out of the players' eyes.
module lamp_bar(side) difference() {
    scale([side, 1, 1]) translate([0, light_setback, felt_z + light_height]) rotate([90, 0, 90])
        linear_extrude(bar_length) polygon([
            [-lip - 1.2, -rise], [-lip, -rise], [-lip, rise], [-reach, rise], [reach, -rise],
            [bar_back, -rise], [bar_back, rise + roof], [-lip - 1.2, rise + roof]]);
    at_bar_screws() cylinder(d = pilot, h = 20, center = true);
}

// A collar that slides over the mast, and holds the bars out behind it.
module lamp_bracket() {
    top = bracket_top();
    difference() {
        union() {
            block([mast_width + 2 * collar, mast_depth + 2 * collar + 2, 26], mast_y - collar - 2, top - 26);
            hull() {
                block([mast_width + 2 * collar, 1, 6], mast_y + mast_depth, top - 6);
                block([bracket_width, 14, 6], light_setback + bar_back - 14, top - 6);
            }
        }
        block([mast_width + 2 * fit, mast_depth + 2 * fit, 30], mast_y - fit, top - 28);
        block([ribbon_width, 4, 30], mast_y - 3, top - 28);
        hole_along_x(mast_middle, top - 16, pilot, mast_width + 10);
        at_bar_screws() cylinder(d = through, h = 20, center = true);
    }
}
