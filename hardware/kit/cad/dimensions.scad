// Millimetres. x runs to the player's right, y away from the player, and z up from the tray's underside.
// The origin is under the camera.

/* [Tray] */
width = 400;            // inside the walls
depth = 220;            // inside the walls, rail included
wall_height = 30;       // above the felt
wall_thickness = 8;
rail_depth = 30;
rail_height = 10;       // above the felt, with its own lining
floor_thickness = 8;
felt_thickness = 1;
die = 16;

/* [Camera and light] */
camera_height = 350;    // lens above the felt
focal_length = 0.7348;  // in picture widths: Camera Module 3, not Wide
light_height = 270;     // middle of the strip, above the felt
light_setback = 203;    // middle of the strip, behind the camera
light_length = 200;
light_width = 10;
light_tilt = 45;        // degrees from straight down, towards the player
mast_width = 30;
mast_depth = 24;

/* [Console] */
console_width = 210;
console_depth = 130;
console_height = 65;
shell = 2.4;
button_hole = 30;
button_pitch = 46;
lamp_hole = 5.2;
display_window = [59, 45];
display_holes = [76, 44];  // between the module's mounting holes
display_offset = -3;       // of the middle of those holes from the middle of the picture
display_standoff = 4;      // from the module's board to the face of its glass

/* [Printer] */
bed = 220;
fit = 0.2;              // clearance on each side of a joint

/* [Hidden] */
$fn = 32;
felt_z = floor_thickness + felt_thickness;
rim_z = felt_z + wall_height;
outside = [width, depth] + 2 * [wall_thickness, wall_thickness];
mast_y = light_setback + 14;  // its front face
tenon = [mast_width - 10, mast_depth - 10, 14];
camera_drop = 15;       // from the arm down to the front of the lens
arm_z = felt_z + camera_height + camera_drop;
post_length = (arm_z - rim_z) / 2;
ribbon_width = 20;      // the slots for the camera's cable and the light's wires
pilot = 2.5;            // for a 3 mm screw
through = 3.3;
wall_screws = [for (x = [-35, 35], z = [12, rim_z - 10]) [x, z]];

// The top of a die on the rail is the nearest thing to the camera, and the first to mirror the light.
top_z = rail_height + die;
seen = (camera_height - top_z) / focal_length * [1, 9 / 16];
mirrored = depth / 2 * (1 + (light_height - top_z) / (camera_height - top_z));
assert(seen.x > width && seen.y > depth, "The camera cannot see the whole tray: raise camera_height");
assert(light_setback - light_width / 2 > mirrored, "The light would glare: raise light_setback");
