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
light_height = 270;     // middle of the strips, above the felt
light_setback = 203;    // middle of the strips, behind the camera
light_span = 420;       // from the far end of one strip to that of the other
light_length = 100;     // of each
light_width = 10;
light_tilt = 80;        // degrees from straight down, towards the player
mast_y = 130;           // its front face, behind the camera
mast_width = 30;
mast_depth = 24;

/* [Console] */
console_width = 180;
console_depth = 160;
console_tilt = 20;      // degrees, of the lid towards the player
deck_height = 60;       // of the lid, at the buttons
shell = 2.4;
button_hole = 30;
button_pitch = 46;
button_depth = 40;      // from the face of the lid to the tips of the tabs
spade_room = 15;        // beyond that, for a connector and the bend of its wire
lamp_hole = 5.2;
display_window = [59, 45];
display_holes = [76, 44];  // between the module's mounting holes
display_offset = -3;       // of the middle of those holes from the middle of the picture
display_standoff = 4;      // from the module's board to the face of its glass

/* [A seated player] */
eye_height = 380;       // above the table
eye_distance = 250;     // from the front of the console

/* [Printer] */
bed = 220;
fit = 0.2;              // clearance on each side of a joint

/* [Hidden] */
$fn = 32;
felt_z = floor_thickness + felt_thickness;
rim_z = felt_z + wall_height;
outside = [width, depth] + 2 * [wall_thickness, wall_thickness];
tenon = [mast_width - 10, mast_depth - 10, 14];
camera_drop = 15;       // from the arm down to the front of the lens
arm_z = felt_z + camera_height + camera_drop;
post_length = (arm_z - rim_z) / 2;
ribbon_width = 20;      // the slots for the camera's cable and the light's wires
pilot = 2.5;            // for a 3 mm screw
through = 3.3;
eye = [0, -outside.y / 2 - console_depth - eye_distance, eye_height];
wall_screws = [for (x = [-35, 35], z = [12, rim_z - 10]) [x, z]];

// The top of a die on the rail is the nearest thing to the camera, and the first to mirror the light.
top_z = rail_height + die;
seen = (camera_height - top_z) / focal_length * [1, 9 / 16];
mirrored = depth / 2 * (1 + (light_height - top_z) / (camera_height - top_z));
assert(seen.x > width && seen.y > depth, "The camera cannot see the whole tray: raise camera_height");
assert(light_setback - light_width / 2 > mirrored, "The light would glare: raise light_setback");
